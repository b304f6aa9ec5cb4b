"""How numbers, dates and gaps are written. The public patterns suit both Python's `re` and Arrow's RE2."""

import re
import unicodedata

from linreg.reading.months import is_english_month, is_month

SPACES = " \u00a0\u202f\u2009"
PADDING = SPACES + "\t\r\n\x00\x1a\u200b\ufeff\u3000"
MINUS = "-−–"
GROUPERS = SPACES + "'’"
FULL_WIDTH = "[０-９]"
FOOTNOTE = r"(?:[*#†‡§]+|\[[0-9a-z]{1,2}\]|\([a-z]\))"
OTHER_MARK = {".": ",", ",": "."}
COMMENT = re.compile(r"(#+|//|%)\s(?!of )|##|#-")

_MARKS = r"n/a|n\.a\.?|#n/a|#nv|<na>|\(?null\)?|\\n|missing|\(blank\)|#{2,}|#[a-z/0]+[!?]"
# "Nan", "None" and "**" are fine labels, so they are gaps only among numbers and dates.
LABEL_GAP = rf"[-–—?.…_:]*|NA|na|NaN|nan|NaT|(?i:{_MARKS})"
VALUE_GAP = (
    rf"[-–—?.…*_:]*|(?-i:NA|na)|[-+]?nan|nat|{_MARKS}|none|nil|n/?d|n\.d\.?|unknown"
    r"|[-+−]?(?:inf|infinity|∞)|0{8}|00?(?:00)?[-/.]00?[-/.]00(?:00)?(?: 00:00(?::00)?)?"
)

CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪₫฿₱₦]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|Rs\.?|kr\.?)"
ACCOUNTING_ZERO = f"^(?:{CURRENCY}[{SPACES}]*-|-[{SPACES}]*{CURRENCY})$"
UNIT = r"(?:[%‰円元원]|[A-Za-zа-яµμ°ºΩ℃℉][A-Za-zÀ-žа-яµμ°/·²³]{0,11}(?:\^?[23]|\.)?)"


def digits_pattern(mark: str) -> str:
    """An unsigned number with this decimal mark, and its thousands grouped or not."""
    group = f"[{OTHER_MARK[mark]}{GROUPERS}]"
    lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if mark == "." else ""
    grouped = f"(?:[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+{lakhs})(?:[{mark}][0-9]*)?"
    return f"(?:{grouped}|(?:[0-9]+(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?)"


def number_pattern(digits: str, currency: str, unit: str) -> str:
    """The digits with a sign or accounting brackets, a currency before them and a unit after."""
    gap = f"[{SPACES}]*"
    before, after = f"(?:{currency}{gap})?", f"(?:{gap}{unit})?"
    signed = f"[{MINUS}+]{gap}{before}{digits}|{before}(?:[{MINUS}+]?{digits}|{digits}-)"
    return f"^(?:(?:{signed}){after}|{before}\\({gap}{before}{digits}{after}{gap}\\){after})$"


_LETTER = "[a-zß-ɏͰ-ԯ\u0307]"
_MONTH = f"(?:d’|de )?(?P<word>{_LETTER}{{2,14}})\\.?"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?P<year>[12][0-9]{3})"
_FULL_YEAR = r"(?P<year>[1-4][0-9]{3}|9999|000[01])"  # With those of the dates that mean "none" and "never".
_ANY_YEAR = r"(?P<year>[1-4][0-9]{3}|9999|000[01]|[0-9]{2})"
_WEEKDAY = f"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |{_LETTER}+\\.?, )?"
_TIME = (
    r"(?:[t ,]+(?P<hour>[0-9]{1,2})[:.](?P<minute>[0-9]{2})(?:[:.](?P<second>[0-9]{2}(?:\.[0-9]+)?))?"
    r" ?(?P<half>am|pm)? ?(?:z|utc|gmt)?(?:(?P<zone>[-+][0-9]{2}):?(?P<zone_minute>[0-9]{2})?)?)?"
)
# For lower-case text. Where there is an `either`, it and `day` are in an order yet to be settled.
DATE_SHAPES = [
    f"^{_WEEKDAY}{shape}(?:\\.|[{SPACES}][гр]\\.)?$"
    for shape in (
        _FULL_YEAR + r"[-/.年년] ?(?P<month>[0-9]{1,2})[-/.月월] ?(?P<day>[0-9]{1,2})[.日일]?" + _TIME,
        r"(?P<day>[0-9]{1,2})[-/.] ?(?P<either>[0-9]{1,2})[-/.] ?" + _ANY_YEAR + _TIME,
        f"{_DAY}[-/ ]?{_MONTH}[-/, ]*(?:del? )?{_ANY_YEAR}{_TIME}",
        f"{_MONTH}[-/ ]{_DAY}[-/, ]+{_ANY_YEAR}{_TIME}",
        f"{_YEAR}\\.?[-/ ]{_MONTH}(?:[-/ ]{_DAY}{_TIME})?",
        f"{_MONTH}[-/, ]*(?:de )?{_YEAR}",
        _MONTH + "-(?P<year>[0-9]{2})",
        _YEAR + "[-/m年](?P<month>0?[1-9]|1[0-2])月?",
        "(?P<month>0?[1-9]|1[0-2])[-/]" + _YEAR,
        _YEAR + "[- ]?q(?P<quarter>[1-4])",
        "q(?P<quarter>[1-4])[- ]" + _YEAR,
    )
]
_SECONDS = r"(?P<seconds>[0-5][0-9](?:\.[0-9]+)?)"
_DAYS = "(?:(?P<days>[0-9]+) ?d(?:ays?)?,? ?)?"
DURATION_SHAPES = (
    f"^-?{_DAYS}(?P<hours>[0-9]+):(?P<minutes>[0-5][0-9]):{_SECONDS}$",
    f"^-?(?P<minutes>[0-9]+):{_SECONDS}$",
    f"^-?(?:pt?)?{_DAYS}t?(?:(?P<hours>[0-9]+) ?h(?:rs?|ours?)? ?)?"
    "(?:(?P<minutes>[0-9]+) ?m(?:ins?|inutes?)? ?)?"
    r"(?:(?P<seconds>[0-9]+(?:\.[0-9]+)?) ?s(?:ecs?|econds?)?)?$",
)

GAP = re.compile(VALUE_GAP, re.IGNORECASE)
_FULL_WIDTH = re.compile(FULL_WIDTH)
_DIGIT = re.compile(r"\d")
_PLAIN = re.compile(r"[-+]?[0-9]*[.,]?[0-9]+")
_DIGITS = f"(?:{digits_pattern('.')}|{digits_pattern(',')})"
_AMOUNT = re.compile(
    number_pattern(_DIGITS, CURRENCY, f"(?:{CURRENCY}|%)?(?: ?{FOOTNOTE})?") + f"|{ACCOUNTING_ZERO}"
)
_MEASURE = re.compile(
    number_pattern(_DIGITS, CURRENCY, f"(?<![.,])(?<![.,] )(?!(?i:st|nd|rd|th|am|pm)$){UNIT}")
)
_DATE = re.compile(
    "|".join(re.sub(r"\?P<\w+>", "?:", shape.replace("?P<word>", "")) for shape in DATE_SHAPES)
)
_DURATION = re.compile("|".join(re.sub(r"\?P<\w+>", "?:", shape) for shape in DURATION_SHAPES))
VALUES = ("number", "measure", "duration", "date")


def looks_like(cell: str) -> str:
    """What one trimmed cell seems to be: "gap", "word" or one of VALUES. A "measure" has a unit."""
    if _PLAIN.fullmatch(cell):
        return "number"
    if GAP.fullmatch(cell):
        return "gap"
    if len(cell) > 400 or not (_DIGIT.search(cell) or "-" in cell):
        return "word"
    if _FULL_WIDTH.search(cell):
        cell = unicodedata.normalize("NFKC", cell)
    if _AMOUNT.match(cell):
        return "number"
    if (date := _DATE.match(cell.lower())) and (not date.lastindex or is_month(date[date.lastindex])):
        return "date"
    if _MEASURE.match(cell):
        return "word" if is_english_month(cell.lstrip("0123456789 ").rstrip(".").lower()) else "measure"
    return "duration" if _DURATION.match(cell.lower()) and _DIGIT.search(cell) else "word"
