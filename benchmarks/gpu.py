"""Proves a card: every GPU model against its scores on the CPU, then a timed XGBoost search against this machine's cores.

It needs the CUDA archive and a card. With --rehearse the CPU stands in for the card, which tries all else.
"""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import harness

# The devices sum in different orders and draw different samples, so scores agree only this far.
TOLERANCE = 0.02
# Not balanced accuracy: in a class of five rows, one row moves it by more than the tolerance.
METRICS = ["accuracy", "false_alarm_rate", "roc_auc"]
NETWORKS = ["mlp", "cnn", "lstm", "autoencoder"]
TARGET = 5
SEARCH = ["--search", "grid", *harness.grid_options("xgboost", {"max_depth": [4, 6, 8], "learning_rate": [0.1, 0.3]})]


@dataclass(frozen=True)
class Check:
    """A study of one model. `needs` is the model whose line in doctor's table says whether it can use the card."""

    model: str
    needs: str
    options: tuple[str, ...] = ()
    trains_on_card: bool = True


@dataclass(frozen=True)
class Result:
    seconds: float
    scores: dict[str, float]
    devices: set[str]


def checks(network: Path) -> dict[str, Check]:
    networks = {model: Check(model, model, (f"--set={model}.epochs=10",)) for model in NETWORKS}
    return {
        "xgboost": Check("xgboost", "xgboost"),
        "two-step": Check("two-step", "two-step"),
        **networks,
        "dl4j": Check("dl4j", "mlp", (f"--set=dl4j.network={network}", "--set=dl4j.epochs=10")),
        "cascade": Check("cascade", "cascade", trains_on_card=False),
        "cascade of xgboost": Check("cascade", "xgboost", ("--set=cascade.filter=xgboost",)),
    }


def objections(launcher: Path, rehearse: bool) -> dict[str, str]:
    """For each model that doctor keeps off the cards, why. Ends the suite if no card works."""
    command = [str(launcher), "doctor", "--device", "cpu" if rehearse else "cuda"]
    doctor = subprocess.run(command, capture_output=True, text=True, check=False)
    print(doctor.stdout, flush=True)
    if doctor.returncode != 0:
        sys.exit(f"{doctor.stderr}\ndoctor failed, so nothing was measured.")
    on_cpu = re.findall(r"^(\S+) +cpu +ok +(.*)$", doctor.stdout, re.MULTILINE)
    return {} if rehearse else {model: why.strip() for model, why in on_cpu if "scores on cuda:" not in why}


def run(launcher: Path, study: list[str], device: str) -> Result:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "run"
        seconds = harness.measure([str(launcher), "run", *study, "--no-time-order", "--device", device, "--out", str(out)]).seconds
        with (out / "results.csv").open(encoding="utf-8") as file:
            row = next(csv.DictReader(file))
        return Result(seconds, {metric: float(row[metric]) for metric in METRICS}, devices_in(out / "run.json"))


def devices_in(run_json: Path) -> set[str]:
    """The devices that the final fits really used."""
    found: set[str] = set()
    json.loads(run_json.read_text(encoding="utf-8"), object_hook=lambda entry: found.update([entry["device"]] if "device" in entry else []))
    return found


def compare(title: str, check: Check, data: Path, launcher: Path, threads: int, rehearse: bool) -> tuple[dict[str, str], float]:
    """A row of the table, and the speed-up."""
    study = ["--data", str(data), "--models", check.model, "--threads", str(threads), *check.options]
    cpu = run(launcher, study, "cpu")
    if rehearse:
        # On a card, networks take DL4J's own steps in place of the fused ones.
        stock = [f"--set={check.model}.optimizer=nd4j"] if check.needs in NETWORKS else []
        gpu = run(launcher, [*study, *stock], "cpu")
    else:
        gpu = run(launcher, study, "cuda")
    expected = "cuda:" if check.trains_on_card and not rehearse else "cpu"
    gaps = [abs(cpu.scores[metric] - gpu.scores[metric]) for metric in METRICS]
    if not gpu.devices or not all(device.startswith(expected) for device in gpu.devices):
        verdict = f"FAILED: it ran on {', '.join(sorted(gpu.devices)) or 'no device'}"
    else:
        verdict = "agree" if all(gap <= TOLERANCE for gap in gaps) else "FAILED: the scores differ"
    scores = {metric: f"{cpu.scores[metric]:.4f} / {gpu.scores[metric]:.4f}" for metric in METRICS}
    print(f"{title}: {verdict}", file=sys.stderr, flush=True)
    return {"CPU / GPU": title, **scores, "Seconds": f"{cpu.seconds:.1f} / {gpu.seconds:.1f}", "Verdict": verdict}, cpu.seconds / gpu.seconds


def main() -> None:
    parser = harness.options(__doc__)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    parser.set_defaults(threads=cores)
    parser.add_argument("--sluice", type=Path, default=harness.ROOT / "sluice", help="bin/sluice of the CUDA archive")
    parser.add_argument("--dataset", help="a dataset in the data folder, for the timed search (default: synthetic flows)")
    parser.add_argument("--rows", type=int, default=1_000_000, help="of synthetic flows in the timed search (default: 1000000)")
    parser.add_argument("--check-rows", type=int, default=30_000, help="of synthetic flows for each model (default: 30000)")
    parser.add_argument("--rehearse", action="store_true", help="run both sides on the CPU")
    arguments = parser.parse_args()
    launcher = arguments.sluice.resolve()
    if not launcher.is_file():
        sys.exit(f"{launcher} does not exist.")
    # Or the launcher would do it beside a timed run.
    harness.measure([str(launcher), "--record-classes"])
    left_out = objections(launcher, arguments.rehearse)
    how = (launcher, arguments.threads, arguments.rehearse)
    network = harness.WORK / "network.json"
    harness.measure(harness.java("WriteNetwork", network))
    small = harness.synthetic(arguments.check_rows)
    rows = [compare(title, check, small, *how)[0] for title, check in checks(network).items() if check.needs not in left_out]
    notes = [f"Not run: {title}, since {left_out[check.needs]}." for title, check in checks(network).items() if check.needs in left_out]
    if "xgboost" not in left_out:
        large = harness.dataset(arguments.data, arguments.dataset) if arguments.dataset else harness.synthetic(arguments.rows)
        row, ratio = compare("xgboost search", Check("xgboost", "xgboost", tuple(SEARCH)), large, *how)
        rows.append(row)
        outcome = "met" if ratio >= TARGET else "missed"
        notes.append(f"The search on {large.name} ran {ratio:.2f}x as fast as on {arguments.threads} threads. The target of {TARGET}x is {outcome}.")
    if arguments.rehearse:
        notes.append("This was a rehearsal: both sides ran on the CPU, and it says nothing about a card.")
    harness.print_table(rows)
    print("\n".join(notes))
    if any(row["Verdict"] != "agree" for row in rows):
        sys.exit(f"A model did not run on the card, or a score is more than {TOLERANCE} from the CPU's.")


if __name__ == "__main__":
    main()
