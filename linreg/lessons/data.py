"""What a lesson is taught on: the visitor's own data where that suits, and otherwise a named example."""

from contextlib import suppress
from functools import cache

import numpy as np

from linreg.design.design import Design, prepare
from linreg.errors import InputError
from linreg.examples import EXAMPLES, load_example
from linreg.statistics.patterns import straight_design
from linreg.statistics.profiles import sample_of

_FEWEST_VALUES = 12


@cache
def _example() -> Design:
    return prepare(load_example("life").frame, EXAMPLES["life"].recipe)


def line_of(design: Design | None) -> tuple[Design, str]:
    """One straight line, and a note if it is not on the visitor's data."""
    with suppress(InputError):
        line = straight_design(design, logs=not design.target.logged) if design else None
        if line and len(np.unique(sample_of(line).values[0])) >= _FEWEST_VALUES:
            return line, ""
    return _example(), f"example: {EXAMPLES['life'].title.lower()}"
