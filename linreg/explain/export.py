"""A model to take away. The user's text stays text: never a formula in a sheet, never code in a script."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from linreg.errors import InputError
from linreg.statistics.scoring import Predicting

PREDICTIONS_FILE = "fit-predictions.csv"
_STARTS_A_FORMULA = r"\s*[=+\-@]|[\t\r]"
_SIGNED_NUMBER = r"\s*[+-][$€£ ]*[\d.,' ]*(?:[eE][+-]?\d+)?[%$€£ ]*"


def safe_csv(frame: pd.DataFrame, separator: str = ",", decimal: str = ".") -> str:
    """CSV in which text that a spreadsheet would run has a leading apostrophe."""
    columns = [cells if cells.dtype.kind in "fiub" else _defused(cells) for _, cells in frame.items()]
    header = _defused(pd.Series(frame.columns)).tolist()
    return pd.concat(columns, axis=1).to_csv(
        index=False, header=header, sep=separator, decimal=decimal, lineterminator="\r\n"
    )


def _defused(cells: "pd.Series") -> "pd.Series":
    text = cells.astype("str").fillna("")
    risky = text.str.match(_STARTS_A_FORMULA) & ~text.str.fullmatch(_SIGNED_NUMBER)
    return text.mask(risky, "'" + text)


def read_call(file: str, reading: dict[str, Any]) -> str:
    arguments = "".join(f", {name}={value!a}" for name, value in reading.items() if value is not None)
    return f"linreg.read_table({str(file)!a}{arguments}).frame"


def script(options: Mapping[str, Any], load: str, folder: str | None = None) -> str:
    """`load` is the expression that gives the frame. `folder` holds the package, if need be."""
    arguments = "".join(
        f"    {name}={list(value) if isinstance(value, tuple) else value!a},\n"
        for name, value in options.items()
    )
    finding = f"sys.path.insert(0, {folder!a})\n" if folder else ""
    return f"""import sys

{finding}import linreg

# The equation has signs that a Windows code page lacks.
sys.stdout.reconfigure(encoding="utf-8")

frame = {load}
model = linreg.fit(
    frame,
{arguments})
predictions = model.predict(frame)
print(model.equation)
print(model.summary())
linreg.save_predictions(model, frame, {PREDICTIONS_FILE!a})
print("Saved the predictions in {PREDICTIONS_FILE}")
"""


def save_predictions(model: Predicting, frame: pd.DataFrame, path: str | Path) -> None:
    """Each row with its prediction and range, as a CSV that a spreadsheet opens safely."""
    rows = beside(frame, model.predict_range(frame), model.predictor.target.name)
    write_file(path, safe_csv(rows), "utf-8-sig")


def write_file(path: str | os.PathLike[str], text: str, encoding: str = "utf-8") -> None:
    try:
        Path(path).write_text(text, encoding=encoding, newline="")
    except OSError as error:
        raise InputError(f"{path} could not be written: {error.strerror}. Check the folder.") from None


def beside(rows: pd.DataFrame, ranges: pd.DataFrame, target: str) -> pd.DataFrame:
    """The rows, then the columns of `predict_range` under names that are not taken."""
    rows = rows.copy(deep=False)
    for column, name in zip(ranges, (f"predicted {target}", "95% from", "95% to", "note"), strict=True):
        while name in rows:
            name += "′"
        rows[name] = ranges[column]
    return rows
