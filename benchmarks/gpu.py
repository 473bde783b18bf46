"""Checks that a GPU gives the CPU's scores, and times the same search on both. It needs the CUDA archive and a card."""

import csv
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import harness

# The devices sum in different orders and draw different samples, so scores agree only this far.
TOLERANCE = 0.02
SPACES = {
    "xgboost": ["--space", "xgboost.max_depth=4,6,8", "--space", "xgboost.learning_rate=0.1,0.3"],
    "mlp": ["--space", "mlp.hidden=128x64,512x256", "--space", "mlp.learning_rate=0.001,0.003"]
    + ["--set", "mlp.batch=2048", "--set", "mlp.epochs=20"],
    "cascade": ["--space", "cascade.members=3,5"],
}


def models_on_gpu(launcher: Path) -> list[str]:
    """The models that doctor proves on a card. Ends the suite if there is none."""
    doctor = subprocess.run([launcher, "doctor", "--device", "cuda"], capture_output=True, text=True, check=False)
    print(doctor.stdout, flush=True)
    if doctor.returncode != 0:
        sys.exit(f"{doctor.stderr}\nNo GPU can be used here, so nothing was measured.")
    return [model for model in SPACES if re.search(rf"^{model} +(cuda:|.*scores on cuda:)", doctor.stdout, re.MULTILINE)]


def search(launcher: Path, data: Path, model: str, device: str, threads: int) -> tuple[float, dict[str, str]]:
    """The seconds of a whole run, and its row of results.csv."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "run"
        study = ["--data", data, "--models", model, "--search", "grid", *SPACES[model], "--no-time-order"]
        command = [launcher, "run", *study, "--device", device, "--threads", threads, "--out", out]
        seconds = harness.measure([str(part) for part in command]).seconds
        with (out / "results.csv").open(encoding="utf-8") as file:
            return seconds, next(csv.DictReader(file))


def compare(launcher: Path, data: Path, model: str, threads: int) -> dict[str, object]:
    cpu_seconds, cpu = search(launcher, data, model, "cpu", threads)
    gpu_seconds, gpu = search(launcher, data, model, "cuda", threads)
    gap = max(abs(float(cpu[metric]) - float(gpu[metric])) for metric in ("balanced_accuracy", "accuracy"))
    return {
        "Model": model,
        "CPU, s": f"{cpu_seconds:.1f}",
        "GPU, s": f"{gpu_seconds:.1f}",
        "Speed-up": f"{cpu_seconds / gpu_seconds:.2f}",
        "Balanced accuracy, CPU / GPU": f"{float(cpu['balanced_accuracy']):.4f} / {float(gpu['balanced_accuracy']):.4f}",
        "Agree": "yes" if gap <= TOLERANCE else "NO",
    }


def main() -> None:
    parser = harness.options(__doc__)
    parser.add_argument("--sluice", type=Path, default=harness.ROOT / "sluice", help="bin/sluice of the CUDA archive")
    parser.add_argument("--dataset", help="a dataset in the data folder (default: synthetic flows)")
    parser.add_argument("--rows", type=int, default=1_000_000, help="of synthetic flows (default: 1000000)")
    arguments = parser.parse_args()
    launcher = arguments.sluice.resolve()
    if not launcher.is_file():
        sys.exit(f"{launcher} does not exist.")
    models = models_on_gpu(launcher)
    data = harness.dataset(arguments.data, arguments.dataset) if arguments.dataset else harness.synthetic(arguments.rows)
    rows = [compare(launcher, data, model, arguments.threads) for model in models]
    harness.print_table(rows)
    if any(row["Agree"] != "yes" for row in rows):
        sys.exit(f"A score on the GPU is more than {TOLERANCE} from the CPU's.")


if __name__ == "__main__":
    main()
