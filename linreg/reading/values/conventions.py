"""How to read 1,234 and 01/02/2024, which mean one thing here and another there.

Only such cells depend on the rest of the file. 4,5 and 13/02/2024 are always read the one way they can be.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from linreg.reading.receipt import Receipt, quoted, quoted_names
from linreg.reading.spelling import OTHER_MARK
from linreg.reading.values.evidence import Evidence


def commonest(columns: Mapping[str, Evidence]) -> Any:
    """The convention of most cells, if any cell has one."""
    cells = _pooled(columns)
    for evidence in columns.values():
        cells[evidence.taken] += evidence.open
    return next((choice for choice, _ in (+cells).most_common()), None)


def settle_marks(
    columns: Mapping[str, Evidence], separator: str | None, trained: str | None, receipt: Receipt
) -> dict[str, str]:
    """The decimal mark of each column that needs one and was given none."""
    marks, unsure = {}, defaultdict(list)
    for name, own in _undecided(columns, "decimal", receipt).items():
        sign = "," if "," in own.example else "."
        usual = trained or (sign if separator == ";" else ".")
        needed = 1 if own.open == 1 else max(2, own.open / 20)
        is_english = sign == "." or own.example.lstrip("-(")[:1] in "$£"
        is_plain = bool(trained) or (is_english and separator in (",", None))
        mark, sure = _verdict(own.shown, usual, OTHER_MARK[usual], needed, 2)
        if not sure and mark == usual:
            mark, sure = _verdict(_pooled(columns), usual, OTHER_MARK[usual], needed, 0 if is_plain else 1)
            # 1.234 never becomes a thousand and more on the word of other columns alone.
            sure &= not (sign == "." and mark == "," and trained != ",")
        marks[name] = mark
        if not sure:
            unsure[sign, mark].append(name)
    for (sign, mark), names in unsure.items():
        word = "comma" if sign == "," else "point"
        taken, other = ("a decimal mark", "a thousands separator")[:: 1 if sign == mark else -1]
        receipt.doubt(
            f"In {quoted_names(names)}, the {word} of {quoted(columns[names[0]].example)} was read as "
            f"{taken}. It could be {other}.",
            f"Read the {word} as {other}",
            "decimal",
            _only_for(names, OTHER_MARK[mark], columns),
            names,
        )
    return marks


def settle_orders(
    columns: Mapping[str, Evidence], continental: bool, trained: bool | None, receipt: Receipt
) -> dict[str, bool]:
    """Whether the day comes first, in each column that needs to know and was not told."""
    orders, unsure = {}, defaultdict(list)
    for name, own in _undecided(columns, "day_first", receipt).items():
        custom = continental or bool(re.match(r"\d+\.", own.example))
        usual, enough = custom if trained is None else trained, max(2, own.open / 10)
        # Neither order changes less than the other, so the slightest lead decides, with a doubt.
        for shown in (own.shown, _pooled(columns)):
            lead = shown[True] - shown[False]
            orders[name] = lead > 0 if lead else usual
            if abs(lead) >= enough and shown[orders[name]] >= 4 * shown[not orders[name]]:
                break
        else:
            if trained is None or shown[not trained]:
                unsure[orders[name]].append(name)
    for day_first, names in unsure.items():
        taken, other = ("day", "month") if day_first else ("month", "day")
        receipt.doubt(
            f"In {quoted_names(names)}, dates such as {columns[names[0]].example} were read with the {taken} "
            f"first. The {other} could be first.",
            f"Read the {other} first",
            "day_first",
            _only_for(names, not day_first, columns),
            names,
        )
    return orders


def _verdict(shown: Counter[Any], usual: str, other: str, needed: float, support: int) -> tuple[str, bool]:
    """The mark, and whether it is sure. It takes a lead of `needed` cells to leave the usual one."""
    lead = shown[other] - shown[usual]
    if lead >= needed:
        return other, lead > needed and shown[other] >= 4 * shown[usual]
    return usual, -lead >= support and shown[usual] >= 4 * shown[other]


def _undecided(columns: Mapping[str, Evidence], option: str, receipt: Receipt) -> dict[str, Evidence]:
    return {
        name: own
        for name, own in columns.items()
        if own.open and receipt.chosen.for_column(option, name) is None
    }


def _pooled(columns: Mapping[str, Evidence]) -> Counter[Any]:
    return sum((evidence.shown for evidence in columns.values()), Counter())


def _only_for(names: list[str], value: Any, columns: Mapping[str, Evidence]) -> Any:
    """An override for these columns, in its short form if that could change no other."""
    harmless = all(name in names or own.taken in (None, value) for name, own in columns.items())
    return value if harmless else dict.fromkeys(names, value)
