"""The presenter's own words for a model."""

from dataclasses import dataclass
from typing import Any

from linreg.errors import InputError
from linreg.options import Options, option

_LONGEST = 200


class Text:
    def checked(self, name: str, value: Any) -> str:
        if not isinstance(value, str) or len(value) > _LONGEST:
            raise InputError(f"{name} must be text of at most {_LONGEST} characters.")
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
