"""Each column's values, by the user's word or else by its own cells and those of the others."""

from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.reading.cells import Mask, distinct, is_parsed, sample, trimmed
from linreg.reading.overrides import Overrides
from linreg.reading.receipt import Receipt
from linreg.reading.spelling import GAP, PADDING
from linreg.reading.table import Reading
from linreg.reading.values import durations, kinds
from linreg.reading.values.categories import labels_as_typed, read_categories
from linreg.reading.values.conventions import commonest, settle_marks, settle_orders
from linreg.reading.values.dates import dates_from_numbers, read_dates
from linreg.reading.values.evidence import Evidence, Findings
from linreg.reading.values.numbers import read_numbers

_THREADED_ROWS = 20_000


@dataclass(frozen=True)
class Typed:
    """One column, read."""

    kind: str
    values: Any  # A NumPy array or a Categorical.
    marks: Mask  # Cells that say "missing".
    strays: Mask  # Cells that are neither that nor of the column's kind.
    found: Findings


def read_columns(
    cells: Mapping[str, pa.ChunkedArray], used: Reading, like: Reading, receipt: Receipt
) -> tuple[dict[str, Typed], Reading]:
    """`like` is how a training file was read."""
    chosen = replace(receipt.chosen, first_year=receipt.chosen.first_year or like.first_year)
    columns = _read_each(cells, cells, chosen)

    def evidence(kind: str) -> dict[str, Evidence]:
        return {name: column.found.evidence for name, column in columns.items() if column.kind == kind}

    def follow(option: str, settled: Mapping[str, Any]) -> None:
        others = [name for name in settled if settled[name] != columns[name].found.evidence.taken]
        columns.update(_read_each(others, cells, replace(chosen, **{option: settled})))  # type: ignore[arg-type]

    follow("decimal", settle_marks(evidence("number"), used.separator, like.decimal, receipt))
    decimal = chosen.decimal if isinstance(chosen.decimal, str) else commonest(evidence("number"))
    decimal = decimal or like.decimal or "."
    continental = used.separator == ";" or decimal == ","
    follow("day_first", settle_orders(evidence("date"), continental, like.day_first, receipt))
    day_first = chosen.day_first if isinstance(chosen.day_first, bool) else commonest(evidence("date"))
    first_year = next(filter(None, (column.found.first_year for column in columns.values())), None)
    return columns, replace(used, decimal=decimal, day_first=day_first, first_year=first_year)


def _read_each(
    names: Collection[str], cells: Mapping[str, pa.ChunkedArray], chosen: Overrides
) -> dict[str, Typed]:
    def one(name: str) -> Typed:
        return _read_column(name, cells[name], chosen)

    if all(len(cells[name]) < _THREADED_ROWS for name in names):
        return {name: one(name) for name in names}
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return dict(zip(names, pool.map(one, names), strict=True))


def _read_column(name: str, cells: pa.ChunkedArray, chosen: Overrides) -> Typed:
    forced, found = chosen.for_column("types", name), Findings()
    merge_all = name in (chosen.merge_labels or ())
    if forced == "category" and not merge_all:
        none = np.zeros(len(cells), bool)
        return Typed("category", labels_as_typed(cells), none, none, found)
    examples = [] if is_parsed(cells) else sample(cells)
    likely = kinds.likely_kind(cells, examples)
    if likely == "duration" and not forced and durations.are_times_of_day(name, examples):
        likely = "category"
    kind = forced or ("number" if likely == "duration" else likely)
    if likely == "number" and not forced and kinds.are_labels(name, cells, examples, found):
        kind = "category"
    if kind != "category":
        as_values = Findings()
        values: Any
        if kind == "date" and likely != "number":
            values = read_dates(cells, chosen.for_column("day_first", name), chosen.first_year, as_values)
        elif likely == "duration":
            values = durations.read_durations(trimmed(cells), as_values)
        else:
            values = read_numbers(cells, examples, chosen.for_column("decimal", name), chosen, as_values)
            if kind == "date" or (not forced and kinds.are_dates(name, values, as_values)):
                kind, values, as_values = (
                    "date",
                    dates_from_numbers(values),
                    Findings({"numbers as dates": None}),
                )
        marks, strays = _unread(cells, np.isnan(values))
        if forced or kinds.keeps_its_kind(name, kind, cells, values, strays, found):
            return Typed(
                kind, values, marks, strays, replace(as_values, doubts=found.doubts + as_values.doubts)
            )
    labels = read_categories(name, cells, merge_all, found)
    marks, _ = _unread(cells, np.asarray(pd.isna(labels)))
    return Typed("category", labels, marks, np.zeros(len(cells), bool), found)


def _unread(cells: pa.ChunkedArray, missing: Mask) -> tuple[Mask, Mask]:
    """Among the cells that gave no value, those that say "missing" and those that say something else."""
    marks, strays = np.zeros((2, len(cells)), bool)
    if np.count_nonzero(missing) > cells.null_count:
        spellings, codes = distinct(cells.filter(missing))
        texts = [text.strip(PADDING) for text in spellings.to_pylist()]
        gaps, empty = np.array([(bool(GAP.fullmatch(text)), not text) for text in texts]).T[:, codes]
        marks[missing], strays[missing] = gaps & ~empty, ~gaps
    return marks, strays
