"""Numbers and lists as people read them."""

import math
from collections.abc import Iterable

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3, *, grouped: bool = True) -> str:
    """`value` to `digits` significant digits, keeping every digit before the point."""
    if value == 0:
        return "0"
    magnitude = math.floor(math.log10(abs(value)))
    if not -4 <= magnitude < 9:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{_trimmed(mantissa)}e{int(exponent)}"
    separator = "," if grouped and magnitude >= 4 else ""
    return _trimmed(f"{value:{separator}.{max(0, digits - 1 - magnitude)}f}")


def _trimmed(decimal: str) -> str:
    return decimal.rstrip("0").rstrip(".") if "." in decimal else decimal


def rounded(value: float, digits: int) -> float:
    """`value` to `digits` significant digits."""
    return float(f"{value:.{digits}g}")


def round_within(value: float, spread: float, digits: int = 3) -> float:
    """`value` rounded to the precision that shows `spread` to `digits` digits."""
    return round(value, digits - 1 - math.floor(math.log10(spread))) if spread > 0 else value


def percent(share: float, digits: int = 2) -> str:
    """A share as a percentage, which is 100% only when the share is whole."""
    while digits < 6 and share < 1 and rounded(share, digits) == 1:
        digits += 1
    return f"{number(100 * share, digits)}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def listed(names: Iterable[object], most: int = 6, joiner: str = "and") -> str:
    words = [str(name) for name in names]
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def shifted(label: str, origin: float) -> str:
    """(x − 5), or just x for an origin of zero."""
    return (
        f"({label} {'−' if origin > 0 else '+'} {number(abs(origin), 15, grouped=False)})"
        if origin
        else label
    )


def as_sure_as(values: Iterable[float], doubt: float, fewest: int = 0) -> list[str]:
    """Numbers with the digits that show `doubt` to two figures, and at least the `fewest` of their own."""

    def text(value: float) -> str:
        if not 1e-13 * abs(value) < doubt < math.inf:
            return number(value, 6)
        return number(
            round_within(value, min(doubt, abs(value) * 10.0 ** (2 - fewest)) if fewest else doubt, 2) + 0.0,
            15,
        )

    return [text(float(value)) for value in values]


def shortened(text: str, most: int) -> str:
    """At most this many characters, cut between words unless that loses half of them."""
    if len(text) <= most:
        return text
    end = text.rfind(" ", most // 2, most)
    return text[: end if end > 0 else most - 1] + "…"


def round_step(rough: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on that is at least `rough`."""
    return next(s for lead in (1, 2, 5, 10) if (s := lead * 10.0 ** math.floor(math.log10(rough))) >= rough)


def spoken(value: float, digits: int = 3) -> str:
    """Rounded, and written as in a newspaper: 2.8 million, and never 2.8e6."""
    value = rounded(value, digits)
    size = abs(value)
    if size and not 1e-7 <= size < 1e15:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{_trimmed(mantissa)} × 10{str(int(exponent)).translate(_RAISED)}"
    if 0 < size < 1e-4:
        return _trimmed(f"{value:.{digits - 1 - math.floor(math.log10(size))}f}")
    for unit, name in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if size >= unit:
            return f"{number(value / unit, 4)} {name}" if rounded(value, 4) == value else f"{value:,.15g}"
    return number(value, digits)
