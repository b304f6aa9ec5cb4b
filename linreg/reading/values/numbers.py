"""A column of text as numbers."""

import re
from collections import Counter
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.arrays import Floats
from linreg.reading.cells import as_mask, is_parsed, matches, may_hold, trimmed
from linreg.reading.overrides import Overrides
from linreg.reading.receipt import quoted
from linreg.reading.spelling import (
    ACCOUNTING_ZERO,
    CURRENCY,
    FOOTNOTE,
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
from linreg.reading.values.evidence import Evidence, Findings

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
_EITHER_WAY = r"^[^0-9]*[1-9][0-9]{0,2}[.,][0-9]{3}(?:[eE][^-+0-9][^.,]*|[^0-9.,eE][^.,]*)?$"
_BARE = re.compile(r"(-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?)?")
_MULTIPLES = {"k": 1e3, "thousand": 1e3, "mn": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9}
_MULTIPLES_OR_UNITS = {"K": 1e3, "M": 1e6, "B": 1e9}
_SUFFIX = f"[0-9][{SPACES}]*(?P<suffix>{'|'.join(_MULTIPLES | _MULTIPLES_OR_UNITS)})\\)?$"
_CELLS_WEIGHED = 20_000
_SYMBOL = re.compile(CURRENCY + "|%")
_UNIT_AFTER = re.compile(f"[0-9][{SPACES}]*({UNIT})\\)?$")


def read_numbers(
    cells: pa.ChunkedArray, examples: list[str], mark: str | None, chosen: Overrides, found: Findings
) -> Floats:
    """NaN where a cell is no finite number. With no `mark`, the one that more cells show is taken."""
    if is_parsed(cells):
        values = _finite(_floats(cells))
        found.evidence.shown["."] = int(np.count_nonzero(values[:1_000] % 1 > 0))
        return values
    evidence = found.evidence = _decimal_evidence(cells, examples)
    mark = mark or max(".,", key=evidence.shown.__getitem__)
    evidence.taken = mark if evidence.open or evidence.shown.total() else None
    if mark == "," and may_hold(cells, ","):
        found.change("decimal commas")
    symbol, unit = _affixes(examples)
    if gaps := [cell for cell in {*examples} if looks_like(cell) == "gap"]:
        cells = pc.if_else(pc.is_in(cells, pa.array(gaps)), None, cells)  # Which may leave only digits.
    try:
        values = _plain(pc.utf8_trim(cells, SPACES + symbol) if symbol and len(symbol) == 1 else cells, mark)
    except pa.ArrowInvalid:
        text = _without_footnotes(trimmed(cells), found)
        has_other_unit = not symbol and unit not in (None, *_MULTIPLES, *_MULTIPLES_OR_UNITS)
        scaled = None if has_other_unit else _with_multiples(text, mark, symbol, chosen.multiples, found)
        values = _written_out(text, mark, symbol, unit, found) if scaled is None else scaled
    if symbol and not found.unit:
        _note_symbol(symbol, found)
    if found.unit == "%":
        _scale_fractions(cells, values, chosen.fractions, found)
    return _finite(values)


def are_plain(cells: list[str], point_is_decimal: bool) -> bool:
    """Whether these are bare numbers whose point, if it is not known to be decimal, is shown to be.

    Whole numbers of one length are not: elsewhere in the column, they may have the leading zeros of codes.
    """
    proofs = (cell for cell in cells if _PROVES["."].search(cell))
    lengths = {len(cell) if cell.isdigit() else 0 for cell in cells if cell}
    return (
        all(map(_BARE.fullmatch, cells))
        and any(cells)
        and (len(lengths) > 1 or max(lengths) < 3)
        and (point_is_decimal or len(list(islice(proofs, 2))) > 1)
    )


def are_fractions(bare: Floats, percents: Floats) -> bool:
    """Whether numbers with no percent sign are shares of 1, as a spreadsheet stores percentages."""
    bare = bare[~np.isnan(bare)]
    return bool((np.abs(bare) <= 1).all() and (bare % 1).any()) and _nearer_times(100, bare, percents)


def _scale_fractions(cells: pa.ChunkedArray, values: Floats, wanted: bool | None, found: Findings) -> None:
    """In a column of percentages, make 0.45 into 45."""
    bare = ~as_mask(pc.match_substring(cells, "%"))
    shares = bare & (np.abs(values) <= 1)
    if wanted is None and (values[shares] % 1).any() and _nearer_times(100, values[shares], values[~bare]):
        wanted = are_fractions(values[bare], values[~bare]) and int(np.count_nonzero(~bare)) > 1
        share = values[shares][(values[shares] % 1 > 0).argmax()]
        taken, other = (f"{size * share:g}%" for size in ((100, 1) if wanted else (1, 100)))
        text = f"{share:g} stands among percentages and was read as {taken}. It could be {other}."
        found.ask(text, f"Read it as {other}", "fractions", not wanted)
    if wanted and shares.any():
        values[shares] = np.round(100 * values[shares], 12)
        found.change("fractions among percentages (0.45 is 45%)")


def _without_footnotes(text: pa.Array, found: Findings) -> pa.Array:
    if not (may_hold(text, "*#†‡§[(") and matches(text, footnoted := f"([0-9%)]) ?{FOOTNOTE}$").any()):
        return text
    found.change("figures without their footnote marks")
    return pc.replace_substring_regex(text, footnoted, r"\1")


def _written_out(text: pa.Array, mark: str, symbol: str | None, unit: str | None, found: Findings) -> Floats:
    values = _dressed(text, mark, symbol, unit, found)
    # A hand-typed column may mix the marks, or hold full-width digits.
    left = np.flatnonzero(np.isnan(values) & as_mask(pc.not_equal(text, "")))
    rest = text.take(left)
    rest = pc.if_else(matches(rest, FULL_WIDTH), pc.utf8_normalize(rest, "NFKC"), rest)
    if may_hold(rest, "0123456789"):
        values[left] = _dressed(rest, mark, symbol, unit, found)
        other = _dressed(rest, OTHER_MARK[mark], symbol, unit, found)
        if (mixed := np.isnan(values[left]) & ~np.isnan(other)).any():
            values[left[mixed]] = other[mixed]
            found.contrary = np.zeros(len(values), bool)
            found.contrary[left[mixed]] = True
    if (zero := matches(rest, ACCOUNTING_ZERO)).any():
        values[left[zero]] = 0
        found.change("a dash beside a currency sign as 0")
    return values


def _finite(values: Floats) -> Floats:
    values[np.isinf(values)] = np.nan
    return values


def _nearer_times(factor: float, some: Floats, others: Floats) -> bool:
    """Whether `some` come nearer in size to `others` when multiplied by `factor`."""
    sizes = [np.abs(values[np.abs(values) > 0]) for values in (some, others)]
    return all(map(len, sizes)) and bool(np.median(sizes[1]) > np.median(sizes[0]) * factor**0.5)


def _decimal_evidence(cells: pa.ChunkedArray, examples: list[str]) -> Evidence:
    marked = [cell for cell in examples if "." in cell or "," in cell]
    numbers = [cell for cell in marked[:12] if looks_like(cell) in ("number", "measure")]
    points, commas = (sum(bool(_PROVES[mark].search(cell)) for cell in numbers) for mark in ".,")
    # The examples can be proof enough, which saves a search of every cell.
    if points > 1 and not may_hold(cells, ","):
        return Evidence(Counter({".": points * len(cells) // len(examples)}))
    if commas > 7 and not points:
        return Evidence(Counter({",": commas * len(cells) // len(examples)}))
    if not may_hold(cells, ".,"):
        return Evidence()
    step = len(cells) // _CELLS_WEIGHED if len(marked) > 10 else 0  # A rare mark needs every cell.
    text = trimmed(cells.filter(np.arange(len(cells)) % step == 0) if step else cells)
    digits = f"(?:{digits_pattern('.')}|{digits_pattern(',')})"
    after = f"(?:{CURRENCY}|{UNIT}|{FOOTNOTE})"
    text = text.filter(matches(text, number_pattern(digits, CURRENCY, after)))
    shown = Counter({mark: int(matches(text, proof).sum()) for mark, proof in _PROOF.items()})
    either = text.filter(matches(text, _EITHER_WAY))
    with_comma = as_mask(pc.match_substring(either, ","))
    either = either.filter(with_comma == (2 * with_comma.sum() > len(either)))
    return Evidence(shown, len(either), either[0].as_py() if len(either) else "")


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
    """Correctly rounded, and free to change."""
    # Joined by NumPy: Arrow would take the memory from a pool that the app cannot make it give back.
    parts = text.chunks if isinstance(text, pa.ChunkedArray) else [text]
    return np.concatenate([[], *(part.cast(pa.float64()).to_numpy(zero_copy_only=False) for part in parts)])


def _with_multiples(
    text: pa.Array, mark: str, symbol: str | None, wanted: bool | None, found: Findings
) -> Floats | None:
    """5k beside 1.2M and 900. None if there is no such suffix, or it is a unit, as K is for kelvins."""
    if wanted is False or not may_hold(text, "kKmMbBt"):
        return None
    text = pc.replace_substring_regex(text, "^([^0-9]*[$£€].*[0-9])m", r"\1mn") if symbol else text
    if not (suffixed := matches(text, _SUFFIX)).any():
        return None
    suffixes = np.array(pc.extract_regex(text.filter(suffixed), _SUFFIX).field("suffix"))
    counts = Counter(suffixes)
    [(suffix, count)], sizes = counts.most_common(1), _MULTIPLES | _MULTIPLES_OR_UNITS
    figures = pc.replace_substring_regex(text, f"([0-9])[{SPACES}]*(?:{'|'.join(sizes)})(\\)?)$", r"\1\2")
    values = _written_out(figures, mark, symbol, None, Findings())
    bare, small = np.abs(values[~suffixed]), np.abs(values[suffixed & ~np.isnan(values)])
    if not len(small):
        return None
    if wanted is None:
        # It is no unit beside another suffix, a currency, or bare numbers that are far larger.
        far = sizes[suffix] ** 0.5
        proofs = len(suffixes) - count * (suffix not in _MULTIPLES) + np.sum(bare > far * small.max())
        proofs += np.sum(matches(text, CURRENCY)) if symbol else 0
        wanted = bool(proofs)
        is_unit = 2 * count > len(text) and not (bare > far * small.min() * (suffix == "K")).any()
        if proofs < 2 and (wanted or not is_unit):
            example = quoted(text.filter(suffixed)[int(np.argmax(suffixes == suffix))].as_py())
            taken, other = (f"{sizes[suffix]:,.0f}", "a unit")[:: 1 if wanted else -1]
            question = f"the {suffix} of {example} was read as {taken}. It could be {other}."
            found.ask(question, f"Read {suffix} as {other}", "multiples", not wanted)
    if not wanted:
        return None
    found.change("k, M and bn as thousands, millions and billions")
    values = _written_out(figures, mark, symbol, None, found)
    values[suffixed] *= [sizes[each] for each in suffixes]
    return values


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


def _with_plural(unit: str) -> str:
    """A pattern for both "1 week" and "2 weeks"."""
    return re.escape(unit.removesuffix("s")) + "s?" if len(unit.removesuffix("s")) > 2 else re.escape(unit)


def _note_symbol(symbol: str, found: Findings) -> None:
    found.unit = symbol
    found.change("percent signs (45% is 45)" if symbol == "%" else f"the currency {symbol}")


def _dressed(text: pa.Array, mark: str, symbol: str | None, unit: str | None, found: Findings) -> Floats:
    """Numbers with signs, symbols and separators."""
    before = re.escape(symbol) if symbol else "[$€£¥]"
    after = f"(?:{before}|{_with_plural(unit)})" if unit else before if symbol else "[$€£¥%]"
    valid = matches(text, number_pattern(digits_pattern(mark), before, after))
    if not valid.any():
        return np.full(len(valid), np.nan)
    text = text if valid.all() else text.filter(valid)
    negative = (
        matches(text, f"^[^0-9]*[{MINUS}(]|[0-9]-(?:[^0-9]|$)") if may_hold(text, MINUS + "(") else False
    )
    if may_hold(text, "("):
        found.change("negatives in brackets")
    if unit:
        found.unit = unit
        found.change(f"the unit {unit}")
        text = pc.replace_substring_regex(text, f"([0-9.,][-){SPACES}]*){_with_plural(unit)}.*$", r"\1")
    for sign in [symbol] if symbol else "$€£¥%":
        if may_hold(text, sign):
            _note_symbol(sign, found)
            text = pc.replace_substring(text, sign, "") if len(sign) > 1 else text
    text = pc.utf8_trim(text, f"{MINUS}+(){SPACES}$€£¥%{symbol if symbol and len(symbol) == 1 else ''}")
    for grouper in OTHER_MARK[mark] + GROUPERS:
        if may_hold(text, grouper):
            found.change("thousands separators")
            text = pc.replace_substring(text, grouper, "")
    sizes = _floats(pc.replace_substring(text, ",", ".") if mark == "," else text)
    values = np.full(len(valid), np.nan)
    values[valid] = np.where(negative, -sizes, sizes)
    return values
