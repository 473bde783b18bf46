"""Small forest studies as whole processes on both sides: read the rows, search, refit and score.

The peer is handed Sluice's split, so that the scores compare. Sluice also cleans and splits the file, calibrates, saves the model and writes its report.
Its time is the median of three runs, and so is the peer's where it does not search.
"""

import json
import tempfile
from pathlib import Path
from statistics import median

import pandas as pd

import harness

SAMPLE = "cic-ids2017/stratified_12001.csv.gz"
# The grids lie within the paper's ranges. One fit scores all of the first, and the second takes six.
GRIDS: dict[str, dict[str, list[object]]] = {
    "6 sizes and 9 depths": {"trees": [*range(100, 201, 20)], "max_depth": [*range(4, 29, 3)]},
    "3 sizes, 3 depths, 3 leaf sizes and 2 criteria": {
        "trees": [100, 150, 200],
        "max_depth": [8, 16, 24],
        "min_leaf": [1, 3, 6],
        "criterion": ["entropy", "gini"],
    },
}
AS_SCIKIT_LEARN = ["--set=rf.bootstrap=uniform", "--set=rf.ccp_alpha=0"]


def compare(title: str, data: Path, grid: dict[str, list[object]], threads: int) -> dict[str, object]:
    search = ["--search", "grid", *harness.grid_options("rf", grid)] if grid else []
    with tempfile.TemporaryDirectory() as scratch:
        study = ["run", "--data", data, "--models", "rf", *search, *AS_SCIKIT_LEARN, "--threads", threads]
        seconds = [harness.measure(harness.sluice(*study, "--out", f"{scratch}/{run}")).seconds for run in range(3)]
        score = pd.read_csv(f"{scratch}/0/results.csv")["balanced_accuracy"][0]
        harness.measure(harness.sluice("splits", f"{scratch}/0", "--out", f"{scratch}/splits"))
        peer = [harness.measure(harness.python("forest_study.py", f"{scratch}/splits", json.dumps(grid), threads)) for _ in range(1 if grid else 3)]
    peer_seconds = median(run.seconds for run in peer)
    return {
        "Study": title,
        "Sluice, s": f"{median(seconds):.2f}",
        "Peer, s": f"{peer_seconds:.2f}",
        "Speed": f"{peer_seconds / median(seconds):.1f}x",
        "Balanced accuracy": f"{score:.3f} / {float(peer[0].output):.3f}",
    }


def main() -> None:
    arguments = harness.options(__doc__).parse_args()
    data = harness.dataset(arguments.data, SAMPLE)
    with tempfile.TemporaryDirectory() as scratch:
        few = Path(scratch) / "few.csv"
        pd.read_csv(data, dtype=str, encoding_errors="replace").sample(1_000, random_state=1).to_csv(few, index=False)
        studies = [("One forest, 1,000 flows", few, {}), ("One forest, 12,001 flows", data, {})]
        studies += [(f"54 forests: {title}", data, grid) for title, grid in GRIDS.items()]
        harness.print_table([compare(*study, arguments.threads) for study in studies])


if __name__ == "__main__":
    main()
