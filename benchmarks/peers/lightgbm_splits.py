"""LightGBM with balanced weights on the folders of `sluice splits`. Prints its mean seconds to fit and to predict."""

import sys
import time
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd


def answer(folder: Path) -> tuple[float, float]:
    train, test = (pd.read_csv(folder / f"{side}.csv", index_col="row") for side in ("train", "test"))
    labels = train.pop("label")
    kinds = dict.fromkeys(train.select_dtypes(exclude="number"), "category")
    known, asked = (rows[train.columns].astype(kinds).replace([np.inf, -np.inf], np.nan) for rows in (train, test))
    model = lightgbm.LGBMClassifier(class_weight="balanced", reg_lambda=1, min_child_samples=5, colsample_bytree=0.5, verbose=-1)
    start = time.perf_counter()
    model.fit(known, labels)
    fitted = time.perf_counter()
    chances = pd.DataFrame(model.predict_proba(asked), test.index, model.classes_)
    done = time.perf_counter()
    chances.add_prefix("p_").assign(prediction=chances.idxmax(axis=1)).to_csv(folder / "predictions.csv")
    return fitted - start, done - fitted


splits = Path(sys.argv[1])
print(*np.mean([answer(splits / folder) for folder in pd.read_csv(splits / "splits.csv").folder], axis=0))
