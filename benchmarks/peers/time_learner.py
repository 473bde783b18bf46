"""The peers' side of TimeLearner, with the same arguments and output: MODEL NAME=VALUE,... THREADS TEST_ROWS SPLIT..."""

import sys
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import balanced_accuracy_score
from sklearn.utils.class_weight import compute_sample_weight

REPEAT_SECONDS = 0.15


def read(path: str, most_rows: int, order: str) -> tuple[np.ndarray, np.ndarray]:
    with open(path, "rb") as file:
        rows, width, _ = np.fromfile(file, ">i4", 3)
        labels = np.fromfile(file, ">i4", rows)[:most_rows].astype(np.int64)
        values = np.empty((len(labels), width), np.float32, order)
        for feature in range(width):
            values[:, feature] = np.fromfile(file, ">f4", rows)[:most_rows]
    return values, labels


def estimator(model: str, settings: dict[str, str], threads: int) -> Any:
    """Imports only what the model needs, so that the rest does not count in its memory."""
    if model in ("cart", "rf", "adaboost"):
        from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
        from sklearn.tree import DecisionTreeClassifier

        share = settings["max_features"]
        tree = dict(
            criterion=settings["criterion"],
            max_depth=int(settings["max_depth"]) or None,
            min_samples_leaf=int(settings["min_leaf"]),
            max_features=share if share == "sqrt" else float(share),
            ccp_alpha=float(settings["ccp_alpha"]),
            random_state=1,
        )
        if model == "cart":
            return DecisionTreeClassifier(**tree)
        if model == "rf":
            return RandomForestClassifier(int(settings["trees"]), n_jobs=threads, **tree)
        rounds = dict(n_estimators=int(settings["trees"]), learning_rate=float(settings["learning_rate"]))
        return AdaBoostClassifier(DecisionTreeClassifier(**tree), random_state=1, **rounds)
    if model.startswith("knn:"):
        from sklearn.neighbors import KNeighborsClassifier

        return KNeighborsClassifier(int(settings["k"]), weights=settings["weights"], algorithm=model[4:], n_jobs=threads)
    if model == "qda":
        from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

        return QuadraticDiscriminantAnalysis(solver="eigen", shrinkage=float(settings["reg"]), tol=0)
    if model == "mlp":
        from sklearn.neural_network import MLPClassifier

        return MLPClassifier(
            tuple(map(int, settings["hidden"].split("x"))),
            batch_size=int(settings["batch"]),
            learning_rate_init=float(settings["learning_rate"]),
            alpha=float(settings["l2"]) * int(settings["batch"]),
            max_iter=int(settings["epochs"]),
            n_iter_no_change=int(settings["epochs"]),
            random_state=1,
        )
    from xgboost import XGBClassifier

    return XGBClassifier(
        n_estimators=int(settings["trees"]),
        max_depth=int(settings["max_depth"]),
        learning_rate=float(settings["learning_rate"]),
        min_child_weight=float(settings["min_child_weight"]),
        reg_lambda=float(settings["l2"]),
        subsample=float(settings["subsample"]),
        colsample_bytree=float(settings["max_features"]),
        n_jobs=threads,
    )


def time_split(model: str, settings: dict[str, str], threads: int, test_rows: int, split: str, warm: bool) -> None:
    # Each model gets the layout that it reads fastest.
    train, labels = read(f"{split}.train", sys.maxsize, "F" if model in ("cart", "rf", "adaboost") else "C")
    test, truth = read(f"{split}.test", test_rows, "C")
    if model == "qda":
        # scikit-learn refuses a class of one row.
        several = np.bincount(labels)[labels] > 1
        train, labels = (train, labels) if several.all() else (train[several], labels[several])
    classes, labels = np.unique(labels, return_inverse=True)
    peer = estimator(model, settings, threads)
    start = time.perf_counter()
    weighted = {"0": False, "1": True}[settings["class_weight_power"]]
    peer.fit(train, labels, **({"sample_weight": compute_sample_weight("balanced", labels)} if weighted else {}))
    fitted = time.perf_counter()
    predicted = peer.predict(test)
    predicting = time.perf_counter() - fitted
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    while warm and time.perf_counter() - fitted < REPEAT_SECONDS:
        again = time.perf_counter()
        peer.predict(test)
        predicting = min(predicting, time.perf_counter() - again)
    print(fitted - start, predicting, balanced_accuracy_score(truth, classes[predicted]), peak.split()[1])


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for index, name in enumerate(sys.argv[5:]):
        given = dict(setting.split("=") for setting in sys.argv[2].split(","))
        time_split(sys.argv[1], given, int(sys.argv[3]), int(sys.argv[4]), name, index > 0)
