"""What the user has decided about a file, and the refusal of decisions that make no sense."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from linreg.errors import InputError

KINDS = ("number", "date", "category")


@dataclass(frozen=True)
class Overrides:
    """The arguments of `read_table`. None leaves one to the file."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    header_rows: int | None = None
    first_row: int | None = None
    last_row: int | None = None
    leave_out: Collection[int] | None = None
    put_back: Collection[int] | None = None
    decimal: str | Mapping[str, str] | None = None
    day_first: bool | Mapping[str, bool] | None = None
    first_year: int | None = None
    fractions: bool | None = None
    multiples: bool | None = None
    types: Mapping[str, str] | None = None
    missing: Mapping[str, Collection[float | str]] | None = None
    merge_labels: Collection[str] | None = None

    def __post_init__(self) -> None:
        for name, (is_valid, remedy) in _VALID.items():
            if (value := getattr(self, name)) is not None and not is_valid(value):
                raise InputError(f"{name} can't be {value!r}. Give {remedy}.")
        if self.first_row and self.last_row and self.first_row > self.last_row:
            raise InputError(
                f"The first row of data, {self.first_row}, is below the last, {self.last_row}. Swap them."
            )
        if both := set(_listing(self.leave_out)) & set(_listing(self.put_back)):
            raise InputError(f"Row {min(both)} is both left out and put back. Choose one.")

    @property
    def data_rows(self) -> set[int]:
        """The rows that are data whatever they look like."""
        rows = {*_listing(self.put_back), self.first_row or 0, self.last_row or 0}
        return rows - {0, *_listing(self.leave_out)}

    @property
    def columns(self) -> list[str]:
        """Every column that is mentioned."""
        by_column = (self.types, self.missing, self.decimal, self.day_first)
        names = [name for each in by_column if isinstance(each, Mapping) for name in each]
        return names + _listing(self.merge_labels)

    def for_column(self, option: str, name: str) -> Any:
        value = getattr(self, option)
        return value.get(name) if isinstance(value, Mapping) else value

    def extended(self, option: str, value: Any) -> Any:
        """`value` together with the columns, rows or codes that the option already has."""
        return _merged(getattr(self, option), value)


def _merged(given: Any, value: Any) -> Any:
    if isinstance(value, dict) and isinstance(given, Mapping):
        return {**given, **{name: _merged(given.get(name), each) for name, each in value.items()}}
    return list(dict.fromkeys([*_listing(given), *value])) if isinstance(value, list) else value


def _listing(items: Collection[Any] | None) -> list[Any]:
    return [] if items is None else list(items)


_Check = Callable[[Any], bool]


def _is(kind: Any) -> _Check:
    return lambda value: isinstance(value, kind)


def _among(*choices: str) -> _Check:
    return lambda value: isinstance(value, str) and value in choices


def _whole(least: int, most: float = float("inf")) -> _Check:
    return lambda value: isinstance(value, Integral) and least <= int(value) <= most


def _list_of(check: _Check) -> _Check:
    return lambda items: (
        isinstance(items, Collection) and not isinstance(items, str | bytes) and all(map(check, items))
    )


def _by_column(check: _Check, or_for_all: bool = False) -> _Check:
    return lambda value: (
        all(map(check, value.values())) if isinstance(value, Mapping) else or_for_all and check(value)
    )


_SEPARATORS = {chr(code) for code in range(1, 128)} - set('"\r\n')
_ROW = _whole(1, 2**31), "a row number from 1"
_ROWS = _list_of(_ROW[0]), "a list of row numbers from 1"
_VALID: dict[str, tuple[_Check, str]] = {
    "encoding": (_is(str), "a name such as utf-8, utf-16 or cp1252"),
    "separator": (_among(*_SEPARATORS), "one character, such as , ; | or a tab"),
    "sheet": (_is(str), "the name of a sheet"),
    "header_row": (_whole(0), "a row number from 1, or 0 for no header"),
    "header_rows": (_whole(1, 20), "a count from 1 to 20"),
    "first_row": _ROW,
    "last_row": _ROW,
    "leave_out": _ROWS,
    "put_back": _ROWS,
    "decimal": (_by_column(_among(".", ","), or_for_all=True), "“.” or “,”"),
    "day_first": (_by_column(_is(bool), or_for_all=True), "True or False"),
    "first_year": (_whole(1000, 2900), "a year such as 1930"),
    "fractions": (_is(bool), "True or False"),
    "multiples": (_is(bool), "True or False"),
    "types": (_by_column(_among(*KINDS)), "each column “number”, “date” or “category”"),
    "missing": (_by_column(_list_of(_is(Real | str))), "each column a list of numbers, dates or labels"),
    "merge_labels": (_list_of(_is(str)), "a list of column names"),
}
