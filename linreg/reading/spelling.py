"""How numbers, dates and gaps are written. The public patterns suit both Python's `re` and Arrow's RE2."""

import re
import unicodedata

SPACES = " \u00a0\u202f\u2009"
PADDING = SPACES + "\t\r\n\x00\x1a\u200b\ufeff\u3000"
MINUS = "-−–"
GROUPERS = SPACES + "'’"
FULL_WIDTH = "[０-９]"
OTHER_MARK = {".": ",", ",": "."}
COMMENT = re.compile(r"(#+|//|%)\s(?!of )|##|#-")

GAP = (
    r"[-–—?.…*_:]*|n/?a|n\.a\.?|#n/a|#nv|<na>|[-+]?nan|nat|\(?null\)?|\\n|missing|\(blank\)|#{2,}"
    r"|#[a-z/0]+[!?]"
)
# "None" is a fine label, so these are gaps only among numbers and dates.
VALUE_GAP = GAP + r"|none|nil|n/?d|n\.d\.?|unknown|[-+−]?(?:inf|infinity|∞)"

CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪₫฿₱₦]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|Rs\.?|kr\.?)"
ACCOUNTING_ZERO = f"^(?:{CURRENCY}[{SPACES}]*-|-[{SPACES}]*{CURRENCY})$"
UNIT = r"(?:[%‰]|[A-Za-zµμ°ºΩ℃℉][A-Za-zÀ-žµμ°/·²³]{0,11}(?:\^?[23]|\.)?)"


def digits_pattern(mark: str) -> str:
    """An unsigned number with this decimal mark, and its thousands grouped or not."""
    group = f"[{OTHER_MARK[mark]}{GROUPERS}]"
    lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if mark == "." else ""
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+{lakhs})"
    return f"(?:{whole}(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?"


def number_pattern(digits: str, currency: str, unit: str) -> str:
    """The digits with a sign or accounting brackets, a currency before them and a unit after."""
    gap = f"[{SPACES}]*"
    before, after = f"(?:{currency}{gap})?", f"(?:{gap}{unit})?"
    signed = f"[{MINUS}+]{gap}{before}{digits}|{before}(?:[{MINUS}+]?{digits}|{digits}-)"
    return f"^(?:(?:{signed}){after}|{before}\\({gap}{before}{digits}{after}{gap}\\){after})$"


MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "jan january januar janv janvier ene enero",
            "feb february februar févr février febrero",
            "mar march mär märz mrz mars marzo",
            "apr april avr avril abr abril",
            "may mai mayo",
            "jun june juni juin junio",
            "jul july juli juil juillet julio",
            "aug august août ago agosto",
            "sep sept september septembre septiembre",
            "oct october okt oktober octobre octubre",
            "nov november novembre noviembre",
            "dec december dez dezember déc décembre dic diciembre",
        ),
        start=1,
    )
    for name in names.split()
}
_MONTH = f"(?P<month>{'|'.join(MONTHS)})\\.?"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>[12][0-9]{3})"
_ANY_YEAR = r"(?P<year>[12][0-9]{3}|[0-9]{2})"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_TIME = (
    r"(?:[t ,]+(?P<hour>[0-9]{1,2})[:.](?P<minute>[0-9]{2})(?:[:.](?P<second>[0-9]{2}(?:\.[0-9]+)?))?"
    r" ?(?P<half>am|pm)? ?(?:z|utc|gmt)?(?:(?P<zone>[-+][0-9]{2}):?(?P<zone_minute>[0-9]{2})?)?)?"
)
# For lower-case text. `first` and `next` are a day and a month in an order yet to be settled.
DATE_SHAPES = [
    f"^{_WEEKDAY}{shape}$"
    for shape in (
        _YEAR + r"[-/.](?P<month>[0-9]{1,2})[-/.](?P<day>[0-9]{1,2})" + _TIME,
        r"(?P<first>[0-9]{1,2})[-/.] ?(?P<next>[0-9]{1,2})[-/.] ?" + _ANY_YEAR + _TIME,
        f"{_DAY}[-/ ]?{_MONTH}[-/, ]*{_ANY_YEAR}{_TIME}",
        f"{_MONTH}[-/ ]{_DAY}[-/, ]+{_ANY_YEAR}{_TIME}",
        f"{_YEAR}[-/ ]{_MONTH}(?:[-/ ]{_DAY}{_TIME})?",
        f"{_MONTH}[-/, ]*{_YEAR}",
        _MONTH + "-(?P<year>[0-9]{2})",
        _YEAR + "[-/m](?P<month>0?[1-9]|1[0-2])",
        "(?P<month>0?[1-9]|1[0-2])[-/]" + _YEAR,
        _YEAR + "[- ]?q(?P<quarter>[1-4])",
        "q(?P<quarter>[1-4])[- ]" + _YEAR,
    )
]

_GAP = re.compile(VALUE_GAP, re.IGNORECASE)
_FULL_WIDTH = re.compile(FULL_WIDTH)
_PLAIN = re.compile(r"[-+]?[0-9]*[.,]?[0-9]+")
_DIGITS = f"(?:{digits_pattern('.')}|{digits_pattern(',')})"
_AMOUNT = re.compile(number_pattern(_DIGITS, CURRENCY, f"(?:{CURRENCY}|%)") + f"|{ACCOUNTING_ZERO}")
_NOT_A_UNIT = f"(?<![.,])(?<![.,] )(?!(?i:st|nd|rd|th|am|pm|{'|'.join(MONTHS)})$)"
_MEASURE = re.compile(number_pattern(_DIGITS, CURRENCY, _NOT_A_UNIT + UNIT))
_DATE = re.compile("|".join(re.sub(r"\?P<\w+>", "?:", shape) for shape in DATE_SHAPES))
VALUES = ("number", "measure", "date")


def looks_like(cell: str) -> str:
    """What one trimmed cell seems to be: "gap", "number", "measure" (with a unit), "date" or "word"."""
    if _PLAIN.fullmatch(cell):
        return "number"
    if _GAP.fullmatch(cell):
        return "gap"
    if len(cell) > 400:
        return "word"
    if _FULL_WIDTH.search(cell):
        cell = unicodedata.normalize("NFKC", cell)
    if _AMOUNT.match(cell):
        return "number"
    if _DATE.match(cell.lower()):
        return "date"
    return "measure" if _MEASURE.match(cell) else "word"
