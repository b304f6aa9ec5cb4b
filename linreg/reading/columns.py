"""Which type each column has, and what the columns settle for one another."""

import re
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.arrays import Floats
from linreg.reading.categories import read_categories
from linreg.reading.cells import Mask, as_mask, cell_text, is_parsed, matches, sample, trimmed
from linreg.reading.dates import Dates, dates_from_numbers, read_dates
from linreg.reading.numbers import Numbers, read_numbers
from linreg.reading.receipt import Receipt, listed, quoted
from linreg.reading.spelling import OTHER_MARK, VALUE_GAP, looks_like
from linreg.reading.table import Reading

KINDS = ("number", "date", "category")
# Numbers are dates only under such a name and within such a range: days since 1900, 20240131 and 202401.
_DAY_NAME, _MONTH_NAME = "date|datum|fecha", "(year)?month|monat|period|yyyymm"
_NUMBERED_DATES = (
    (_DAY_NAME, 20_000, 60_000),
    (_DAY_NAME, 1.8e7, 2.2e7),
    (f"{_DAY_NAME}|{_MONTH_NAME}", 1.9e5, 2.1e5),
)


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
    decimal = chosen.decimal or like.decimal or "."
    day_first = _first_known(chosen.day_first, like.day_first)

    def read(names: list[str]) -> dict[str, Column]:
        def one(name: str) -> Column:
            return _read_column(name, cells[name], types.get(name), decimal, bool(day_first))

        if not names or len(cells[names[0]]) < 20_000:
            return {name: one(name) for name in names}
        with ThreadPoolExecutor(pa.cpu_count()) as pool:
            return dict(zip(names, pool.map(one, names), strict=True))

    columns = read(list(cells))
    tried = decimal, bool(day_first)
    decimal = chosen.decimal or _settle_decimal(columns, chosen.separator, like.decimal, receipt)
    if chosen.day_first is None:
        continental = chosen.separator == ";" or decimal == ","
        day_first = _settle_order(columns, continental, like.day_first, receipt)
    if (decimal, bool(day_first)) != tried:
        columns |= read([name for name, column in columns.items() if column.unsettled])
    return columns, replace(chosen, decimal=decimal, day_first=day_first)


def _read_column(
    name: str, cells: pa.ChunkedArray, forced: str | None, decimal: str, day_first: bool
) -> Column:
    examples = [] if is_parsed(cells) else sample(cells)
    likely = _likely_kind(cells, examples)
    kind = forced or likely
    if kind == "category":
        return _category(cells)
    if kind == "date" and likely != "number":
        found: Dates | Numbers = read_dates(cells, day_first)
    else:
        found = numbers = read_numbers(cells, examples, decimal)
        if kind == "date" or (not forced and _are_dates(name, numbers.values)):
            kind, found = "date", Dates(dates_from_numbers(numbers.values), None, None, ["numbers as dates"])
    marks, strays = _unread(cells, np.isnan(found.values))
    column = Column(kind, found.values, marks, strays, found.changes, found.proven, found.unsettled)
    if forced or _few_strays(cells, column):
        return column
    labels, stray = _category(cells), quoted(cell_text(cells, int(strays.argmax())))
    return replace(labels, changes=[f"{kind}s as labels (too many cells are like {stray})", *labels.changes])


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
    strays = int(np.count_nonzero(column.strays))
    if not strays:
        return True
    values = column.values[~np.isnan(column.values)]
    if strays <= max(2, len(values) / 4):
        return len(values) > strays or len(values) == strays == 1
    remarks = pc.count_distinct(cells.filter(column.strays)).as_py()
    levels = len(np.unique(values))
    return remarks <= 2 and (levels > 10 or levels > max(4, strays, 0.8 * len(values)))


def _are_dates(name: str, numbers: Floats) -> bool:
    spans = [span for words, *span in _NUMBERED_DATES if re.search(rf"(?i)(^|[\W_])({words})$", name)]
    if not spans or not len(known := numbers[~np.isnan(numbers)]):
        return False
    in_range = np.any([(known > low) & (known < high) for low, high in spans], axis=0)
    return bool(in_range.all() and not np.isnat(dates_from_numbers(known)).any())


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


def _settle_decimal(
    columns: Mapping[str, Column], separator: str | None, trained: str | None, receipt: Receipt
) -> str:
    marks, names = _proofs(columns, "number"), _unsettled(columns, "number")
    with_comma = [name for name in names if "," in str(columns[name].unsettled)]
    decimal = next(iter(marks), trained or ("," if with_comma and separator == ";" else "."))
    if decimal == "," and len(with_comma) < len(names):
        # 1.234 never becomes a thousand and more without a word.
        names = [name for name in names if name not in with_comma]
    elif len(marks) == 1 or (trained and not marks):
        names = []
    elif decimal == "." and separator == "," and not marks:
        names = with_comma
    if names:
        cell = str(columns[names[0]].unsettled)
        mark = "comma" if "," in cell else "point"
        taken, other = ("a decimal mark", "a thousands separator")[:: 1 if decimal in cell else -1]
        receipt.doubt(
            f"In {listed([quoted(name) for name in names])}, the {mark} of {quoted(cell)} was read as "
            f"{taken}. It could be {other}.",
            f"Read the {mark} as {other}",
            "decimal",
            OTHER_MARK[decimal],
            names,
        )
    return decimal


def _settle_order(
    columns: Mapping[str, Column], continental: bool, trained: bool | None, receipt: Receipt
) -> bool | None:
    orders, names = _proofs(columns, "date"), _unsettled(columns, "date")
    day_first = _first_known(*orders, trained)
    if not names or (day_first is not None and len(orders) < 2):
        return day_first
    cell = str(columns[names[0]].unsettled)
    day_first = bool(_first_known(day_first, continental or bool(re.match(r"\d+\.", cell))))
    taken, other = ("day", "month") if day_first else ("month", "day")
    receipt.doubt(
        f"In {listed([quoted(name) for name in names])}, dates such as {cell} were read with the {taken} "
        f"first. The {other} could be first.",
        f"Read the {other} first",
        "day_first",
        not day_first,
        names,
    )
    return day_first
