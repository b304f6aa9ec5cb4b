"""What can be asked of a fit, checked once."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral, Real

from linreg.descent.solvers import SOLVERS
from linreg.errors import InputError

MAX_DEGREE = 15
MAX_HARMONICS = 50
SCALINGS = ("standard", "range", "none")
PENALTIES = ("none", "ridge", "lasso", "elastic_net")


@dataclass(frozen=True)
class Recipe:
    """The choices that decide the terms. Changing one needs a new pass over the rows."""

    target: str
    features: tuple[str, ...]
    degree: int = 1
    interactions: bool = True
    harmonics: int = 0
    period: float | None = None
    log: tuple[str, ...] = ()
    intercept: bool = True

    def __post_init__(self) -> None:
        if not self.features:
            raise InputError("No feature is chosen. Choose at least one column to predict from.")
        if self.target in self.features:
            raise InputError(f"{self.target} is both the target and a feature. Remove it from the features.")
        for name in self.log:
            if name != self.target and name not in self.features:
                raise InputError(f"log names {name}, which is neither a feature nor the target. Remove it.")
        _check_whole("degree", self.degree, 1, MAX_DEGREE)
        _check_whole("harmonics", self.harmonics, 0, MAX_HARMONICS)
        if self.period is not None:
            _check_number("period", self.period, 1e-100, 1e100, "a number above 0")


@dataclass(frozen=True)
class Settings:
    """The choices that need no new pass over the rows."""

    scaling: str = "standard"
    penalty: str = "none"
    strength: float = 0.0
    l1_ratio: float = 0.5
    solver: str = "exact"
    learning_rate: float | None = None
    steps: int | None = None
    start: tuple[float, ...] | None = None
    seed: int = 0
    batch_size: int = 32
    beta: float = 0.9
    decay: bool = True

    def __post_init__(self) -> None:
        _check_choice("scaling", self.scaling, SCALINGS)
        _check_choice("penalty", self.penalty, PENALTIES)
        _check_choice("solver", self.solver, SOLVERS)
        _check_number("strength", self.strength, 0, 1e100, "a number from 0 to 1e100")
        _check_number("l1_ratio", self.l1_ratio, 0, 1, "a number from 0 to 1")
        _check_number("beta", self.beta, 0, 0.9999, "a number from 0 to 0.9999")
        _check_whole("seed", self.seed, 0)
        _check_whole("batch_size", self.batch_size, 1)
        if self.learning_rate is not None:
            _check_number("learning_rate", self.learning_rate, 1e-300, 1e300, "a finite number above 0")
        if self.steps is not None:
            _check_whole("steps", self.steps, 0)
        for weight in self.start or ():
            _check_number("Each start weight", weight, -1e100, 1e100, "a finite number")

    @property
    def l1_share(self) -> float:
        """The r of the cost's formula."""
        return {"lasso": 1.0, "elastic_net": self.l1_ratio}.get(self.penalty, 0.0)

    @property
    def penalised(self) -> bool:
        return self.penalty != "none" and self.strength > 0


def _check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")


def _check_number(name: str, value: object, low: float, high: float, wanted: str) -> None:
    if not isinstance(value, Real) or not low <= float(value) <= high:
        raise InputError(f"{name} must be {wanted}, not {value!r}.")


def _check_whole(name: str, value: object, low: int, high: float = math.inf) -> None:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        bounds = f"from {low} to {high}" if high < math.inf else f"of {low} or more"
        raise InputError(f"{name} must be a whole number {bounds}, not {value!r}.")
