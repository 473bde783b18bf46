"""A saved detector at work on synthetic flows, against pandas with a scikit-learn pipeline and XGBoost.

latency: from writing a line into a pipe to reading its answer, one line at a time, from the second flow on.
record:  one record from Java, against the Python pipeline on one row. Both are warm.
file:    a million rows, file to file, as whole processes. Sluice's time is the median of three, and the peer's the faster of two.
stream:  that file ten times over through a pipe, in a heap of 256 MB.
explain: --explain 3 --alerts, as a whole process.
"""

import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

import harness

MODELS = ["cascade", "xgboost"]
ENGINES = ["c", "pyarrow"]
TRAINING_ROWS = 60_000
ROWS = 1_000_000
EXPLAINED_ROWS = 200_000
RECORDS = 2_000
PASSES = 10
Row = dict[str, object]


@dataclass(frozen=True)
class Bench:
    """The trained models of both sides."""

    scratch: Path
    threads: int

    def model(self, name: str) -> Path:
        return self.scratch / "study" / "models" / f"{name}.sluice"

    def predict(self, name: str, data: object, *options: object) -> list[str]:
        return harness.sluice("predict", "--model", self.model(name), "--data", data, "--threads", self.threads, *options)

    def peer(self, task: str, *arguments: object) -> harness.Run:
        return harness.measure(harness.python("pipeline_detector.py", task, self.scratch / "peer.pickle", *arguments), self.threads)

    def train(self) -> None:
        flows = harness.synthetic(TRAINING_ROWS)
        options = ["--models", ",".join(MODELS), "--no-time-order", "--threads", self.threads]
        harness.measure(harness.sluice("run", "--data", flows, "--out", self.scratch / "study", *options))
        self.peer("train", flows)


def count_lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)


def latency(bench: Bench) -> list[Row]:
    with harness.synthetic(ROWS).open("rb") as file:
        header, *lines = itertools.islice(file, RECORDS + 1)
    rows: list[Row] = []
    for name, options in [*((name, []) for name in MODELS), ("cascade", ["--explain", 3])]:
        command = bench.predict(name, "-", "--format", "jsonl", *options)
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            assert process.stdin and process.stdout
            process.stdin.write(header)
            millis = []
            for line in lines:
                start = time.perf_counter()
                process.stdin.write(line)
                process.stdin.flush()
                if not process.stdout.readline():
                    sys.exit("predict ended early.")
                millis.append(1000 * (time.perf_counter() - start))
        rows.append(
            {
                "Line to answer": " ".join([name, *map(str, options)]),
                "Median, ms": f"{median(millis[1:]):.2f}",
                "Of the first 100": f"{median(millis[1:101]):.2f}",
                "99th percentile": f"{quantiles(millis[1:], n=100)[-1]:.2f}",
                "First, with start-up": f"{millis[0]:.0f}",
            }
        )
    return rows


def record(bench: Bench) -> list[Row]:
    flows = harness.synthetic(ROWS)
    peer = float(bench.peer("record", flows, RECORDS).output)
    ours = {name: float(harness.measure(harness.java("TimeRecord", bench.model(name), flows, RECORDS)).output) for name in MODELS}
    return [
        {"One record": name, "Sluice, µs": f"{1e6 * seconds:.0f}", "Peer, µs": f"{1e6 * peer:.0f}", "Speed": f"{peer / seconds:.1f}x"}
        for name, seconds in ours.items()
    ]


def file_to_file(bench: Bench) -> list[Row]:
    flows, out = harness.synthetic(ROWS), bench.scratch / "out.csv"
    peers = {engine: min(bench.peer("file", flows, out, engine).seconds for _ in range(2)) for engine in ENGINES}
    rows: list[Row] = []
    for name in MODELS:
        runs = [harness.measure(bench.predict(name, flows, "--out", out, "--overwrite")) for _ in range(3)]
        if count_lines(out) != ROWS + 1:
            sys.exit("predict did not answer every row.")
        seconds = median(run.seconds for run in runs)
        rows.append(
            {
                f"{ROWS:,} rows": name,
                "Sluice, s": f"{seconds:.2f}",
                **{f"pandas {engine}, s": f"{peer:.2f} ({peer / seconds:.1f}x)" for engine, peer in peers.items()},
                "Peak MB": f"{runs[0].peak_megabytes:.0f}",
            }
        )
    return rows


def stream(bench: Bench) -> list[Row]:
    rows: list[Row] = []
    for passes in (1, PASSES):
        script = f'set -o pipefail; for _ in $(seq {passes}); do cat "$0"; done | SLUICE_JAVA_OPTS=-Xmx256m "$@" | wc -l'
        run = harness.measure(["bash", "-c", script, str(harness.synthetic(ROWS)), *bench.predict("cascade", "-")])
        if int(run.output) != passes * ROWS + 1:
            sys.exit("predict did not answer every row.")
        rows.append({"Piped rows, 256 MB heap": f"{passes * ROWS:,}", "Seconds": f"{run.seconds:.2f}", "Peak MB": f"{run.peak_megabytes:.0f}"})
    return rows


def explain(bench: Bench) -> list[Row]:
    out = bench.scratch / "out.csv"
    run = harness.measure(bench.predict("cascade", harness.synthetic(EXPLAINED_ROWS), "--explain", 3, "--alerts", "--out", out, "--overwrite"))
    alerts = count_lines(out) - 1
    return [{"Explained cascade alerts": f"{alerts:,}", "Seconds": f"{run.seconds:.2f}", "A second": f"{alerts / run.seconds:,.0f}"}]


PARTS: dict[str, Callable[[Bench], list[Row]]] = {"latency": latency, "record": record, "file": file_to_file, "stream": stream, "explain": explain}


def main() -> None:
    parser = harness.options(__doc__)
    parser.add_argument("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), arguments.threads)
        bench.train()
        for part in arguments.parts:
            harness.print_table(PARTS[part](bench))


if __name__ == "__main__":
    main()
