"""Terms of the user's own choosing, written as data: a kind, its columns, then any numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from typing import Any

from pandas.api.types import is_hashable

from linreg.design.curves import Bump, Logarithm, Raised, Ratio, knots_of
from linreg.design.inputs import DAY, Input
from linreg.design.kinds import Indicator, Power, Product, Term, Wave
from linreg.design.rows import Rows
from linreg.errors import InputError
from linreg.options import Between, OneOf
from linreg.wording import counted

Chosen = tuple[Any, ...]
_KNOTTED_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Material:
    """What terms are made from."""

    inputs: Sequence[Input]
    rows: Rows

    def plain(self, place: int, first_level: int = 1) -> list[Term]:
        """A number itself, or a category's indicators."""
        levels = self.inputs[place].levels
        if not levels:
            return [Power((place,))]
        return [Indicator((place,), k, levels[k]) for k in range(first_level, len(levels))]

    def terms(self, chosen: Chosen) -> list[Term]:
        kind, names = KINDS[chosen[0]], [source.name for source in self.inputs]
        places = [names.index(name) for name in columns_in(chosen)]
        for source in (self.inputs[place] for place in places):
            if source.kind not in kind.takes:
                raise InputError(
                    f"{source.name} is a {source.kind}, so it can have no {kind.noun}. Remove that term."
                )
        return list(kind.make(self, *places, *chosen[1 + kind.columns :]))


def _product(material: Material, *places: int) -> Iterator[Term]:
    inputs = material.inputs
    # A level times itself is the level again.
    labelled = sorted({place for place in places if inputs[place].levels})
    factors = [material.plain(place) for place in (*(i for i in places if i not in labelled), *labelled)]
    return (reduce(Product.of, parts) for parts in product(*factors))


def _spline(material: Material, place: int, count: int) -> Iterator[Term]:
    rows = material.rows
    knots = knots_of(
        material.inputs[place].read(rows.columns[place], rows.positions(rows.sample(_KNOTTED_ROWS))), count
    )
    return (Bump((place,), knots, peak) for peak in range(1, len(knots) - 1))


def waves(material: Material, place: int, period: float, pairs: int) -> Iterator[Term]:
    """For a date, `period` is in days."""
    clock = material.inputs[place].clock
    period *= DAY / clock.seconds if clock else 1
    return (
        Wave((place,), function, k, period) for k, function in product(range(1, pairs + 1), ("sin", "cos"))
    )


@dataclass(frozen=True)
class Kind:
    """`numbers` follow the columns, and the last of them may be left to `usual`."""

    noun: str
    words: str
    columns: int
    takes: tuple[str, ...]
    make: Callable[..., Iterator[Term] | list[Term]]
    numbers: tuple[Between, ...] = ()
    usual: tuple[float, ...] = ()


_ANY, _ORDERED, _NUMBERS = ("number", "date", "category"), ("number", "date"), ("number",)
_VALUES = Between(-1e100, 1e100)
KINDS = {
    "log": Kind("logarithm", "ln({0})", 1, _NUMBERS, lambda _, i: [Logarithm((i,))]),
    "power": Kind(
        "power", "{0}^{1:g}", 1, _NUMBERS, lambda _, i, to: [Raised((i,), to)], (Between(-10.0, 10.0),)
    ),
    "spline": Kind(
        "smooth curve", "a curve in {0} ({1} knots)", 1, _ORDERED, _spline, (Between(3, 20),), (5,)
    ),
    "waves": Kind(
        "waves",
        "waves in {0} (period {1:g}, pairs: {2})",
        1,
        _ORDERED,
        waves,
        (Between(1e-100, 1e100), Between(1, 50)),
        (1,),
    ),
    "within": Kind(
        "limits", "{0} held within {1:g} and {2:g}", 1, _NUMBERS, lambda *_: [], (_VALUES, _VALUES)
    ),
    "product": Kind("product", "{0} × {1}", 2, _ANY, _product),
    "triple": Kind("product", "{0} × {1} × {2}", 3, _ANY, _product),
    "ratio": Kind("ratio", "{0} ÷ {1}", 2, _NUMBERS, lambda _, i, j: [Ratio((i, j))]),
}


def columns_in(chosen: Chosen) -> tuple[Any, ...]:
    return chosen[1 : 1 + KINDS[chosen[0]].columns]


def in_words(chosen: Chosen) -> str:
    return KINDS[chosen[0]].words.format(*chosen[1:])


class ChosenTerms:
    def checked(self, name: str, value: Any) -> tuple[Chosen, ...]:
        if not isinstance(value, list | tuple) or not all(
            isinstance(one, list | tuple) and one for one in value
        ):
            raise InputError(f"{name} must be a list such as [('log', 'TV'), ('product', 'TV', 'Radio')].")
        return tuple(dict.fromkeys(map(self._one, value)))

    def _one(self, chosen: Sequence[Any]) -> Chosen:
        kind = KINDS[
            OneOf({name: kind.noun for name, kind in KINDS.items()}).checked("A term's kind", chosen[0])
        ]
        columns, numbers = chosen[1 : 1 + kind.columns], tuple(chosen[1 + kind.columns :])
        numbers += kind.usual * (len(numbers) < len(kind.numbers))
        if (len(columns), len(numbers)) != (kind.columns, len(kind.numbers)) or not all(
            map(is_hashable, columns)
        ):
            raise InputError(
                f"A {chosen[0]!r} term takes {counted(kind.columns, 'column name')} and "
                f"{counted(len(kind.numbers), 'number')}, unlike {chosen!r}."
            )
        checked = (
            span.checked(f"A number in {chosen!r}", one)
            for span, one in zip(kind.numbers, numbers, strict=True)
        )
        return (chosen[0], *columns, *checked)
