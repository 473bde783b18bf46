"""The peers' side of the study suite. Prints each model's mean balanced accuracy: DATA SETTINGS_JSON GRIDS_JSON REPEATS JOBS

It is written for speed: each fold is prepared once for all models, and VIFs come from one matrix inverse a step.
"""

import json
import os
import sys
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import RandomUnderSampler
from joblib import Parallel, delayed
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import ParameterGrid, StratifiedKFold, train_test_split
from sklearn.preprocessing import QuantileTransformer

from tunable import Tunable

Rows = tuple[np.ndarray, np.ndarray]
SMOTE_TARGET = 3000
FEATURES = 40
MAX_VIF = 40


def read(folder: Path) -> Rows:
    flows = pd.concat(pd.read_csv(file, encoding_errors="replace").rename(columns=str.strip) for file in sorted(folder.iterdir()))
    flows["Label"] = flows["Label"].str.replace(r"[^A-Za-z]+", "", regex=True).str.lower()
    flows = flows.drop(columns="Fwd Header Length.1").drop_duplicates()
    return flows.drop(columns="Label").fillna(-1).to_numpy(np.float64), flows["Label"].factorize()[0]


def oversample(values: np.ndarray, labels: np.ndarray, seed: int) -> Rows:
    """Class by class, since SMOTE takes one k and some classes have fewer rows than that."""
    for label, size in enumerate(np.bincount(labels)):
        if 1 < size < SMOTE_TARGET:
            smote = SMOTE(sampling_strategy={label: SMOTE_TARGET}, k_neighbors=min(5, size - 1), random_state=seed)
            values, labels = smote.fit_resample(values, labels)
    return values, labels


def low_vif(values: np.ndarray) -> list[int]:
    correlations = np.corrcoef(values, rowvar=False) + 1e-9 * np.eye(values.shape[1])
    kept = list(range(values.shape[1]))
    while (factors := np.diag(np.linalg.inv(correlations[np.ix_(kept, kept)]))).max() > MAX_VIF:
        del kept[factors.argmax()]
    return kept


def prepare(train: Rows, test: Rows, seed: int) -> tuple[Rows, Rows]:
    sizes = np.bincount(train[1])
    kept = {label: round(size * (1 - np.sqrt(size / sizes.sum()) / 2)) for label, size in enumerate(sizes) if size}
    values, labels = RandomUnderSampler(sampling_strategy=kept, random_state=seed).fit_resample(np.arange(len(train[1]))[:, None], train[1])
    values = train[0][values[:, 0]]
    finite = np.where(np.isfinite(values), values, np.nan)
    low, high = np.nanmin(finite, axis=0), np.nanmax(finite, axis=0)
    values, labels = oversample(values.clip(low, high)[:, low < high], labels, seed)
    scaler = QuantileTransformer(random_state=seed)
    values = scaler.fit_transform(values)
    columns = SelectKBest(k=FEATURES).fit(values, labels).get_support(indices=True)
    columns = columns[low_vif(values[:, columns])]
    held_out = scaler.transform(test[0].clip(low, high)[:, low < high])
    return (values[:, columns].astype(np.float32), labels), (held_out[:, columns].astype(np.float32), test[1])


def score(model: Tunable, train: Rows, test: Rows) -> float:
    return balanced_accuracy_score(test[1], model.fit(*train).predict(test[0]))


def main() -> None:
    os.environ["PYTHONWARNINGS"] = "ignore"
    warnings.simplefilter("ignore")
    # Each of joblib's workers gets one thread.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    values, labels = read(Path(sys.argv[1]))
    settings, grids, jobs = json.loads(sys.argv[2]), json.loads(sys.argv[3]), int(sys.argv[5])
    scores = defaultdict(list)
    for seed in range(int(sys.argv[4])):
        x, test_x, y, test_y = train_test_split(values, labels, test_size=0.5, stratify=labels, random_state=seed)
        splits = StratifiedKFold(3, shuffle=True, random_state=seed).split(x, y)
        folds = [prepare((x[fit], y[fit]), (x[check], y[check]), seed) for fit, check in splits]
        final = prepare((x, y), (test_x, test_y), seed)
        for name, grid in grids.items():
            candidates = list(ParameterGrid(grid))
            fits = (delayed(score)(Tunable(name, settings[name], 1, changes), *fold) for changes in candidates for fold in folds)
            means = np.reshape(Parallel(n_jobs=jobs)(fits), (len(candidates), len(folds))).mean(axis=1)
            scores[name].append(score(Tunable(name, settings[name], jobs, candidates[means.argmax()]), *final))
    print(json.dumps({name: np.mean(repeats) for name, repeats in scores.items()}))


if __name__ == "__main__":
    main()
