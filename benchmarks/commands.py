"""Each command and the Java API, as whole processes, on a small and a large file of synthetic flows.

A time is the fastest of three on the small file, and a single run on the large one. With --archive, the commands are
timed on the small file alone, from an unpacked archive and from the checkout in turn.
"""

import itertools
import os
import tarfile
import tempfile
from pathlib import Path

import harness

MODELS = ["cascade", "canid", "cart", "rf", "adaboost", "xgboost", "knn", "qda", "mlp"]
SMALL = 1_000


def tasks(flows: Path, scratch: Path, models: list[str], threads: int) -> dict[str, list[str]]:
    """In order, since the later ones use what the earlier ones write."""
    one_row = scratch / "one-row.csv"
    with flows.open(encoding="utf-8") as file:
        one_row.write_text("".join(itertools.islice(file, 2)), encoding="utf-8")
    budget = ["--threads", threads]

    def run(out: str, *options: object) -> list[str]:
        return harness.sluice("run", "--data", flows, "--no-time-order", "--out", scratch / out, "--overwrite", *budget, *options)

    trained = scratch / "trained.sluice"

    def predict(data: Path) -> list[str]:
        model = scratch / "cascade" / "models" / "cascade.sluice"
        return harness.sluice("predict", "--model", model, "--data", data, "--out", scratch / "out.csv", "--overwrite", *budget)

    return {
        "`--version`": harness.sluice("--version"),
        "`inspect`": harness.sluice("inspect", "--data", flows, *budget),
        **{f"`run`, `{model}`": run(model, "--models", model) for model in dict.fromkeys(["cascade", *models])},
        "`run`, `cascade`, 8 random candidates": run("search", "--models", "cascade", "--search", "random", "--trials", 8),
        "`train`, `cascade`": harness.sluice("train", "--data", flows, "--models", "cascade", "--out", trained, "--overwrite", *budget),
        "`evaluate`": harness.sluice("evaluate", "--model", trained, "--data", flows, "--out", scratch / "scores", "--overwrite", *budget),
        "`describe`": harness.sluice("describe", trained),
        "`predict`, one row": predict(one_row),
        "`predict`, every row": predict(flows),
        "`splits`": harness.sluice("splits", scratch / "cascade", "--out", scratch / "splits"),
        "`report`, with SVG files": harness.sluice("report", scratch / "search"),
        "Java: read, split, fit `cascade`, score, save, load": harness.java("UseApi", flows, scratch / "api.sluice", threads),
    }


def archive_against_checkout(archive: Path, models: list[str], threads: int) -> None:
    """Also times the archive without its record of classes, as its very first command runs."""
    with tempfile.TemporaryDirectory() as scratch:
        with tarfile.open(archive) as packed:
            packed.extractall(scratch, filter="data")
        launcher = str(next(Path(scratch).glob("sluice-*/bin/sluice")))
        os.environ["SLUICE_CLASS_CACHE"] = str(Path(scratch) / "records")
        harness.measure([launcher, "--record-classes"])
        checkout = harness.sluice()
        starts = {"Checkout": checkout, "Archive": [launcher], "Archive, no record": ["env", "SLUICE_CLASS_CACHE=", launcher]}
        table = []
        for title, command in tasks(harness.synthetic(SMALL), Path(scratch), models, threads).items():
            if command[:1] == checkout:
                rounds = [[harness.measure([*start, *command[1:]]).seconds for start in starts.values()] for _ in range(3)]
                table.append({"Task": title, **{name: f"{min(times):.2f} s" for name, times in zip(starts, zip(*rounds))}})
    harness.print_table(table)


def main() -> None:
    parser = harness.options(__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[SMALL, 3_000_000])
    parser.add_argument("--models", nargs="*", choices=MODELS, default=MODELS)
    parser.add_argument("--archive", type=Path, help="the .tar.gz that 'mvn package' made of this checkout")
    arguments = parser.parse_args()
    if arguments.archive:
        archive_against_checkout(arguments.archive, arguments.models, arguments.threads)
        return
    table: dict[str, dict[str, str]] = {}
    for rows in arguments.rows:
        with tempfile.TemporaryDirectory() as scratch:
            for title, command in tasks(harness.synthetic(rows), Path(scratch), arguments.models, arguments.threads).items():
                runs = [harness.measure(command) for _ in range(3 if rows <= SMALL else 1)]
                best = min(runs, key=lambda run: run.seconds)
                table.setdefault(title, {"Task": title})[f"{rows:,} rows"] = f"{best.seconds:.2f} s, {best.peak_megabytes:,.0f} MB"
    harness.print_table(list(table.values()))


if __name__ == "__main__":
    main()
