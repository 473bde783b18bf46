"""Reading and preparation against pandas, scikit-learn, imbalanced-learn and statsmodels, on synthetic flows.

inspect: whole processes, taken in turn; the median of three after one that warms the file cache.
steps:   the step alone, in a fresh process for each side. Sluice's first run is the cold one.
growth:  Sluice alone, warm, on a tenth of the rows and on all. SMOTE's target grows tenfold too.
"""

import json
import sys
from pathlib import Path
from statistics import median

import harness

# Over a million once the duplicates are merged.
ROWS = 1_100_000
ENGINES = ["c", "pyarrow"]
GROWN_CLASS = 30_000
# statsmodels runs a regression for each feature in each round, and would take most of an hour on 40.
VIF_FEATURES = 12
# Title, Sluice's step, the peer's step, and the step's size.
STEPS = [
    ("Quantile scaling", "quantiles", "quantiles", 1_000),
    ("Quantile scaling, peer subsamples", "quantiles", "quantiles_subsampled", 1_000),
    ("SMOTE", "smote", "smote", GROWN_CLASS),
    ("SMOTE-NC", "smote_nc", "smote_nc", GROWN_CLASS),
    ("VIF elimination", "vif", "vif", VIF_FEATURES),
]


def inspect_command(rows: int, threads: int) -> list[str]:
    return harness.sluice("inspect", "--json", "--threads", threads, "--data", harness.synthetic(rows))


def compare_inspect(rows: int, threads: int) -> dict[str, object]:
    commands = {"Sluice": inspect_command(rows, threads)}
    commands |= {engine: harness.python("count_duplicates.py", engine, harness.synthetic(rows)) for engine in ENGINES}
    found = json.loads(harness.measure(commands["Sluice"]).output)
    rounds = [{side: harness.measure(command, threads) for side, command in commands.items()} for _ in range(3)]
    if any(rounds[0][engine].output.split() != [str(found["rows"]), str(found["duplicates"])] for engine in ENGINES):
        sys.exit("Sluice and pandas count different rows or duplicates.")
    seconds = {side: median(runs[side].seconds for runs in rounds) for side in commands}
    return {
        "Rows": f"{rows:,}",
        "Sluice, s": f"{seconds['Sluice']:.2f}",
        **{f"pandas {name}, s": f"{seconds[name]:.2f} ({seconds[name] / seconds['Sluice']:.1f}x)" for name in ENGINES},
        "Peak MB": " / ".join(f"{run.peak_megabytes:.0f}" for run in rounds[0].values()),
    }


def row_file(rows: int) -> Path:
    path = harness.WORK / f"flows-{rows}.rows"
    if not path.exists():
        harness.measure(harness.java("ExportRows", harness.synthetic(rows), path))
    return path


def results(command: list[str], threads: int) -> list[list[float]]:
    return [list(map(float, line.split())) for line in harness.measure(command, threads).output.splitlines()]


def time_ours(step: str, size: int, rows: int, threads: int, runs: int) -> tuple[float, float, list[float]]:
    """The cold time, the warm time, and the result's rows, columns and mean."""
    lines = results(harness.java("TimeStep", step, size, row_file(rows), threads, runs), threads)
    return lines[0][0], median(line[0] for line in lines[1:]), lines[0][1:]


def compare_step(title: str, step: str, peer_step: str, size: int, threads: int) -> dict[str, object]:
    cold, warm, ours = time_ours(step, size, ROWS, threads, 4)
    seconds, *theirs = results(harness.python("time_step.py", peer_step, size, row_file(ROWS)), threads)[0]
    return {
        "Step": title,
        "Sluice, s": f"{warm:.2f} ({cold:.2f})",
        "Peer, s": f"{seconds:.2f}",
        "Speed": f"{seconds / warm:.1f}x ({seconds / cold:.1f}x)",
        "Result": " / ".join(f"{rows:.0f} x {width:.0f}, mean {mean:.6g}" for rows, width, mean in (ours, theirs)),
    }


def growth(threads: int) -> list[dict[str, object]]:
    # Start-up would hide the growth of a smaller inspect.
    commands = [inspect_command(rows, threads) for rows in (ROWS, 10 * ROWS)]
    times = {"inspect, 1.1 to 11 million rows": [min(harness.measure(command).seconds for _ in range(2)) for command in commands]}
    for title, step, peer_step, size in STEPS:
        if step == peer_step:
            tenth = size // 10 if step.startswith("smote") else size
            times[title] = [time_ours(step, tenth, ROWS // 10, threads, 10)[1], time_ours(step, size, ROWS, threads, 4)[1]]
    return [
        {"Step": title, "A tenth, s": f"{small:.3f}", "All, s": f"{large:.3f}", "Growth": f"{large / small:.1f}x"}
        for title, (small, large) in times.items()
    ]


def main() -> None:
    parser = harness.options(__doc__)
    parser.add_argument("--parts", nargs="+", choices=["inspect", "steps", "growth"], default=["inspect", "steps", "growth"])
    arguments = parser.parse_args()
    if "inspect" in arguments.parts:
        harness.print_table([compare_inspect(rows, arguments.threads) for rows in (1_000, ROWS)])
    if "steps" in arguments.parts:
        print("Cold figures are in brackets; results are Sluice's / the peer's.\n")
        harness.print_table([compare_step(*step, arguments.threads) for step in STEPS])
    if "growth" in arguments.parts:
        harness.print_table(growth(arguments.threads))


if __name__ == "__main__":
    main()
