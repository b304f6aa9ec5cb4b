"""A file of new rows, returned whole with a prediction beside each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from linreg.analysis import Analysis
from linreg.explain.export import safe_csv
from linreg.reading import Reading, Table, read_new_rows
from linreg.reading.values.gaps import is_coded
from linreg.reading.values.numbers import are_fractions

_ADDED_COLUMNS = 4


@dataclass(frozen=True, eq=False)
class Predicted:
    """`rows` holds the file's own cells as text, then the prediction, its 95% range and a note."""

    rows: pd.DataFrame
    failed: int
    doubts: list[str]
    reading: Reading

    def to_csv(self) -> str:
        """With the file's own semicolons, tabs or pipes if any, so that it opens as the original did."""
        separator, decimal = self.reading.separator, self.reading.decimal or "."
        if separator in (";", "\t", "|") and self.rows.shape[1] > _ADDED_COLUMNS + 1:
            return safe_csv(self.rows, separator, decimal)
        return safe_csv(self.rows)


def predict_file(
    model: Analysis,
    content: bytes,
    training: Table | None = None,
    missing: Mapping[str, Sequence[float | str]] | None = None,
) -> Predicted:
    """`training` and `missing` say how the fitted file was read, which settles what this one leaves open."""
    inputs = model.design.terms.inputs
    types = {s.name: s.kind for s in inputs}
    table, cells = read_new_rows(content, types, like=training.reading if training else None)
    frame = table.frame.copy(deep=False)
    for name, codes in (missing or {}).items():
        if name in types and name in frame:
            frame[name] = frame[name].mask(is_coded(name, frame[name], codes))
    doubts = list(dict.fromkeys(doubt.text for doubt in table.doubts if doubt.affects(types)))
    if training:
        for name, unit in table.units.items():
            if name in types and unit != training.units.get(name):
                fitted = f"in {training.units[name]}" if name in training.units else "with no unit"
                doubts.append(f"{name} is in {unit} here, but was fitted {fitted}. It was not converted.")
        for name in training.percents:
            unsigned = types.get(name) == "number" and name in frame and name not in table.percents
            if unsigned and are_fractions(frame[name].to_numpy(), training.frame[name].to_numpy()):
                frame[name] *= 100
                doubts.append(
                    f"{name} was fitted in percent, so its fractions here were read so: 0.45 is 45%."
                )

    found, rows = model.predict_range(frame), cells.copy(deep=False)
    names = {
        "prediction": f"predicted {model.design.target.name}",
        "low": "95% from",
        "high": "95% to",
        "note": "note",
    }
    for column, name in names.items():
        while name in rows:
            name += "′"
        rows[name] = found[column]
    return Predicted(rows, int(found["prediction"].isna().sum()), doubts, table.reading)
