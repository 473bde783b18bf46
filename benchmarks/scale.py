"""A default run in a 12 GB heap, on generated files of the two largest datasets' sizes. They take 34 GB of disk."""

import csv
import os
import tempfile
from pathlib import Path

import harness

HEAP = "-Xmx12g"
# The file's name, its rows, and the generator's layout.
FILES = {
    "cic": ("flows-16000000.csv", 16_000_000, []),
    "litnet": ("litnet-40000000.csv", 40_000_000, ["litnet"]),
}


def run(folder: Path, name: str, threads: int, models: str | None) -> dict[str, object]:
    file_name, rows, layout = FILES[name]
    path = folder / file_name
    if not path.exists():
        harness.measure(harness.java("WriteFlows", path, rows, *layout))
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "run"
        chosen = ["--models", models] if models else []
        done = harness.measure(harness.sluice("run", "--data", path, "--threads", threads, "--out", out, *chosen))
        with (out / "results.csv").open(encoding="utf-8") as file:
            results = list(csv.DictReader(file))
    return {
        "Layout": name,
        "Rows": f"{rows:,}",
        "File, GB": f"{path.stat().st_size / 1e9:.1f}",
        "Seconds": f"{done.seconds:.0f}",
        "Peak MB": f"{done.peak_megabytes:.0f}",
        "Train / test rows": f"{int(results[0]['train_rows']):,} / {int(results[0]['test_rows']):,}",
        "Balanced accuracy": ", ".join(f"{row['model']} {float(row['balanced_accuracy']):.3f}" for row in results),
    }


def main() -> None:
    parser = harness.options(__doc__)
    parser.add_argument("--files", type=Path, default=harness.WORK, help="where the generated files are kept")
    parser.add_argument("--layouts", nargs="+", choices=list(FILES), default=list(FILES))
    parser.add_argument("--models", help="default: those of a default run")
    arguments = parser.parse_args()
    os.environ["SLUICE_JAVA_OPTS"] = f"{os.environ.get('SLUICE_JAVA_OPTS', '')} {HEAP}"
    harness.print_table([run(arguments.files, name, arguments.threads, arguments.models) for name in arguments.layouts])


if __name__ == "__main__":
    main()
