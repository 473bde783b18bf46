"""Writes the reference values and Parquet files in this folder. Run it here, with the benchmarks' Python peers."""

import datetime
import decimal
import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from imblearn.over_sampling import SMOTE, SMOTENC
from sklearn.feature_selection import chi2, f_classif
from sklearn.preprocessing import QuantileTransformer
from sklearn.utils.class_weight import compute_sample_weight
from statsmodels.stats.outliers_influence import variance_inflation_factor


def draw(rng: np.random.Generator, labels: np.ndarray) -> np.ndarray:
    """Whole numbers, which floats hold exactly: heavy tails, ties, and columns that nearly determine others."""
    n = len(labels)
    size = rng.lognormal(5 + labels / 2, 1)
    gap = rng.normal(500, 100, n)
    columns = [
        size,
        gap,
        size + 2 * gap + rng.normal(0, 25, n),
        rng.poisson(1 + 2 * (labels == 2)),
        np.where(rng.random(n) < 0.7, 0, rng.exponential(900, n)),
        gap + rng.normal(0, 20, n),
        rng.choice([53, 80, 443, 8080], n),
    ]
    return np.column_stack(columns).round()


def factors(rows: np.ndarray) -> list[float]:
    with_intercept = np.column_stack([rows, np.ones(len(rows))])
    return [variance_inflation_factor(with_intercept, j) for j in range(rows.shape[1])]


def eliminate(rows: np.ndarray, most: float) -> list[int]:
    kept = list(range(rows.shape[1]))
    while max(found := factors(rows[:, kept])) > most:
        del kept[int(np.argmax(found))]
    return kept


def neighbours(sampler: SMOTE, rows: np.ndarray, labels: np.ndarray) -> list[list[int]]:
    """The neighbours that the sampler finds within the class that it grows."""
    sampler.fit_resample(rows, labels)
    return np.sort(sampler.nn_k_.kneighbors(n_neighbors=3, return_distance=False)).tolist()


def write_steps() -> None:
    rng = np.random.default_rng(7)
    labels = np.repeat([0, 1, 2], [50, 25, 12])
    train = draw(rng, labels)
    probe = np.vstack([draw(rng, labels[::6]), train[:5], train.min(0) - 1, train.max(0) + 1, train.min(0), train.max(0)])
    codes = rng.integers(0, 3, (len(labels), 2))
    grow = {"sampling_strategy": {1: 50}, "k_neighbors": 3, "random_state": 0}
    values = {
        "labels": labels,
        "train": train.T,
        "probe": probe.T,
        "codes": codes.T,
        "anova_f": f_classif(train, labels)[0],
        "rarest_f": f_classif(train, labels == 2)[0],
        "chi2": chi2(train, labels)[0],
        "vif": factors(train),
        "vif_under_5": eliminate(train, 5),
        "correlations": np.corrcoef(train.T),
        "balanced_weights": compute_sample_weight("balanced", labels),
        "smote_neighbours": neighbours(SMOTE(**grow), train, labels),
        "smote_nc_neighbours": neighbours(SMOTENC([7, 8], **grow), np.hstack([train, codes]), labels),
    }
    for count in (2, 10, 1000):
        scaler = QuantileTransformer(n_quantiles=min(count, len(train)), subsample=None)
        values[f"quantiles_{count}"] = scaler.fit(train).transform(probe).T
    lines = [f" {json.dumps(key)}: {json.dumps(np.round(value, 9).tolist())}" for key, value in values.items()]
    Path("steps.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def write_parquet() -> None:
    table = pa.table(
        {
            "seen": [datetime.datetime(2024, 3, 1, hour) for hour in (12, 9, 10, 11)],
            "proto": pa.array(["tcp", "udp", None, "tcp"]).dictionary_encode(),
            "bytes": pa.array([10, 0, None, 4_000_000_000], pa.uint32()),
            "rate": pa.array([0.5, float("inf"), -2, 1], pa.float32()),
            "cost": [decimal.Decimal(text) for text in ("1.25", "0.00", "-3.50", "7.00")],
            "Label": ["Benign", "Scan", "benign", "Benign"],
        }
    )
    for codec in ("snappy", "zstd", "gzip", "lz4", "none"):
        pq.write_table(table, f"{codec}.parquet", compression=codec, row_group_size=3, store_schema=False, write_statistics=False)


def write_many_pages() -> None:
    rows = np.arange(40_000)
    table = pa.table({f"x{column}": (rows // (50 + column) % 7).astype("int32") for column in range(8)})
    pq.write_table(table, "pages.parquet", compression="snappy", row_group_size=20_000, data_page_size=1, write_batch_size=500, write_statistics=False)


def write_exact() -> None:
    """Numbers that a double does not give back as they were written."""
    table = pa.table(
        {
            "bytes": [1],
            "flow_id": [2**53 + 1],
            "hash": pa.array([2**64 - 1], pa.uint64()),
            "rate": pa.array([0.1], pa.float32()),
            "cost": [decimal.Decimal("7.00")],
        }
    )
    pq.write_table(table, "exact.parquet", store_schema=False, write_statistics=False)


if __name__ == "__main__":
    write_steps()
    write_parquet()
    write_many_pages()
    write_exact()
