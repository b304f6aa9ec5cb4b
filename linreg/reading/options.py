"""Refusing overrides that make no sense."""

from collections.abc import Collection, Mapping
from numbers import Integral, Real

from linreg.errors import InputError
from linreg.reading.columns import KINDS
from linreg.reading.receipt import listed, quoted
from linreg.reading.table import Reading


def check_reading(chosen: Reading) -> None:
    separator, row = chosen.separator, chosen.header_row
    one_sign = isinstance(separator, str) and len(separator) == 1 and separator.isascii()
    for name, valid, remedy in (
        ("encoding", isinstance(chosen.encoding, str), "a name such as utf-8, utf-16 or cp1252"),
        (
            "separator",
            one_sign and separator not in tuple('"\r\n\0'),
            "one character, such as , ; | or a tab",
        ),
        ("header_row", isinstance(row, Integral) and row >= 0, "a row number from 1, or 0 for no header"),
        ("decimal", chosen.decimal in (".", ","), "“.” or “,”"),
        ("sheet", isinstance(chosen.sheet, str), "the name of a sheet"),
        ("day_first", isinstance(chosen.day_first, bool), "True or False"),
    ):
        if (value := getattr(chosen, name)) is not None and not valid:
            raise InputError(f"{name} can't be {value!r}. Give {remedy}.")


def check_types(types: object) -> None:
    if not isinstance(types, Mapping) or not all(kind in KINDS for kind in types.values()):
        raise InputError(f"types can't be {types!r}. Give each column “number”, “date” or “category”.")


def check_missing(missing: object) -> None:
    if not isinstance(missing, Mapping) or not all(
        isinstance(codes, Collection) and all(isinstance(code, Real) for code in codes)
        for codes in missing.values()
    ):
        raise InputError(f"missing can't be {missing!r}. Give each column a list of numbers, such as [-999].")


def check_names(asked: Collection[str], names: Collection[str]) -> None:
    if unknown := [name for name in asked if name not in names]:
        choices = listed([quoted(name) for name in names])
        raise InputError(f"The file has no column {quoted(str(unknown[0]))}. Choose from {choices}.")
