"""A column of text as numbers."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.arrays import Floats
from linreg.reading.cells import as_mask, is_parsed, matches, may_hold, trimmed
from linreg.reading.spelling import (
    ACCOUNTING_ZERO,
    CURRENCY,
    FULL_WIDTH,
    GROUPERS,
    MINUS,
    OTHER_MARK,
    SPACES,
    UNIT,
    digits_pattern,
    looks_like,
    number_pattern,
)

# A mark is surely decimal unless exactly three digits follow it and one to three precede it,
# and surely not if it comes twice.
_PROOF = {
    mark: rf"^[^0-9]*(?:0?|[0-9]{{4,}})[{mark}][0-9]+[^.,]*$"
    rf"|^[^{mark}]*[0-9][{mark}](?:[0-9]{{1,2}}|[0-9]{{4,}})(?:[^0-9.,][^.,]*)?$"
    rf"|[{mark}][0-9]+[eE][-+]?[0-9]|[0-9][{other}{GROUPERS}][0-9]{{3}}[{mark}][0-9]+[^.,]*$"
    rf"|[0-9][{other}][0-9]{{2,3}}[{other}][0-9]{{3}}(?:[^0-9]|$)"
    for mark, other in OTHER_MARK.items()
}
_PROVES = {mark: re.compile(pattern) for mark, pattern in _PROOF.items()}
_EITHER_WAY = r"^[^0-9]*[1-9][0-9]{0,2}[.,][0-9]{3}(?:[^0-9.,][^.,]*)?$"
_BARE = re.compile(r"(-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?)?")
PERCENTS = "percent signs (45% is 45)"
_MULTIPLES = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "bn": 1e9}
_SYMBOL = re.compile(CURRENCY + "|%")
_UNIT_AFTER = re.compile(f"[0-9][{SPACES}]*({UNIT})\\)?$")


@dataclass(frozen=True)
class Numbers:
    values: Floats
    proven: str | None  # The decimal mark, if the column shows it.
    unsettled: str | None  # If it does not, a cell that the other mark would change.
    changes: list[str]


def read_numbers(cells: pa.ChunkedArray, examples: list[str], usual_mark: str) -> Numbers:
    """NaN where a cell is no finite number. `usual_mark` counts only if the column shows none."""
    if is_parsed(cells):
        return Numbers(_finite(_floats(cells)), ".", None, [])
    proven, unsettled = _decimal_mark(cells, examples)
    mark = proven or usual_mark
    changes = ["decimal commas"] if mark == "," and may_hold(cells, ",") else []
    symbol, unit = _affixes(examples)
    try:
        values = _plain(pc.utf8_trim(cells, SPACES + symbol) if symbol and len(symbol) == 1 else cells, mark)
        changes += [_symbol_named(symbol)] if symbol else []
    except pa.ArrowInvalid:
        text, multiples = _without_multiples(trimmed(cells), examples, mark, changes)
        unit = None if multiples is not None else unit
        values = _dressed(text, mark, symbol, unit, changes)
        # A hand-typed column may mix the marks, or hold full-width digits.
        left = np.flatnonzero(np.isnan(values) & as_mask(pc.not_equal(text, "")))
        rest = text.take(left)
        rest = pc.if_else(matches(rest, FULL_WIDTH), pc.utf8_normalize(rest, "NFKC"), rest)
        if may_hold(rest, "0123456789"):
            values[left] = _dressed(rest, mark, symbol, unit, changes)
            other = _dressed(rest, OTHER_MARK[mark], symbol, unit, changes)
            if (mixed := np.isnan(values[left]) & ~np.isnan(other)).any():
                values[left[mixed]] = other[mixed]
                changes.append("both decimal points and decimal commas")
        if (zero := matches(rest, ACCOUNTING_ZERO)).any():
            values[left[zero]] = 0
            changes.append("a dash beside a currency sign as 0")
        if multiples is not None:
            values *= multiples
    values = _finite(values)
    if PERCENTS in changes:
        bare = ~as_mask(pc.match_substring(cells, "%"))
        if are_fractions(values[bare], values[~bare]):
            values[bare] = np.round(100 * values[bare], 12)
            changes.append("fractions among percentages (0.45 is 45%)")
    return Numbers(values, proven, unsettled, list(dict.fromkeys(changes)))


def _finite(values: Floats) -> Floats:
    values[np.isinf(values)] = np.nan
    return values


def are_plain(cells: list[str], point_is_decimal: bool) -> bool:
    """Whether these are bare numbers whose point, if it is not known to be decimal, is shown to be."""
    proofs = (cell for cell in cells if _PROVES["."].search(cell))
    return (
        all(map(_BARE.fullmatch, cells))
        and any(cells)
        and (point_is_decimal or len(list(islice(proofs, 2))) > 1)
    )


def are_fractions(bare: Floats, percents: Floats) -> bool:
    """Whether numbers with no percent sign are shares of 1, as a spreadsheet stores percentages."""
    bare = bare[~np.isnan(bare)]
    return bool((np.abs(bare) <= 1).all() and (bare % 1).any()) and _nearer_times(100, bare, percents)


def _nearer_times(factor: float, some: Floats, others: Floats) -> bool:
    """Whether `some` come nearer in size to `others` when multiplied by `factor`."""
    sizes = [np.abs(values[np.abs(values) > 0]) for values in (some, others)]
    return all(map(len, sizes)) and bool(np.median(sizes[1]) > np.median(sizes[0]) * factor**0.5)


def _decimal_mark(cells: pa.ChunkedArray, examples: list[str]) -> tuple[str | None, str | None]:
    marked = [cell for cell in examples if "." in cell or "," in cell]
    numbers = [cell for cell in marked[:12] if looks_like(cell) in ("number", "measure")]
    votes = {mark: sum(bool(proof.search(cell)) for cell in numbers) for mark, proof in _PROVES.items()}
    if max(votes.values()) < 2 or min(votes.values()):
        if not may_hold(cells, ".,"):
            return None, None
        text = trimmed(cells)
        digits = f"(?:{digits_pattern('.')}|{digits_pattern(',')})"
        text = text.filter(matches(text, number_pattern(digits, CURRENCY, f"(?:{CURRENCY}|{UNIT})")))
        votes = {mark: int(matches(text, proof).sum()) for mark, proof in _PROOF.items()}
        if not any(votes.values()):
            unsettled = text.filter(matches(text, _EITHER_WAY))
            return None, unsettled[0].as_py() if len(unsettled) else None
    return max(votes, key=votes.__getitem__), None


def _plain(cells: pa.ChunkedArray, mark: str) -> Floats:
    """Bare digits, once a sign such as € is trimmed off, need no pattern.

    Raises ArrowInvalid on anything else.
    """
    if mark == ",":
        if may_hold(cells, "."):
            raise pa.ArrowInvalid
        cells = pc.replace_substring(cells, ",", ".")
    return _floats(cells)


def _floats(text: pa.Array | pa.ChunkedArray) -> Floats:
    """Correctly rounded. Chunk by chunk, so that the column is written to memory only once."""
    values, end = np.empty(len(text)), 0
    for chunk in getattr(text, "chunks", [text]):
        start, end = end, end + len(chunk)
        values[start:end] = chunk.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return values


def _without_multiples(
    text: pa.Array, examples: list[str], mark: str, changes: list[str]
) -> tuple[pa.Array, Floats | None]:
    """5k beside 1.2M and 900. One capital letter is a unit, such as kelvins, unless sizes say not."""
    suffixes = {found[1] for cell in examples if (found := _UNIT_AFTER.search(cell))} & _MULTIPLES.keys()
    if len(suffixes) < 2 and not any(_multiplies(suffix, examples, mark) for suffix in suffixes):
        return text, None
    changes.append("k, M and bn as thousands, millions and billions")
    multiples = np.ones(len(text))
    for suffix, size in _MULTIPLES.items():
        multiples[matches(text, f"[0-9][{SPACES}]*{suffix}\\)?$")] = size
    return pc.replace_substring_regex(
        text, f"([0-9])[{SPACES}]*(?:{'|'.join(_MULTIPLES)})(\\)?)$", r"\1\2"
    ), multiples


def _multiplies(suffix: str, examples: list[str], mark: str) -> bool:
    cells = pa.array(examples)
    symbol, _ = _affixes(examples)
    bare, either = (_dressed(cells, mark, symbol, unit, []) for unit in (None, suffix))
    return suffix in ("k", "bn") or _nearer_times(_MULTIPLES[suffix], either[np.isnan(bare)], bare)


def _affixes(examples: list[str]) -> tuple[str | None, str | None]:
    """The column's currency or percent sign, and its unit. Cells with another are not comparable."""
    looks = [(cell, looks_like(cell)) for cell in examples]
    values = [cell for cell, look in looks if look in ("number", "measure")]
    symbols = Counter(found[0] for cell in values if (found := _SYMBOL.search(cell)))
    units = Counter(
        found[1] for cell, look in looks if look == "measure" and (found := _UNIT_AFTER.search(cell))
    )
    symbol = max(symbols, key=symbols.__getitem__, default=None)
    unit = max(units, key=units.__getitem__, default=None)
    return symbol, unit if unit and unit not in "eE" and 2 * units[unit] >= len(values) else None


def _symbol_named(symbol: str) -> str:
    return PERCENTS if symbol == "%" else f"the currency {symbol}"


def _dressed(text: pa.Array, mark: str, symbol: str | None, unit: str | None, changes: list[str]) -> Floats:
    """Numbers with signs, symbols and separators. What had to be undone is added to `changes`."""
    before = re.escape(symbol) if symbol else "[$€£¥]"
    after = f"(?:{before}|{re.escape(unit)})" if unit else before if symbol else "[$€£¥%]"
    valid = matches(text, number_pattern(digits_pattern(mark), before, after))
    text = text if valid.all() else text.filter(valid)
    negative = (
        matches(text, f"^[^0-9]*[{MINUS}(]|[0-9]-(?:[^0-9]|$)") if may_hold(text, MINUS + "(") else False
    )
    if may_hold(text, "("):
        changes.append("negatives in brackets")
    if unit:
        changes.append(f"the unit {unit}")
        text = pc.replace_substring_regex(text, f"([0-9.,][-){SPACES}]*){re.escape(unit)}.*$", r"\1")
    for sign in [symbol] if symbol else "$€£¥%":
        if may_hold(text, sign):
            changes.append(_symbol_named(sign))
            text = pc.replace_substring(text, sign, "") if len(sign) > 1 else text
    text = pc.utf8_trim(text, f"{MINUS}+(){SPACES}$€£¥%{symbol if symbol and len(symbol) == 1 else ''}")
    for grouper in OTHER_MARK[mark] + GROUPERS:
        if may_hold(text, grouper):
            changes.append("thousands separators")
            text = pc.replace_substring(text, grouper, "")
    sizes = _floats(pc.replace_substring(text, ",", ".") if mark == "," else text)
    values = np.full(len(valid), np.nan)
    values[valid] = np.where(negative, -sizes, sizes)
    return values
