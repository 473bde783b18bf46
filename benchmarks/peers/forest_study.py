"""The peer's side of the forest suite. Prints the balanced accuracy on the test half: FILE GRID_JSON JOBS"""

import json
import os
import sys
import warnings

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV, train_test_split

NAMES = {"trees": "n_estimators", "max_depth": "max_depth", "min_leaf": "min_samples_leaf", "criterion": "criterion"}


def main() -> None:
    os.environ["PYTHONWARNINGS"] = "ignore"
    warnings.simplefilter("ignore")
    grid, jobs = json.loads(sys.argv[2]), int(sys.argv[3])
    flows = pd.read_csv(sys.argv[1], encoding_errors="replace").rename(columns=str.strip).drop_duplicates()
    # A class of one row cannot be stratified.
    flows = flows[flows.duplicated("Label", keep=False)]
    labels = flows.pop("Label").factorize()[0]
    values = flows.replace([np.inf, -np.inf], np.nan).fillna(-1).to_numpy(np.float32)
    train, test, train_labels, truth = train_test_split(values, labels, test_size=0.5, stratify=labels, random_state=1)
    model = RandomForestClassifier(criterion="entropy", class_weight="balanced", n_jobs=1 if grid else jobs, random_state=1)
    if grid:
        model = GridSearchCV(model, {NAMES[name]: choices for name, choices in grid.items()}, scoring="balanced_accuracy", cv=3, n_jobs=jobs)
    print(balanced_accuracy_score(truth, model.fit(train, train_labels).predict(test)))


if __name__ == "__main__":
    main()
