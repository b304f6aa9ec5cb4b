"""The equation in the user's units, with enough digits to be typed into a calculator."""

import math
from dataclasses import replace

import numpy as np

from linreg.arrays import Floats
from linreg.design.design import Design
from linreg.design.factor import column_norms
from linreg.design.terms import Terms
from linreg.wording import listed, number, round_within, shifted

_FEWEST_DIGITS, _READABLE_DIGITS, _MOST_DIGITS = 4, 7, 16
# At worst, rounding moves a prediction by this share of the target's spread.
_ROUNDING = 1e-3


def round_origins(terms: Terms) -> Floats:
    """A round number near the middle of each numeric input."""
    return np.array(
        [
            round_within(source.typical, source.high - source.low, 1)
            if not source.levels and terms.intercept
            else 0.0
            for source in terms.inputs
        ]
    )


class Equation:
    """Powers of x, or of (x - a round number) where plain powers would need unreadably many digits."""

    def __init__(self, design: Design, working: Floats) -> None:
        self.design, terms = design, design.terms
        self.spread = design.target_deviation or abs(design.target.mean) or 1.0
        self.origins = np.zeros(len(terms.inputs))
        self.matrix = terms.to_user
        self.digits, self.sizes = self._needs(self.matrix, self.origins, working)
        if self.digits > _READABLE_DIGITS + (3 if terms.degree == 1 else 0):
            origins = round_origins(terms)
            matrix = terms.about(origins)
            digits, sizes = self._needs(matrix, origins, working)
            if digits < self.digits:
                self.origins, self.matrix, self.digits, self.sizes = origins, matrix, digits, sizes
        self.values = self.matrix @ working

    def _needs(self, matrix: Floats, origins: Floats, working: Floats) -> tuple[int, Floats]:
        """The digits needed about these origins, and the typical size of each term."""
        design, terms = self.design, self.design.terms
        with np.errstate(all="ignore"):
            columns = design.factor[:-1, :-1] @ terms.substitute(terms.scales, terms.centres - origins)
            sizes = np.nan_to_num(column_norms(columns) / design.count**0.5, nan=np.inf, posinf=1e300)
            swing = float(np.abs(matrix @ working) @ sizes) / (_ROUNDING * self.spread)
        digits = math.ceil(math.log10(min(5 * swing, 1e20))) if swing else 0
        return min(max(digits, _FEWEST_DIGITS), _MOST_DIGITS), sizes

    @property
    def negligible(self) -> Floats:
        """Below this, a term's coefficient is rounding error and is not shown."""
        return 1e-7 * self.spread / np.maximum(self.sizes, 1e-300 * max(self.spread, 1))

    @property
    def labels(self) -> list[str]:
        """What each coefficient multiplies; nothing for the intercept."""
        terms = self.design.terms
        plain = terms.labels.plain
        spelling = replace(terms.labels, shifted=list(map(shifted, plain, self.origins)))
        return ["", *(term.name(spelling) for term in terms.terms)]

    @property
    def where(self) -> str:
        """What a reader needs besides the columns' own values."""
        terms = self.design.terms
        clocks = [f"{s.name} is in {s.clock.unit}s since {s.clock.text(0)}" for s in terms.inputs if s.clock]
        limits = [
            f"{s.name} is held within {listed(number(end, 12, grouped=False) for end in s.limits)}"
            for s in terms.inputs
            if s.limits
        ]
        parts = dict.fromkeys(
            filter(None, [*clocks, *limits, *(term.where(terms.labels) for term in terms.terms)])
        )
        return f", where {'; '.join(parts)}" if parts else ""

    @property
    def text(self) -> str:
        right = ""
        for value, label, negligible in zip(self.values, self.labels, self.negligible, strict=True):
            if abs(value) > negligible:
                sign = (" − " if value < 0 else " + ") if right else ("-" if value < 0 else "")
                right += (
                    sign + number(abs(value), self.digits, grouped=False) + (f"·{label}" if label else "")
                )
        return f"{self.design.target.label} = {right or 0}{self.where}"
