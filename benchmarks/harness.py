"""What the suites share: options, commands for both sides, measurement and tables. Start a suite with benchmarks/run."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "benchmarks" / "work"
DATASETS = {
    "kdd99": "kdd99/kddcup.data_10_percent.gz",
    "unsw-nb15": "unsw-nb15",
    "cic-ids2017": "cic-ids2017",
    "cic-ids2017-improved": "cic-ids2017-improved",
}


@dataclass(frozen=True)
class Run:
    """One finished process: its wall time, the peak memory of it or its largest child, and its standard output."""

    seconds: float
    peak_megabytes: float
    output: str


def options(description: str | None) -> argparse.ArgumentParser:
    """A parser with --data and --threads, for a suite to add to."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=os.environ.get("SLUICE_DATA"), help="default: $SLUICE_DATA")
    parser.add_argument("--threads", type=int, default=2, help="for each side (default: %(default)s)")
    return parser


def dataset(folder: Path | None, name: str) -> Path:
    """The file or folder of one of DATASETS, or any other path inside the data folder."""
    if folder is None:
        sys.exit("Name the folder of real datasets with --data or SLUICE_DATA.")
    path = folder / DATASETS.get(name, name)
    if not path.exists():
        sys.exit(f"{path} does not exist.")
    return path.resolve()


def synthetic(rows: int) -> Path:
    """A file of synthetic flows in CICFlowMeter layout, written on first use."""
    path = WORK / f"flows-{rows}.csv"
    if not path.exists():
        measure(java("WriteFlows", path, rows))
    return path


def java(main: str, *arguments: object) -> list[str]:
    """The command for a main class in benchmarks/java, with the launcher's Java options."""
    settings = [f"SLUICE_CLASSPATH={os.environ['SLUICE_BENCHMARK_CLASSPATH']}", f"SLUICE_MAIN=org.sluice.benchmarks.{main}"]
    return ["env", *settings, str(ROOT / "experiments/src/main/dist/bin/sluice"), *map(str, arguments)]


def sluice(*arguments: object) -> list[str]:
    """The command for Sluice's command line."""
    return [str(ROOT / "sluice"), *map(str, arguments)]


def grid_options(model: str, grid: Mapping[str, Sequence[object]]) -> list[str]:
    """Sluice's options for searching a grid."""
    return [f"--space={model}.{name}={','.join(map(str, values))}" for name, values in grid.items()]


def python(script: str, *arguments: object) -> list[str]:
    """The command for a script in benchmarks/peers, which runs in a process of its own."""
    return [sys.executable, str(ROOT / "benchmarks" / "peers" / script), *map(str, arguments)]


def measure(command: Sequence[str], threads: int = 2) -> Run:
    """Runs a command, and ends the suite with its messages if it fails. Python's libraries get `threads` threads."""
    environment = dict(os.environ)
    if command[0] == sys.executable:
        # Set by hand, these can hold OpenBLAS to an older processor's kernels.
        environment.pop("OPENBLAS_CORETYPE", None)
        environment.pop("OPENBLAS_L2_SIZE", None)
        environment |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"], str(threads))
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=messages, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        messages.seek(0)
        if process.returncode != 0:
            sys.exit(f"{messages.read()}\nA command failed with exit code {process.returncode}.")
        return Run(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output.read())


def print_table(rows: Sequence[Mapping[str, object]]) -> None:
    """Prints rows with equal keys as a Markdown table."""
    lines = [list(rows[0]), ["---"] * len(rows[0]), *([str(cell) for cell in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    for line in lines:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(line, widths)) + " |")
    print(flush=True)
