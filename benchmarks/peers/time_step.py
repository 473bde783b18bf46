"""Runs one preparation step, and prints the seconds, then the result's rows, columns and mean.

Arguments: STEP SIZE ROW_FILE. SIZE is the quantiles, the rows that a class grows to, or the features that VIF starts with.
"""

import sys
import time

import numpy as np
from imblearn.over_sampling import SMOTE, SMOTENC
from sklearn.preprocessing import QuantileTransformer
from statsmodels.stats.outliers_influence import variance_inflation_factor

CATEGORIES = 3
MOST_LEVELS = 3
MOST_VIF = 5


def read(path: str) -> tuple[np.ndarray, np.ndarray]:
    count, width, _ = map(int, np.fromfile(path, ">i4", 3))
    labels = np.fromfile(path, ">i4", count, offset=12).astype(np.int32)
    columns = np.fromfile(path, ">f4", offset=12 + 4 * count).astype(np.float32)
    return columns.reshape(width, count).T, labels


def eliminate(rows: np.ndarray) -> np.ndarray:
    while True:
        with_intercept = np.column_stack([rows, np.ones(len(rows))])
        factors = [variance_inflation_factor(with_intercept, j) for j in range(rows.shape[1])]
        if max(factors) <= MOST_VIF:
            return rows
        rows = np.delete(rows, np.argmax(factors), axis=1)


def main(step: str, size: int, path: str) -> None:
    rows, labels = read(path)
    targets = {label: size for label, count in enumerate(np.bincount(labels)) if count < size}
    categories = np.flatnonzero((rows.min(0) >= 0) & (rows.max(0) < MOST_LEVELS))[:CATEGORIES].tolist()
    if step.startswith("smote"):
        # Samplers pick rows, scalers columns: each gets the layout that suits it.
        rows = np.ascontiguousarray(rows)
    steps = {
        "quantiles": lambda: QuantileTransformer(n_quantiles=size, subsample=None).fit_transform(rows),
        "quantiles_subsampled": lambda: QuantileTransformer(n_quantiles=size).fit_transform(rows),
        "smote": lambda: SMOTE(sampling_strategy=targets).fit_resample(rows, labels)[0],
        "smote_nc": lambda: SMOTENC(categories, sampling_strategy=targets).fit_resample(rows, labels)[0],
        "vif": lambda: eliminate(rows[:, :size]),
    }
    start = time.perf_counter()
    result = steps[step]()
    print(time.perf_counter() - start, *result.shape, result.mean(dtype=np.float64))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3])
