"""The peer's side of the forest suite. Prints the balanced accuracy on the test half: SPLITS_FOLDER GRID_JSON JOBS"""

import json
import os
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV

NAMES = {"trees": "n_estimators", "max_depth": "max_depth", "min_leaf": "min_samples_leaf", "criterion": "criterion"}


def main() -> None:
    os.environ["PYTHONWARNINGS"] = "ignore"
    warnings.simplefilter("ignore")
    grid, jobs = json.loads(sys.argv[2]), int(sys.argv[3])
    splits = Path(sys.argv[1])
    folder = splits / pd.read_csv(splits / "splits.csv").folder[0]
    halves = [pd.read_csv(folder / f"{side}.csv", index_col="row") for side in ("train", "test")]
    train_labels, truth = (half.pop("label").to_numpy(str) for half in halves)
    train, test = (half.replace([np.inf, -np.inf], np.nan).fillna(-1).to_numpy(np.float32) for half in halves)
    model = RandomForestClassifier(criterion="entropy", class_weight="balanced", n_jobs=1 if grid else jobs, random_state=1)
    if grid:
        model = GridSearchCV(model, {NAMES[name]: choices for name, choices in grid.items()}, scoring="balanced_accuracy", cv=3, n_jobs=jobs)
    print(balanced_accuracy_score(truth, model.fit(train, train_labels).predict(test)))


if __name__ == "__main__":
    main()
