"""Declaring an option: its default and the values that it takes, once, as a field of a dataclass.

`Recipe`, `CostSettings` and `SolverSettings` hold the declarations. The checks in `fit`, the app's
controls, its links and the exported script all follow from them.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from numbers import Integral, Real
from typing import Any, Protocol, Self, TypeVar, cast

import numpy as np
from pandas.api.types import is_hashable

from linreg.errors import InputError

T = TypeVar("T")


class Values(Protocol):
    def checked(self, name: str, value: Any) -> Any:
        """`value` in the form that the option holds, or an `InputError`."""


@dataclass(frozen=True)
class OneOf:
    """Each value, with its title in the app."""

    titles: Mapping[str, str]

    def checked(self, name: str, value: Any) -> str:
        if not isinstance(value, str) or value not in self.titles:
            raise InputError(f"{name} must be one of {', '.join(self.titles)}, not {value!r}.")
        return value


@dataclass(frozen=True)
class Between:
    """Whole numbers if `low` is an int. The app's controls and links stay within `offered`, if given."""

    low: float
    high: float = math.inf
    offered: tuple[float, float] | None = None

    def checked(self, name: str, value: Any) -> float:
        whole = isinstance(self.low, int)
        if isinstance(value, Integral if whole else Real) and self.low <= cast(float, value) <= self.high:
            return type(self.low)(cast(float, value))
        span = f"from {self.low:g} to {self.high:g}" if self.high < math.inf else f"of {self.low:g} or more"
        raise InputError(f"{name} must be a {'whole ' * whole}number {span}, not {value!r}.")


@dataclass(frozen=True)
class Several:
    """A list of numbers."""

    each: Between

    def checked(self, name: str, value: Any) -> tuple[float, ...]:
        return tuple(self.each.checked(f"Each of {name}", part) for part in np.ravel(np.array(value, object)))


class Names:
    """A list of column names, or one name."""

    def checked(self, name: str, value: Any) -> tuple[Any, ...]:
        if value is None or type(value) is int or isinstance(value, str):
            return () if value is None else (value,)
        names = list(value) if np.iterable(value) else None
        if names is None or not all(map(is_hashable, names)):
            raise InputError(
                f"{name} must be a list of column names, such as ['area', 'age'], not their values."
            )
        return tuple(dict.fromkeys(names))


def option(default: T, values: Values) -> T:
    """A field that is checked against `values`. If the default is None, None is allowed too."""
    return field(default=default, metadata={"values": values})


@dataclass(frozen=True)
class Options:
    def __post_init__(self) -> None:
        for name, declared in self.__dataclass_fields__.items():
            value, values = self.__dict__[name], declared.metadata.get("values")
            if values and value is not declared.default:
                self.__dict__[name] = values.checked(name, value)

    @classmethod
    def names(cls) -> Iterable[str]:
        return cls.__dataclass_fields__.keys()

    @classmethod
    def among(cls, given: Mapping[str, Any]) -> Self:
        """These options, out of more."""
        return cls(**{name: given[name] for name in cls.names()})

    def chosen(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        values = ((declared, getattr(self, declared.name)) for declared in fields(self))
        return {one.name: value for one, value in values if one.default is MISSING or value != one.default}
