"""The cascade against the strongest baselines, each with its defaults.

--part known: five datasets, with LightGBM. Each baseline runs a second time with the noisy copies that the cascade makes for itself.
--part unseen: each attack of five datasets takes a turn outside training.
--part ablation, --part unseen-ablation: the same two, with each of the cascade's parts switched off in turn.
--part weights: chooses each model's benign_weight on validation rows.
--part growth: times the cascade's fit as the benign class grows. It needs about 14 GB of memory.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import harness

RIVALS = ["cascade", "xgboost", "rf", "adaboost", "mlp"]
WEIGHED = [*RIVALS, "cart", "knn", "qda"]
# A dataset's training files, its test files if it has any, and its level of classes.
SUITE = {
    "kdd99": ("kdd99", None, "fine"),
    "nsl-kdd": ("nsl-kdd/KDDTrain+.txt.gz", "nsl-kdd/KDDTest+.txt.gz", "family"),
    "unsw-nb15": ("unsw-nb15", None, "fine"),
    "cic-ids2017": ("cic-ids2017", None, "fine"),
    "cic-ids2017-improved": ("cic-ids2017-improved", None, "fine"),
}
# The last shaped no default.
UNSEEN_SUITE = {
    "nsl-kdd": ("nsl-kdd/KDDTrain+.txt.gz", None, "fine"),
    "unsw-nb15": SUITE["unsw-nb15"],
    "cic-ids2017": SUITE["cic-ids2017"],
    "cic-ids2017-improved": SUITE["cic-ids2017-improved"],
    "cic-ddos2019": ("cic-ddos2019", None, "fine"),
}
# A name on the leaderboard, its model and its settings.
UNSEEN_RIVALS = {
    "cascade": "cascade",
    "xgboost-two-class": "two-step",
    "xgboost-with-both": "two-step mixed_share=1 landmarks=256 class_weight_power=1",
    "autoencoder": "autoencoder",
}
UNSEEN_ABLATIONS = {
    "cascade": "cascade",
    "no-last-stage": "cascade last_members=0",
    "no-mixed-rows": "cascade mixed_rows=0",
    "no-distance": "cascade landmarks=0",
}
# The cascade's noisy copies, for the models that do not make their own.
NOISE = ["--set=prepare.oversample=noise", "--set=prepare.oversample_to=600"]
ABLATIONS = {
    "cascade": "",
    "no-noisy-copies": "noise_rows=0",
    "no-class-costs": "class_weight_power=0 benign_weight=1",
    "no-benign-weight": "benign_weight=1",
    "no-rules": "rule_share=0",
    "adaboost-loss": "loss=adaboost",
    "unweighted-ranks": "spacing_power=0",
    "no-hard-rows": "hard_share=0",
    "one-member": "members=1",
    "largest-first": "order=largest",
    "one-pass": "passes=1",
    "no-last-stage": "last_members=0",
    "no-screen": "screen=0",
}


Datasets = dict[str, tuple[str, str | None, str]]


def studies(arguments: argparse.Namespace, datasets: Datasets, options: list[str]) -> Iterator[tuple[str, Path]]:
    """Each dataset's name and results folder, from one process each."""
    for name, (train, test, classes) in datasets.items():
        files = ["--data", harness.dataset(arguments.data, train), *(["--test", harness.dataset(arguments.data, test)] if test else [])]
        limit = [] if arguments.max_false_alarms is None else ["--max-false-alarms", arguments.max_false_alarms]
        with tempfile.TemporaryDirectory() as work:
            out = Path(work) / "results"
            common = ["--classes", classes, "--no-calibration", "--no-time-order", "--repeats", arguments.repeats]
            harness.measure(harness.sluice("run", *files, *common, "--threads", arguments.threads, "--out", out, *limit, *options))
            yield name, out


def scores(name: str, out: Path) -> pd.DataFrame:
    return pd.read_csv(out / "results.csv").assign(dataset=name)


def entrants(models: dict[str, str]) -> list[str]:
    """The options for models that are given as a name, and an algorithm with its settings."""
    pins = [f"--set={name}.{pin}" for name, model in models.items() for pin in model.split()[1:]]
    return ["--models", ",".join(f"{name}={model.split()[0]}" for name, model in models.items()), *pins]


def with_lightgbm(arguments: argparse.Namespace, name: str, out: Path) -> pd.DataFrame:
    splits = out.parent / "splits"
    harness.measure(harness.sluice("splits", out, "--out", splits))
    seconds = harness.measure(harness.python("lightgbm_splits.py", splits), arguments.threads).output.split()
    harness.measure(harness.sluice("add", out, "--name", "lightgbm", "--predictions", splits))
    results = scores(name, out)
    results.loc[results["model"] == "lightgbm", ["fit_seconds", "predict_seconds"]] = [float(figure) for figure in seconds]
    return results


def summarise(results: pd.DataFrame, columns: dict[str, str], cell: str) -> None:
    """A line for each model: its means over the datasets in `columns`, then each dataset's `cell`. Both are format strings."""
    means = results.groupby(["model", "dataset"], sort=False).mean(numeric_only=True)
    harness.print_table(
        [
            {"Model": model}
            | {title: figure.format(**means.loc[model].mean()) for title, figure in columns.items()}
            | {name: cell.format(**row) for name, row in means.loc[model].iterrows()}
            for model in results["model"].unique()
        ]
    )


def summarise_known(results: pd.DataFrame) -> None:
    columns = {
        "Balanced accuracy": "{balanced_accuracy:.3f}",
        "Macro-F1": "{macro_f1:.3f}",
        "Average precision": "{average_precision:.3f}",
        "False alarms": "{false_alarm_rate:.2%}",
        "Detection at 1%": "{detection_at_1pct:.3f}",
        "At 0.1%": "{detection_at_01pct:.3f}",
        "Fit, s": "{fit_seconds:.2f}",
        "Predict, s": "{predict_seconds:.3f}",
    }
    summarise(results, columns, "{balanced_accuracy:.3f} / {macro_f1:.3f}")


def known(arguments: argparse.Namespace) -> None:
    plain = [with_lightgbm(arguments, *study) for study in studies(arguments, SUITE, ["--models", ",".join(RIVALS)])]
    noisy = pd.concat(scores(*study) for study in studies(arguments, SUITE, ["--models", ",".join(RIVALS[1:]), *NOISE]))
    summarise_known(pd.concat([*plain, noisy.assign(model=noisy["model"] + " + noise")]))


def ablation(arguments: argparse.Namespace) -> None:
    options = entrants({name: f"cascade {settings}" for name, settings in ABLATIONS.items()})
    summarise_known(pd.concat(scores(*study) for study in studies(arguments, SUITE, options)))


def answers_on_known_attacks(out: Path) -> pd.DataFrame:
    """For each fit, what became of the attacks that it was trained on."""
    rows = []
    for file in out.glob("journal/datasets/*/repeat-*/*/[!_]*.json"):
        fit = json.loads(file.read_text())
        if "test" not in fit:
            continue
        matrix = fit["test"]["rows"]
        counts = pd.DataFrame(matrix["counts"], matrix["classes"], matrix["classes"])
        benign = matrix["classes"][matrix["benign"]]
        attacks = [name for name in fit["test"]["scorecard"]["detection"] if name in fit["train_rows"]]
        flagged = counts.loc[attacks].drop(columns=benign).sum()
        detection = [fit["test"]["scorecard"]["detection"][name]["at_one_percent"] for name in attacks]
        rows.append((fit["model"], fit["repeat"], fit["case_name"], sum(detection) / len(detection), flagged.get("unknown", 0) / (flagged.sum() or float("nan"))))
    return pd.DataFrame(rows, columns=["model", "repeat", "case", "known_at_1pct", "known_called_unknown"])


def unseen(arguments: argparse.Namespace, models: dict[str, str] = UNSEEN_RIVALS) -> None:
    # The cap keeps 73 turns of each model to minutes.
    options = ["--split", "unseen-attack", "--flag-unknown", "--set=prepare.max_class_rows=10000", *entrants(models)]
    frames = []
    for name, out in studies(arguments, UNSEEN_SUITE, options):
        turns = pd.read_csv(out / "unseen.csv").query("attack == case").assign(dataset=name)
        frames.append(turns.assign(unknown=turns.called_unknown / turns.flagged).merge(answers_on_known_attacks(out)))
    columns = {
        "Unseen, at 1%": "{detection_at_1pct:.3f}",
        "At 0.1%": "{detection_at_01pct:.3f}",
        "Known, at 1%": "{known_at_1pct:.3f}",
        "Unseen called unknown": "{unknown:.0%}",
        "Known called unknown": "{known_called_unknown:.1%}",
    }
    summarise(pd.concat(frames), columns, "{detection_at_1pct:.3f} / {unknown:.0%}")


def unseen_ablation(arguments: argparse.Namespace) -> None:
    unseen(arguments, UNSEEN_ABLATIONS)


def weights(arguments: argparse.Namespace) -> None:
    """The rule for benign_weight: the largest whose mean balanced accuracy on validation rows is within 0.01 of the best."""
    spaces = [f"--space={model}.benign_weight=1,4,16" for model in WEIGHED]
    search = ["--models", ",".join(WEIGHED), "--search", "grid", "--folds", 2, "--shuffle-folds", *spaces]
    frames = []
    for name, share in {"kdd99": 0.25, "unsw-nb15": 0.6, "cic-ids2017": 1, "cic-ids2017-improved": 1}.items():
        with tempfile.TemporaryDirectory() as out:
            rows = ["--data", harness.dataset(arguments.data, name), "--train-share", share, "--repeats", arguments.repeats]
            plain = ["--no-calibration", "--no-time-order", "--threads", arguments.threads, "--out", out]
            harness.measure(harness.sluice("run", *rows, *search, *plain))
            frames += [pd.read_csv(Path(out) / "search" / f"{model}.csv").assign(model=model) for model in WEIGHED]
    means = pd.concat(frames).pivot_table(index="model", columns="benign_weight", values="score", sort=False)
    harness.print_table(
        [
            {"Model": model} | {f"{weight:g}": f"{score:.3f}" for weight, score in row.items()} | {"Chosen": f"{row[row >= row.max() - 0.01].index.max():g}"}
            for model, row in means.iterrows()
        ]
    )


def growth(arguments: argparse.Namespace) -> None:
    flows = arguments.flows or harness.synthetic(16_000_000)
    command = harness.java("TimeBenignGrowth", flows, arguments.threads, 20_000, 100_000, 1_000_000, 10_000_000)
    lines = [line.split() for line in harness.measure(command).output.splitlines()]
    harness.print_table([{"Benign rows": f"{int(rows):,}", "Fit, s": f"{float(seconds):.2f}"} for rows, seconds in lines])


def main() -> None:
    parts = {part.__name__.replace("_", "-"): part for part in (known, unseen, ablation, unseen_ablation, weights, growth)}
    parser = harness.options(__doc__)
    parser.add_argument("--part", choices=parts, default="known")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--max-false-alarms", type=float, help="give every model this limit")
    parser.add_argument("--flows", type=Path, help="for growth: a file of 16 million synthetic flows, if you have one")
    arguments = parser.parse_args()
    parts[arguments.part](arguments)


if __name__ == "__main__":
    main()
