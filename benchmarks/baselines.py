"""The seven baselines against scikit-learn and XGBoost's Python package, on the same rows, parameters and threads.

Each side runs in a fresh process for each model and dataset. Its first fit and prediction are the cold ones; the warm
times are the medians of the rest. Peak memory is the process's, after the cold run. Needs Linux.
"""

import shutil
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

import harness

SPLITS = 5
LARGE = "synthetic-600k"
ALL_ROWS = 2**31 - 1
# The peer's brute force would take minutes on all test rows.
KNN_QUERIES = 10_000
# The fastest of these is picked by a trial on fewer queries.
KNN_TRIAL_QUERIES = 1_000
KNN_PEERS = ["knn:brute", "knn:kd_tree", "knn:ball_tree"]

TREE = dict(criterion="gini", max_depth=0, min_leaf=1, max_features=1.0, ccp_alpha=0, class_weight_power=1)
BOOSTER = dict(min_child_weight=1, l2=1, subsample=1, max_features=1, class_weight_power=1)
SETTINGS: dict[str, dict[str, object]] = {
    "cart": TREE,
    "rf": TREE | dict(trees=100, max_features="sqrt", bootstrap="uniform"),
    "adaboost": TREE | dict(trees=10, learning_rate=0.5, max_depth=8),
    "knn": dict(k=5, weights="distance", max_rows=0, class_weight_power=0, benign_weight=1),
    "qda": dict(reg=0.01, class_weight_power=0, benign_weight=1),
    "mlp": dict(hidden="128x64", batch=256, epochs=10, learning_rate=0.001, l2=1e-6, patience=0, class_weight_power=1, benign_weight=1),
    "xgboost": BOOSTER | dict(trees=30, max_depth=6, learning_rate=0.3),
}
# Sizes that keep the peers under half a minute each.
ON_LARGE: dict[str, dict[str, object]] = {
    "rf": dict(trees=10),
    "adaboost": dict(trees=3),
    "mlp": dict(epochs=3),
    "xgboost": dict(trees=10),
}


@dataclass(frozen=True)
class Side:
    """One side's figures, with a value for each split."""

    fit: tuple[float, ...]
    predict: tuple[float, ...]
    score: tuple[float, ...]
    peak_kilobytes: tuple[float, ...]

    @staticmethod
    def run(command: list[str], threads: int) -> "Side":
        lines = harness.measure(command, threads).output.splitlines()
        return Side(*zip(*(map(float, line.split()) for line in lines)))

    def both(self) -> tuple[float, ...]:
        return tuple(map(sum, zip(self.fit, self.predict)))


def export(name: str, data: Path | None) -> Path:
    """Prepared splits, kept from run to run until --export asks for new ones."""
    folder = harness.WORK / "splits" / name
    if not (folder / "done").exists():
        sizes = (1, 40, 600_000) if name == LARGE else (SPLITS, 0, 0)
        source = harness.synthetic(1_500_000) if name == LARGE else harness.dataset(data, name)
        harness.measure(harness.java("ExportSplits", source, folder, *sizes))
        (folder / "done").touch()
    return folder


def compare(name: str, folder: Path, model: str, threads: int, changes: dict[str, str]) -> dict[str, object]:
    settings = SETTINGS[model] | (ON_LARGE.get(model, {}) if name == LARGE else {}) | changes
    text = ",".join(f"{key}={value}" for key, value in settings.items())
    rows = KNN_QUERIES if model == "knn" else ALL_ROWS
    encoding = "one_hot" if model in ("knn", "qda", "mlp") else "codes"
    splits = [folder / f"{encoding}-{split}" for split in range(1 if name == LARGE else SPLITS)]

    def knn_estimate(kind: str) -> float:
        trial = Side.run(harness.python("time_learner.py", kind, text, threads, KNN_TRIAL_QUERIES, splits[0]), threads)
        return trial.fit[0] + trial.predict[0] * KNN_QUERIES / KNN_TRIAL_QUERIES

    # The one large split is run twice for a warm time. Python has no compiler to warm up, and runs it once.
    own_splits = splits * 2 if name == LARGE else splits
    ours = Side.run(harness.java("TimeLearner", model, text, threads, rows, *own_splits), threads)
    kind = min(KNN_PEERS, key=knn_estimate) if model == "knn" else model
    peer = Side.run(harness.python("time_learner.py", kind, text, threads, rows, *splits), threads)
    return {
        "Model": kind,
        "Fit, s": seconds(ours.fit, peer.fit),
        "Predict, s": seconds(ours.predict, peer.predict),
        "Fit speed": speed(ours.fit, peer.fit),
        "Predict speed": speed(ours.predict, peer.predict),
        "Both": speed(ours.both(), peer.both()),
        "Balanced accuracy": f"{mean(ours.score):.3f} / {mean(peer.score):.3f}",
        "Peak MB": f"{ours.peak_kilobytes[0] / 1024:.0f} / {peer.peak_kilobytes[0] / 1024:.0f}",
    }


def warm(times: tuple[float, ...]) -> float:
    return median(times[1:] or times)


def seconds(ours: tuple[float, ...], peer: tuple[float, ...]) -> str:
    return f"{warm(ours):.3g} ({ours[0]:.3g}) / {warm(peer):.3g}"


def speed(ours: tuple[float, ...], peer: tuple[float, ...]) -> str:
    return f"{warm(peer) / warm(ours):.1f}x ({peer[0] / ours[0]:.1f}x)"


def main() -> None:
    parser = harness.options(__doc__)
    parser.add_argument("--datasets", nargs="+", default=["kdd99", "unsw-nb15", "cic-ids2017", LARGE])
    parser.add_argument("--models", nargs="*", choices=list(SETTINGS), default=list(SETTINGS))
    parser.add_argument("--export", action="store_true", help="prepare the splits again")
    parser.add_argument("--set", nargs="+", default=[], metavar="NAME=VALUE", help="other settings, for both sides")
    arguments = parser.parse_args()
    changes = dict(setting.split("=", 1) for setting in arguments.set)
    if arguments.export:
        shutil.rmtree(harness.WORK / "splits", ignore_errors=True)
    print("Sluice / peer. Cold figures are in brackets.\n")
    for name in arguments.datasets:
        folder = export(name, arguments.data)
        if arguments.models:
            print(f"### {name}\n", flush=True)
            harness.print_table([compare(name, folder, model, arguments.threads, changes) for model in arguments.models])


if __name__ == "__main__":
    main()
