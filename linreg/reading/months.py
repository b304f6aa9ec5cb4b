"""The names of the months, from Babel."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import cache

from babel.dates import get_month_names

# Those written in the Latin, Greek and Cyrillic alphabets that files most often come in.
_WESTERN = "en de de_AT fr es it pt ca nl sv da nb fi is id ms af gl"
_EASTERN = "pl cs sk hu ro hr sl sr sr_Latn et lt lv tr el ru uk bg"
_LANGUAGES = f"{_WESTERN} {_EASTERN}".split()


@cache
def _months_in(language: str) -> dict[str, int]:
    names = {
        name.lower().replace("’", " ").split()[-1].rstrip("."): number
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, context, language).items()
    }
    names = {_unaccented(name): number for name, number in names.items()} | names
    # Spreadsheets cut names to three or four letters, which counts where it leaves them distinct.
    for length in (3, 4):
        cuts = {(name[:length], number) for name, number in names.items()}
        uses = Counter(cut for cut, _ in cuts)
        names = {cut: number for cut, number in cuts if uses[cut] == 1} | names
    return names | {"mrz": 3} if language == "de" else names  # As Excel writes it.


def _unaccented(name: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFD", name) if not unicodedata.combining(sign))


def is_english_month(word: str) -> bool:
    return word in _months_in("en")


def is_month(word: str) -> bool:
    return any(word in _months_in(language) for language in _LANGUAGES)


def month_numbers(words: Collection[str]) -> dict[str, int]:
    """By the language that knows most of the words: "lip" is July in Polish, and June in Croatian."""
    if all(map(is_english_month, words)):
        return _months_in("en")
    numbers: dict[str, int] = {}
    for months in sorted(map(_months_in, _LANGUAGES), key=lambda months: -len(months.keys() & words)):
        numbers = months | numbers
    return numbers
