"""The peers' models as GridSearchCV takes them, under the names of Sluice's parameters."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import has_fit_parameter

from time_learner import estimator


class Tunable(ClassifierMixin, BaseEstimator):
    """`changes` holds one candidate's values; the other settings are those that Sluice ran with."""

    def __init__(self, model: str, settings: dict[str, str], threads: int, changes: dict[str, Any] | None = None) -> None:
        self.model = model
        self.settings = settings
        self.threads = threads
        self.changes = changes

    def fit(self, values: np.ndarray, labels: np.ndarray) -> "Tunable":
        settings = self.settings | {name: str(value) for name, value in (self.changes or {}).items()}
        self.classes_, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        weights = sizes[codes] ** -float(settings["class_weight_power"])
        self.fitted_ = estimator("knn:auto" if self.model == "knn" else self.model, settings, self.threads)
        if self.model == "qda":
            self.fitted_.set_params(priors=np.bincount(codes, weights) / weights.sum())
        extra = {"sample_weight": weights / weights.mean()} if has_fit_parameter(self.fitted_, "sample_weight") else {}
        self.fitted_.fit(values, codes, **extra)
        # KNN takes no row weights. Weighing each class's votes comes to the same.
        self.vote_weights_ = np.bincount(codes, weights) / sizes if self.model == "knn" else 1.0
        return self

    def predict(self, values: np.ndarray) -> np.ndarray:
        return self.classes_[(self.fitted_.predict_proba(values) * self.vote_weights_).argmax(axis=1)]
