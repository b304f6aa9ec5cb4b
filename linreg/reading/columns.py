"""Which type each column has, and what the columns settle for one another."""

import re
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg.reading.categories import read_categories
from linreg.reading.cells import Mask, as_mask, matches, sample, trimmed
from linreg.reading.dates import dates_from_numbers, read_dates
from linreg.reading.numbers import read_numbers
from linreg.reading.receipt import Receipt, listed, quoted
from linreg.reading.spelling import OTHER_MARK, VALUE_GAP, looks_like
from linreg.reading.table import Reading

KINDS = ("number", "date", "category")
_DATE_NAME = re.compile(r"(?i)(^|[\W_])(date|datum|fecha)$")


@dataclass(frozen=True)
class Column:
    kind: str
    values: Any  # A NumPy array or a Categorical.
    marks: Mask  # Cells that say "missing".
    strays: Mask  # Cells that are neither that nor of the column's kind.
    changes: list[str] = field(default_factory=list)
    proven: str | bool | None = None  # The decimal mark, or whether the day comes first.
    unsettled: str | None = None


def read_columns(
    cells: Mapping[str, pa.ChunkedArray],
    types: Mapping[str, str],
    chosen: Reading,
    like: Reading,
    receipt: Receipt,
) -> tuple[dict[str, Column], Reading]:
    """A decimal mark or date order comes from the column itself, else from the user's choice,
    the other columns, the training file and lastly local custom, which leaves a doubt."""
    continental = chosen.separator == ";"
    decimal = chosen.decimal or like.decimal or ("," if continental else ".")
    day_first = _first_known(chosen.day_first, like.day_first)

    def read(name: str) -> Column:
        return _read_column(name, cells[name], types.get(name), decimal, day_first, continental)

    if max(map(len, cells.values())) < 20_000:
        columns = {name: read(name) for name in cells}
    else:
        with ThreadPoolExecutor(pa.cpu_count()) as pool:
            columns = dict(zip(cells, pool.map(read, cells), strict=True))

    marks, orders = _proofs(columns, "number"), _proofs(columns, "date")
    numbers, dates = _unsettled(columns, "number"), _unsettled(columns, "date")
    # Unquoted in a file split at commas, or with no comma in sight, 1.234 is what it seems.
    points = [name for name in numbers if "." in str(columns[name].unsettled)]
    if chosen.decimal is None and (marks or (points == numbers and not like.decimal)):
        decimal = next(iter(marks), ".")
    day_first = _first_known(chosen.day_first, *orders, day_first)
    columns |= {name: read(name) for name in numbers + dates}

    if numbers and chosen.decimal is None:
        plain = points == numbers and decimal == "." and not continental and "," not in marks
        settled = len(marks) == 1 or (not marks and like.decimal)
        if (points and decimal == ",") or not (plain or settled):
            _doubt_decimal(columns, numbers, decimal, receipt)
    if dates:
        was_settled = (
            chosen.day_first is not None or len(orders) == 1 or (not orders and day_first is not None)
        )
        day_first = "dates with the day first" in columns[dates[0]].changes
        if not was_settled:
            _doubt_order(columns, dates, day_first, receipt)
    used = decimal if marks or numbers or chosen.decimal else "."
    return columns, replace(chosen, decimal=used, day_first=day_first)


def _read_column(
    name: str,
    cells: pa.ChunkedArray,
    forced: str | None,
    decimal: str,
    day_first: bool | None,
    continental: bool,
) -> Column:
    examples = sample(cells)
    kind = forced or _likely_kind(cells, examples)
    if kind == "category":
        return _category(cells)
    if kind == "date" and (not forced or _likely_kind(cells, examples) != "number"):
        dotted = any(re.match(r"\d+\.", cell) for cell in examples)
        dates = read_dates(cells, continental or dotted if day_first is None else day_first)
        marks, strays = _unread(cells, np.isnat(dates.values))
        column = Column(
            kind, dates.values, marks, strays, dates.changes, dates.proven_day_first, dates.unsettled
        )
    else:
        numbers = read_numbers(cells, examples, decimal)
        if kind == "date" or (not forced and _DATE_NAME.search(name) and _could_be_days(numbers.values)):
            days = dates_from_numbers(numbers.values)
            return Column("date", days, *_unread(cells, np.isnat(days)), ["dates written as numbers"])
        marks, strays = _unread(cells, np.isnan(numbers.values))
        column = Column(
            kind, numbers.values, marks, strays, numbers.changes, numbers.proven_mark, numbers.unsettled
        )
    return column if forced or _few_strays(cells, column) else _category(cells)


def _category(cells: pa.ChunkedArray) -> Column:
    labels, merged = read_categories(cells)
    marks, _ = _unread(cells, np.asarray(labels.isna()))
    changes = ["labels that differ only in spaces, case or Unicode form as one"] if merged else []
    return Column("category", labels, marks, np.zeros(len(cells), bool), changes)


def _likely_kind(cells: pa.ChunkedArray, examples: list[str]) -> str:
    looks = Counter(map(looks_like, examples))
    if 2 * looks["gap"] > len(examples):  # Too little to go by: look among the other cells.
        text = trimmed(cells)
        rest = text.filter(~matches(text, f"(?i)^(?:{VALUE_GAP})$"))
        looks = Counter(map(looks_like, sample(pa.chunked_array([rest]))))
    numbers = looks["number"] + looks["measure"]
    if looks["word"] > 2 * max(numbers, looks["date"]):
        return "category"
    return "date" if looks["date"] > numbers else "number"


def _unread(cells: pa.ChunkedArray, missing: Mask) -> tuple[Mask, Mask]:
    """Among the cells that gave no value, those that say "missing" and those that say something else."""
    marks, strays = np.zeros((2, len(cells)), bool)
    if np.count_nonzero(missing) > cells.null_count:
        text = trimmed(cells.filter(missing))
        gaps = matches(text, f"(?i)^(?:{VALUE_GAP})$")
        marks[missing] = gaps & as_mask(pc.not_equal(text, ""))
        strays[missing] = ~gaps
    return marks, strays


def _few_strays(cells: pa.ChunkedArray, column: Column) -> bool:
    """A few odd cells, or one remark such as "<LOD" among many figures, leave a column its type."""
    strays = np.count_nonzero(column.strays)
    if not strays:
        return True
    values = column.values[~pd.isna(column.values)]
    if strays <= max(2, len(values) / 4):
        return len(values) >= strays
    remarks = pc.count_distinct(cells.filter(column.strays)).as_py()
    return remarks <= 2 and len(np.unique(values)) > 10


def _could_be_days(numbers: Any) -> bool:
    known = numbers[~np.isnan(numbers)]
    in_range = ((known > 20_000) & (known < 60_000)) | ((known > 1.8e7) & (known < 2.2e7))
    return bool(len(known) and in_range.all() and not np.isnat(dates_from_numbers(known)).any())


def _first_known(*choices: bool | None) -> bool | None:
    return next((choice for choice in choices if choice is not None), None)


def _proofs(columns: Mapping[str, Column], kind: str) -> list[Any]:
    """What the columns of this kind show, the commonest first."""
    proofs = Counter(
        each.proven for each in columns.values() if each.kind == kind and each.proven is not None
    )
    return [proof for proof, _ in proofs.most_common()]


def _unsettled(columns: Mapping[str, Column], kind: str) -> list[str]:
    return [name for name, column in columns.items() if column.kind == kind and column.unsettled]


def _doubt_decimal(columns: Mapping[str, Column], names: list[str], decimal: str, receipt: Receipt) -> None:
    cell = str(columns[names[0]].unsettled)
    mark = "comma" if "," in cell else "point"
    taken, other = "a decimal mark", "a thousands separator"
    if decimal not in cell:
        taken, other = other, taken
    receipt.doubt(
        f"In {listed([quoted(name) for name in names])}, the {mark} of {quoted(cell)} was read as {taken}. "
        f"It could be {other}.",
        f"Read the {mark} as {other}",
        "decimal",
        OTHER_MARK[decimal],
    )


def _doubt_order(columns: Mapping[str, Column], names: list[str], day_first: bool, receipt: Receipt) -> None:
    taken, other = ("day", "month") if day_first else ("month", "day")
    receipt.doubt(
        f"In {listed([quoted(name) for name in names])}, dates such as {columns[names[0]].unsettled} were read "
        f"with the {taken} first. The {other} could be first.",
        f"Read the {other} first",
        "day_first",
        not day_first,
    )
