"""The public tables and series in the folder that LINREG_TEST_DATA names."""

import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold

import linreg


def _folder(name):
    if "LINREG_TEST_DATA" not in os.environ:
        print(f"\nSkipped: LINREG_TEST_DATA does not name a folder with {name}/.")
        return None
    return Path(os.environ["LINREG_TEST_DATA"], name)


def tables():
    """Each table's name, frame and target."""
    if folder := _folder("tables"):
        for name, about in json.loads((folder / "targets.json").read_text()).items():
            yield Path(name).stem, linreg.read_table(folder / name).frame, about["target"]


def series():
    if folder := _folder("series"):
        for path in sorted(folder.glob("*.csv")):
            yield path.stem, pd.read_csv(path, parse_dates=["date"])


def five_folds(frame, seed):
    """Training rows and unseen rows."""
    for seen, unseen in KFold(5, shuffle=True, random_state=seed).split(frame):
        yield frame.iloc[seen], frame.iloc[unseen]


def geometric_mean(values):
    return float(np.exp(np.log(values).mean()))
