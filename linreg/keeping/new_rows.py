"""A file of new rows, read as the training file was, and returned whole with a prediction beside each."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.design.inputs import Input
from linreg.errors import InputError
from linreg.explain.export import beside, safe_csv
from linreg.keeping.saved import Origin
from linreg.labels import label_key
from linreg.reading import Doubt, Table, read_new_rows, sheet_names
from linreg.reading.values.gaps import is_coded
from linreg.statistics.scoring import Predicting, Score
from linreg.wording import listed

_ADDED_COLUMNS, _MOST_SHEETS = 4, 12
# What the user said of the training file's cells holds for any file, and of its layout only if need be.
_OF_CELLS = "fractions", "multiples"
_OF_LAYOUT = "encoding", "separator", "header_row", "header_rows"


@dataclass(frozen=True, eq=False)
class Predicted:
    """`rows` holds the file's own cells as text, then the prediction, its 95% range and a note."""

    rows: pd.DataFrame
    failed: int
    table: Table
    remarks: list[str]
    doubts: list[Doubt]
    score: Score | None

    def to_csv(self) -> str:
        """With the file's own separator and decimal mark, so that it opens as the original did."""
        separator, decimal = self.table.reading.separator, self.table.reading.decimal
        if separator not in (",", ";", "\t", "|") or self.rows.shape[1] == _ADDED_COLUMNS + 1:
            separator = ";" if decimal == "," else ","
        return safe_csv(self.rows, separator, decimal or ("," if separator == ";" else "."))


def predict_file(
    model: Predicting,
    content: bytes,
    origin: Origin,
    overrides: Mapping[str, Any] | None = None,
    method: str = "auto",
) -> Predicted:
    """`origin` settles what this file leaves open, and its own `overrides` win."""
    predictor, target = model.predictor, model.predictor.target
    sources: list[Input] = [*predictor.terms.inputs, target]
    (table, cells), *others = _readings(content, sources, origin, overrides or {})
    places = _matched(table.frame, sources)
    frame, remarks = pd.DataFrame(index=table.frame.index), list[str]()
    for source in (source for source in sources if source.name in places):
        column = table.frame[places[source.name]]
        if codes := (origin.overrides.get("missing") or {}).get(source.name):
            column = column.mask(is_coded(source.name, column, codes))
        units = origin.units.get(source.name), table.units.get(places[source.name])
        factor, remark = (
            _conversion(source, column.to_numpy(), *units) if source.kind == "number" else (1, "")
        )
        frame[source.name] = column * factor if factor != 1 else column
        remarks += [remark] * bool(remark)

    doubts = [doubt for doubt in table.doubts if doubt.affects(list(places.values()))]
    text = f"The sheet {table.reading.sheet} was read, but another has these columns too."
    doubts += [
        Doubt(text, f"Read {other.reading.sheet}", "sheet", other.reading.sheet, ()) for other, _ in others
    ]
    found, score = model.predict_range(frame, method=method), None
    with suppress(InputError):
        score = model.score(frame, method)
    return Predicted(
        beside(cells, found, target.name),
        int(found["prediction"].isna().sum()),
        table,
        remarks,
        doubts,
        score,
    )


def _matched(frame: pd.DataFrame, sources: list[Input]) -> dict[str, str]:
    """For each of the model's columns, the file's: of its name, or of that in another case or spacing."""
    loose: dict[str, list[str]] = {}
    for name in frame.columns.difference([source.name for source in sources]):
        loose.setdefault(label_key(name), []).append(name)
    found = {
        source.name: [source.name] if source.name in frame else loose.get(label_key(source.name), [])
        for source in sources
    }
    return {name: names[0] for name, names in found.items() if len(names) == 1}


def _readings(
    content: bytes, sources: list[Input], origin: Origin, overrides: Mapping[str, Any]
) -> list[tuple[Table, pd.DataFrame]]:
    """Each sheet that has the features, the one that is least like the training rows first."""
    types, target = {source.name: source.kind for source in sources}, sources[-1].name

    def inherited(names: tuple[str, ...]) -> dict[str, Any]:
        return {name: origin.overrides[name] for name in names if name in origin.overrides}

    def attempts(sheet: str | None) -> Iterator[tuple[Table, pd.DataFrame] | InputError]:
        for names in [_OF_CELLS, _OF_CELLS + _OF_LAYOUT] if inherited(_OF_LAYOUT) else [_OF_CELLS]:
            given = {"sheet": sheet} | inherited(names) | dict(overrides)
            try:
                table, cells = read_new_rows(content, types, like=origin.reading, **given)
            except InputError as refusal:
                yield refusal
                continue
            absent = [
                source.name for source in sources[:-1] if source.name not in _matched(table.frame, sources)
            ]
            cause = f"There is no column named {listed(absent)}. The columns are {listed(table.frame, 12)}."
            yield InputError(cause) if absent else (table, cells)

    def newness(read: tuple[Table, pd.DataFrame]) -> tuple[bool, bool]:
        frame, name = read[0].frame, _matched(read[0].frame, sources).get(target)
        return name is None or bool(frame[name].isna().all()), read[0].reading.sheet != origin.reading.sheet

    found, refusals = [], []
    sheets: list[str | None] = [] if "sheet" in overrides else [*sheet_names(content)[:_MOST_SHEETS]]
    for sheet in sheets or [None]:
        for attempt in attempts(sheet):
            if not isinstance(attempt, InputError):
                found.append(attempt)
                break
            refusals.append(attempt)
    if not found:
        raise refusals[0]
    return sorted(found, key=newness, reverse=True)


def _conversion(source: Input, values: Floats, fitted: str | None, given: str | None) -> tuple[float, str]:
    """A spreadsheet holds 5% as 0.05, and its CSV as 5%. Take whichever lies among the fitted values."""
    if fitted == given or (given is None and fitted != "%"):
        return 1, ""
    if {fitted, given} != {"%", None}:
        was = f"in {fitted}" if fitted else "with no unit"
        return 1, f"{source.name} is in {given} here, but was fitted {was}. It was not converted."
    low, typical, high = source.decode(np.array([source.low, source.typical, source.high]))
    values, size = values[np.isfinite(values) & (values != 0)], max(abs(typical), (high - low) / 4) or 1.0

    def strangeness(factor: float) -> float:
        outside = np.mean((values * factor < low) | (values * factor > high))
        return float(np.abs(np.median(np.log(np.abs(values * factor) / size))) + 3 * outside)

    factor = 100 if fitted else 0.01
    if not len(values) or strangeness(1) <= strangeness(factor):
        return 1, ""
    if fitted:
        return (
            factor,
            f"{source.name} was fitted in percent, so its fractions here were read so: 0.45 is 45%.",
        )
    return (
        factor,
        f"{source.name} was fitted in fractions, so its percentages here were read so: 45% is 0.45.",
    )
