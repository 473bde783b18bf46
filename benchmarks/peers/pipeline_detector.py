"""The peer of the detector suite: a scikit-learn pipeline that ends in XGBoost, with Sluice's default settings.

train MODEL FLOWS | file MODEL FLOWS OUT ENGINE | record MODEL FLOWS RECORDS
"""

import pickle
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier

Saved = tuple[Pipeline, list[str], np.ndarray]


def finite(values: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(values), values, np.nan)


def train(model: str, flows: str) -> None:
    """Learns from half the rows, as Sluice's run does."""
    table = pd.read_csv(flows).rename(columns=str.strip).sample(frac=0.5, random_state=1)
    labels, classes = table["Label"].factorize()
    numbers = table.select_dtypes("number")
    columns = [name for name in numbers if numbers[name].nunique() > 1 and not name.endswith(".1")]
    booster = XGBClassifier(n_estimators=100, max_depth=6, learning_rate=0.1, colsample_bytree=0.5)
    pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), booster)
    pipeline.fit(finite(table[columns].to_numpy(np.float32)), labels)
    Path(model).write_bytes(pickle.dumps((pipeline, columns, classes.to_numpy())))


def load(model: str) -> Saved:
    return pickle.loads(Path(model).read_bytes())


def predict_file(model: str, flows: str, out: str, engine: str) -> None:
    pipeline, columns, classes = load(model)
    table = pd.read_csv(flows, engine=engine).rename(columns=str.strip)
    table = table.loc[:, ~table.columns.duplicated()]
    chances = pipeline.predict_proba(finite(table[columns].to_numpy(np.float32)))
    answers = pd.DataFrame({"row": table.index + 1, "prediction": classes[chances.argmax(axis=1)], "confidence": chances.max(axis=1)})
    answers.to_csv(out, index=False)


def time_record(model: str, flows: str, count: str) -> None:
    """Prints the median seconds. A record goes straight into an array, which is faster than a one-row DataFrame."""
    pipeline, columns, classes = load(model)
    seconds = []
    for record in pd.read_csv(flows, nrows=int(count)).rename(columns=str.strip).to_dict("records"):
        start = time.perf_counter()
        chances = pipeline.predict_proba(finite(np.array([[record[name] for name in columns]], np.float32)))
        classes[chances.argmax()]
        seconds.append(time.perf_counter() - start)
    print(median(seconds))


if __name__ == "__main__":
    {"train": train, "file": predict_file, "record": time_record}[sys.argv[1]](*sys.argv[2:])
