"""Prints the seconds and best score of GridSearchCV on exported folds: MODEL SETTINGS_JSON GRID_JSON FOLDER JOBS"""

import json
import os
import sys
import time

import numpy as np
from sklearn.model_selection import GridSearchCV, ParameterGrid

from time_learner import read
from tunable import Tunable

FOLDS = 3


def main() -> None:
    model, settings, grid, folder, jobs = sys.argv[1:]
    os.environ["PYTHONWARNINGS"] = "ignore"
    # Each fold has its own scaling, so their rows are stacked. Columns that one fold lacks are constant in it.
    parts = [read(f"{folder}/{fold}.{side}", sys.maxsize, "C") for fold in range(FOLDS) for side in ("train", "test")]
    width = max(values.shape[1] for values, _ in parts)
    stacked = np.vstack([np.pad(values, ((0, 0), (0, width - values.shape[1]))) for values, _ in parts])
    rows = np.split(np.arange(len(stacked)), np.cumsum([len(labels) for _, labels in parts])[:-1])
    search = GridSearchCV(
        Tunable(model, json.loads(settings), threads=1),
        {"changes": list(ParameterGrid(json.loads(grid)))},
        scoring="balanced_accuracy",
        cv=list(zip(rows[::2], rows[1::2])),
        n_jobs=int(jobs),
        refit=False,
        error_score="raise",
    )
    start = time.perf_counter()
    search.fit(stacked, np.concatenate([labels for _, labels in parts]))
    print(time.perf_counter() - start, search.best_score_)


if __name__ == "__main__":
    main()
