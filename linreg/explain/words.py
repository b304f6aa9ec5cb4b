"""The presenter's own words for a model."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from linreg.design.inputs import Input, Number
from linreg.errors import InputError
from linreg.options import Options, option
from linreg.wording import spoken

LONGEST = 200
_ARTICLE = re.compile(r"^(an?|one|each|the) ", re.IGNORECASE)
# In "a day of sales" it is the day that takes the plural.
_HEAD = re.compile(r"[A-Za-z]+(?= (?:of|in|at|on|for|from|with|per) |$)")
_IRREGULAR = {"person": "people", "child": "children", "man": "men", "woman": "women", "mouse": "mice"}
_IRREGULAR |= {same: same for same in ("fish", "sheep", "species", "series", "aircraft")}


def _plural(noun: str) -> str:
    if noun.lower() in _IRREGULAR:
        return noun[0] + _IRREGULAR[noun.lower()][1:]
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if re.search("(s|x|z|ch|sh)$", noun) else "s")


class Text:
    def checked(self, name: str, value: Any) -> str:
        if not isinstance(value, str) or len(value) > LONGEST:
            raise InputError(f"{name} must be text of at most {LONGEST} characters.")
        return value


class Labels:
    def checked(self, name: str, value: Any) -> tuple[tuple[Any, str, str], ...]:
        if not isinstance(value, list | tuple) or any(
            not isinstance(one, list | tuple) or len(one) != 3 for one in value
        ):
            raise InputError(f"{name} must list each column with its label and its unit.")
        return tuple(
            (column, Text().checked("A label", label), Text().checked("A unit", unit))
            for column, label, unit in value
        )


@dataclass(frozen=True)
class Words(Options):
    """`row` says what one row is, such as "a shop". Each of `labels` is a column, its label and its unit."""

    title: str = option("", Text())
    row: str = option("", Text())
    labels: tuple[tuple[Any, str, str], ...] = option((), Labels())

    @property
    def noun(self) -> str:
        return _ARTICLE.sub("", self.row.partition("/")[0].strip()) or "row"

    @property
    def plural(self) -> str:
        """By the rules of English, unless `row` gives it after a slash: "a cactus / cacti"."""
        return self.row.partition("/")[2].strip() or _HEAD.sub(lambda head: _plural(head[0]), self.noun, 1)

    def rows(self, count: int) -> str:
        return f"{count:,} {self.noun if count == 1 else self.plural}"

    def label(self, column: Any) -> str:
        return next((label for name, label, _ in self.labels if name == column and label), f"{column}")

    def unit(self, column: Any) -> str:
        return next((unit for name, _, unit in self.labels if name == column), "")

    def heading(self, column: Any) -> str:
        label, unit = self.label(column), self.unit(column)
        return f"{label} ({unit})" if unit and f"({unit})" not in label else label

    def amount(self, column: Any, number: str) -> str:
        """A written number with the column's unit: $5, $5k, 5% or 5 kg."""
        unit = self.unit(column)
        if unit and unicodedata.category(unit[0]) == "Sc" and re.fullmatch(r"|[kKmM]|bn|[ /]\D*", unit[1:]):
            gap = " " * (number[-1].isalpha() and unit[1:].isalpha())
            return f"{'-' * number.startswith('-')}{unit[0]}{number.lstrip('-')}{gap}{unit[1:]}"
        return number + unit if unit in ("", "%", "°") else f"{number} {unit}"

    def difference(self, column: Any, number: str) -> str:
        """As `amount`, except that "5% higher" would read as a ratio."""
        if self.unit(column) == "%":
            return f"{number} percentage point" + "s" * (number != "1")
        return self.amount(column, number)

    def value(self, source: Input, encoded: float, digits: int = 3) -> str:
        if isinstance(source, Number) and not source.clock:
            return self.amount(source.name, spoken(source.shown(encoded, digits), 12))
        return source.text(encoded)


PLAIN = Words()
