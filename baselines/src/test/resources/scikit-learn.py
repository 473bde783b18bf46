"""Writes scikit-learn.json: small random rows, and what scikit-learn makes of them.

Each case names one of Sluice's models and the settings under which it must give the same answers.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import sklearn
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.class_weight import compute_sample_weight

random = np.random.default_rng(1)


def draw(rows: int) -> tuple[np.ndarray, np.ndarray]:
    labels = random.choice(3, rows, p=[0.6, 0.3, 0.1])
    values = random.normal(size=(rows, 4)) + np.eye(3, 4)[labels] * 1.5
    return np.round(values * 4096).astype(np.float32) / 4096, labels


train, labels = draw(300)
test, _ = draw(25)
# Uneven row weights leave no two splits tied.
weights = np.round(random.uniform(0.5, 1.5, len(labels)) * 4096) / 4096


def case(model: str, settings: dict[str, Any], weighted: bool, **expected: np.ndarray) -> dict[str, Any]:
    rounded = {name: [float(f"{value:.7g}") for value in values.ravel()] for name, values in expected.items()}
    return {"model": model, "settings": {k: str(v) for k, v in settings.items()}, "weighted": weighted, **rounded}


def tree(criterion: str, depth: int, leaf: int, alpha: float) -> tuple[DecisionTreeClassifier, dict[str, Any]]:
    peer = DecisionTreeClassifier(criterion=criterion, max_depth=depth or None, min_samples_leaf=leaf, ccp_alpha=alpha)
    return peer, dict(criterion=criterion, max_depth=depth, min_leaf=leaf, max_features=1, ccp_alpha=alpha)


cases = []
for options in [("gini", 0, 8, 0), ("entropy", 0, 10, 0.02), ("gini", 3, 1, 0.008)]:
    peer, settings = tree(*options)
    peer.fit(train, labels, weights)
    cases.append(
        case(
            "cart",
            settings | {"class_weight_power": 0},
            True,
            probabilities=peer.predict_proba(test),
            importances=peer.feature_importances_,
            alphas=np.unique(peer.cost_complexity_pruning_path(train, labels, weights).ccp_alphas),
        )
    )

peer, settings = tree("gini", 2, 10, 0.002)
booster = AdaBoostClassifier(peer, n_estimators=12, learning_rate=0.5)
booster.fit(train, labels, compute_sample_weight("balanced", labels))
votes = sum(vote * np.eye(3)[member.predict(test)] for member, vote in zip(booster, booster.estimator_weights_))
cases.append(
    case(
        "adaboost",
        settings | dict(trees=12, learning_rate=0.5, class_weight_power=1),
        False,
        probabilities=votes / booster.estimator_weights_.sum(),
        importances=booster.feature_importances_,
    )
)

for k, kind in [(5, "uniform"), (8, "distance")]:
    peer = KNeighborsClassifier(k, weights=kind).fit(train, labels)
    settings = dict(k=k, weights=kind, class_weight_power=0)
    cases.append(case("knn", settings, False, probabilities=peer.predict_proba(test)))

for reg, power in [(0, 0), (0.3, 1)]:
    priors = np.ones(3) / 3 if power else None
    peer = QuadraticDiscriminantAnalysis(solver="eigen", shrinkage=reg, priors=priors).fit(train.astype(float), labels)
    cases.append(case("qda", dict(reg=reg, class_weight_power=power), False, probabilities=peer.predict_proba(test)))

reference = {
    "version": sklearn.__version__,
    "train": train.T.tolist(),
    "labels": labels.tolist(),
    "weights": weights.tolist(),
    "test": test.T.tolist(),
    "cases": cases,
}
Path(__file__).with_suffix(".json").write_text(json.dumps(reference, separators=(",", ":")) + "\n")
