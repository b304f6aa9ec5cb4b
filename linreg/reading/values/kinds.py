"""Whether a column that can be read as numbers or dates really holds them."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.arrays import AnyArray, Floats
from linreg.reading.cells import Mask, cell_text, is_parsed, matches, sample, trimmed
from linreg.reading.receipt import quoted
from linreg.reading.spelling import LABEL_GAP, VALUE_GAP, looks_like
from linreg.reading.values.dates import NEVER, dates_from_numbers
from linreg.reading.values.durations import mix_units
from linreg.reading.values.evidence import Findings

FEW_LEVELS = 12
_BAND = r"^(?:[<>≤≥]=? ?[0-9]+|[0-9]+ ?\+|[0-9]+ ?(?:-|–|to) ?[0-9]+|[0-9]+ (?:or|and) [a-z]+)$"
# A flat, a seat or a grade. The letters left out are common units, as in 5V and 20C.
_SHORT_LABEL = re.compile(r"[0-9]{1,2}[ABDEGHIKMO-UXYZ]|[0-9][-+]")
_AMOUNT = re.compile(r".*([.,$€£¥(]|[0-9]{3}|[0-9](k|bn))")
_PART_OF_A_DATE = re.compile(
    r"(?i)(^|[\W_])(year|yr|yy|month|mon|mo|mm?|week|wk|day|dd?|doy|hour|hr|hh?|min|minute|sec|second|ss"
    r"|quarter|period|monat|tag|mois|jour|mes|dia)s?($|[\W_])"
)
# Numbers are dates only under such a name and within such a range: days since 1900, 20240131 and 202401.
_DAY_NAME, _MONTH_NAME = "date|datum|fecha", "(year)?month|monat|period|yyyymm"
_NUMBERED_DATES = (
    (_DAY_NAME, 20_000, 60_000),
    (_DAY_NAME, 1.8e7, 2.2e7),
    (f"{_DAY_NAME}|{_MONTH_NAME}", 1.9e5, 2.1e5),
)
_RECENT_DAYS = 40_000, 49_000
# "Sales to date" and "visits per month" are amounts.
_AMOUNT_BY_DATE = re.compile(
    r"(?i)\b(to|per|by|of|on|at|for|since|until|this|that|last|each|a|bis|pro|la)\W+\w+$"
)


def likely_kind(cells: pa.ChunkedArray, examples: list[str]) -> str:
    """Going by the examples: "number", "duration", "date" or "category"."""
    looks = Counter(map(looks_like, examples))
    if 2 * looks["gap"] > len(examples):  # Too little to go by: look among the other cells.
        text = trimmed(cells)
        examples = sample(pa.chunked_array([text.filter(~matches(text, f"(?i)^(?:{VALUE_GAP})$"))]))
        if not examples and not matches(text, f"^(?:{LABEL_GAP})$").all():
            return "category"  # Such as * and **.
        looks = Counter(map(looks_like, examples))
    are_times = 4 * looks["duration"] > looks["measure"] or (looks["measure"] and mix_units(examples))
    looks["duration" if are_times else "number"] += looks["measure"]
    kind = max(("number", "duration", "date"), key=looks.__getitem__)
    return "category" if looks["word"] > 2 * looks[kind] else kind


def are_labels(name: str, cells: pa.ChunkedArray, examples: list[str], found: Findings) -> bool:
    """Whether cells that would pass for numbers are codes such as 007, or labels such as 4B and 5-."""
    if is_parsed(cells):
        return False
    if not (verdict := _as_codes(name, cells, examples) or _as_short_labels(examples)):
        return False
    example, labels, sure = verdict
    if labels:
        found.change(f"cells such as {quoted(example)} as labels")
    if not sure:
        text = f"{quoted(example)} was read as a {'label' if labels else 'number'}."
        _offer(name, text, "number" if labels else "category", found)
    return labels


def _as_codes(name: str, cells: pa.ChunkedArray, examples: list[str]) -> tuple[str, bool, bool] | None:
    digits = [cell for cell in examples if cell.isdigit()]
    if 2 * len(digits) <= len(examples) or max(map(len, digits)) < 2:
        return None
    zeros = cells.filter(pc.starts_with(pc.ascii_ltrim(cells, " "), "0"))
    padded = zeros.filter(matches(zeros, "^ *0+[1-9][0-9]* *$"))
    if not len(padded) or _PART_OF_A_DATE.search(name):
        return None
    length, alike = Counter(map(len, digits)).most_common(1)[0]
    example = cell_text(padded, 0).strip()
    one_length, common = alike >= 0.9 * len(digits) and len(example) == length, 5 * len(padded) >= len(cells)
    labels = one_length if len(padded) == 1 else one_length or common
    return example, labels, labels and len(padded) > 1 and len(example) > 2


def _as_short_labels(examples: list[str]) -> tuple[str, bool, bool] | None:
    short = [cell for cell in examples if _SHORT_LABEL.fullmatch(cell)]
    if len(short) < 2:
        return None
    endings, amounts = {cell[-1] for cell in short}, sum(bool(_AMOUNT.match(cell)) for cell in examples)
    if len(endings) > 1 and not endings <= set("KMB"):  # Nothing makes numbers of 1A and 2B, or of 4+ and 4-.
        return (short[0], True, True) if 5 * len(short) >= len(examples) else None
    return short[0], not amounts, amounts > 1 or endings == {"+"}


def keeps_its_kind(
    name: str, kind: str, cells: pa.ChunkedArray, values: AnyArray, strays: Mask, found: Findings
) -> bool:
    """A few odd cells, or one remark such as <LOD among varied figures, are gaps. More make it labels."""
    if not (count := int(np.count_nonzero(strays))):
        return True
    known, odd = values[~np.isnan(values)], trimmed(cells.filter(strays))
    levels, remarks = len(np.unique(known[:10_000])), pc.count_distinct(odd).as_py()
    is_scale = kind == "number" and levels <= FEW_LEVELS and not (known % 1).any()
    bands = int(matches(odd, _BAND).sum()) if is_scale else 0

    def keeps(count: int, known: int) -> bool:
        if count <= 2 or 4 * count < known:
            return known > count or known == count == 1
        return remarks <= 2 and (levels > 10 or levels > max(4, count, 0.8 * known))

    # A word that a tenth of the rows give on a short scale is one of its levels, as K is among grades.
    is_level = is_scale and count > 2 and 10 * count > len(known)
    kept = keeps(count, len(known)) and not bands and not is_level
    near_the_line = any(keeps(count + step, len(known) - step) != kept for step in (-1, 1))
    # With a unit on one cell more, it could be the whole column's.
    near_the_line |= not kept and 0 < len(known) - count <= 2 and looks_like(odd[0].as_py()) == "measure"
    example = quoted(cell_text(cells, int(strays.argmax())))
    if bands == 1 or (not bands and len(known) and (near_the_line or (kept and is_scale and count > 1))):
        fate = "it and its like were read as missing" if kept else "the column was read as labels"
        _offer(name, f"{example} is not a {kind}, so {fate}.", "category" if kept else kind, found)
    if not kept:
        found.change(f"{kind}s as labels (some cells are like {example})")
    return kept


def are_dates(name: str, numbers: Floats, found: Findings) -> bool:
    spans = [span for words, *span in _NUMBERED_DATES if re.search(rf"(?i)(^|[\W_])({words})$", name)]
    if not spans or not len(known := numbers[np.abs(numbers) > 0]):
        return False
    in_range = np.any([(known > low) & (known < high) for low, high in spans], axis=0)
    fit = (in_range | (known == NEVER)) & ~np.isnat(dates_from_numbers(known))
    # Nearly any amount of the right size is a count of days, but few spell a year, a month and a day.
    are_round = len(known) > 1 and not (known % 50).any()
    if known.max() < 1e5 and (are_round or _AMOUNT_BY_DATE.search(name.replace("_", " "))):
        if not are_round and _RECENT_DAYS[0] < known.min() <= known.max() < _RECENT_DAYS[1]:
            _offer(
                name,
                f"{known[0]:.15g} was read as a number. It could be a spreadsheet's date.",
                "date",
                found,
            )
        return False
    if 0.5 < fit.mean() < 1:
        text = f"most numbers could be dates, but not {known[~fit][0]:.15g}, so all were read as numbers."
        _offer(name, text, "date", found)
    return bool(fit.all())


def _offer(name: str, text: str, kind: str, found: Findings) -> None:
    found.ask(text, f"Read the column as {'label' if kind == 'category' else kind}s", "types", {name: kind})
