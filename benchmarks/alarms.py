"""Whether two promises hold over many splits: the limit on false alarms, and that a confidence is the share of right answers."""

import argparse
import tempfile
from pathlib import Path

import pandas as pd

import harness

SAMPLE = "cic-ids2017/stratified_12001.csv.gz"
LIMIT = 0.001
# Fewer answers say too little about their share of right ones.
FEWEST_ANSWERS = 50


def run(arguments: argparse.Namespace, data: str, out: str, *options: object) -> None:
    rows = ["--data", harness.dataset(arguments.data, data), "--no-time-order"]
    harness.measure(harness.sluice("run", *rows, "--threads", arguments.threads, "--out", out, *options))


def false_alarms(arguments: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as out:
        run(arguments, SAMPLE, out, "--max-false-alarms", LIMIT, "--no-calibration", "--repeats", arguments.limit_repeats)
        rates = (pd.read_csv(Path(out) / "results.csv").set_index("model").false_alarm_rate * 10_000).groupby("model", sort=False)
    harness.print_table([{"Model": model, "False alarms in 10,000": f"{rate.mean():.1f}", "Standard error": f"{rate.sem():.1f}"} for model, rate in rates])


def worst_gap(predictions: Path) -> float:
    """Among the predicted classes, the largest distance of the mean confidence from the share of right answers."""
    classes = pd.read_csv(predictions).groupby("prediction")
    return max(abs(rows[f"p_{name}"].mean() - (rows.label == name).mean()) for name, rows in classes if len(rows) >= FEWEST_ANSWERS)


def calibration(arguments: argparse.Namespace) -> None:
    table = {model: {"Model": model} for model in ("cascade", "xgboost", "rf")}
    for name in ("unsw-nb15", "cic-ids2017"):
        with tempfile.TemporaryDirectory() as out:
            run(arguments, name, out, "--models", ",".join(table), "--save-predictions", "--repeats", arguments.calibration_repeats)
            for model, row in table.items():
                row[f"Worst gap, {name}"] = f"{max(map(worst_gap, Path(out).glob(f'predictions/*/*/{model}.csv'))):.3f}"
    harness.print_table(list(table.values()))


def main() -> None:
    parser = harness.options(__doc__)
    parser.add_argument("--limit-repeats", type=int, default=20)
    parser.add_argument("--calibration-repeats", type=int, default=3)
    arguments = parser.parse_args()
    false_alarms(arguments)
    calibration(arguments)


if __name__ == "__main__":
    main()
