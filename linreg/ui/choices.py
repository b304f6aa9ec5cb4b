"""Everything that a visitor has chosen about one data set."""

from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from linreg import advice
from linreg.cost.settings import STRENGTHS, CostSettings
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import solver_names
from linreg.design.chosen import columns_in
from linreg.design.inputs import spans_magnitudes
from linreg.design.recipe import Recipe
from linreg.explain.words import Words
from linreg.figures.descent_show import View
from linreg.figures.lab_shows import LabView
from linreg.options import Between, OneOf, Options, Several, option
from linreg.statistics.ranges import METHODS
from linreg.statistics.validation import Holdout

Part = TypeVar("Part", bound=Options)
_REPORTS = {
    "summary": "Summary",
    "coefficients": "Coefficients",
    "stability": "Stability",
    "residuals": "Residuals",
    "choose": "Choose a model",
}
_TERMS = set(Recipe.names())
# A choice that suited one surface, and the changes after which it no longer does.
_OUTDATED_BY = {
    "learning_rate": _TERMS | {"solver", "scaling"},
    "rates": _TERMS | {"solver", "scaling"},
    "strength": {"target", "log", "penalty"},
    "drop": _TERMS | {"pair"},
    "split": {"features"},
    "searched": {"target"},
}


@dataclass(frozen=True)
class Choices(Words, LabView, View, Holdout, SolverSettings, CostSettings, Recipe):
    """Every option under its own name, with the app's defaults. None means chosen from the data."""

    strength: float | None = option(None, STRENGTHS)  # type: ignore[assignment]
    solver: str = option("batch", solver_names())
    method: str = option("auto", METHODS)
    report: str = option("summary", OneOf(_REPORTS))

    def __post_init__(self) -> None:
        """A visitor may pass through choices that cannot be fitted. Each part is checked when it is used."""

    @classmethod
    def starting(cls, frame: pd.DataFrame, recipe: Recipe | None = None) -> "Choices":
        if recipe:
            return cls(**vars(recipe))
        target = advice.default_target(frame)
        if not spans_magnitudes(frame[target].to_numpy()):
            return cls(target, tuple(advice.default_features(frame, target)))
        honest = frame.drop(columns=list(advice.giveaways(frame, target)))
        honest[target] = np.log(honest[target])
        return cls(target, tuple(advice.default_features(honest, target)), log=(target,))

    def part(self, kind: type[Part], **instead: Any) -> Part:
        return kind.among(vars(self) | instead)

    @property
    def recipe(self) -> Recipe:
        return self.part(Recipe)

    def changed(self, frame: pd.DataFrame, **changes: Any) -> "Choices":
        """These changes, with whatever they outdate reset."""
        altered = {name for name, value in changes.items() if value != getattr(self, name)}
        resets = {name: getattr(Choices, name) for name, causes in _OUTDATED_BY.items() if causes & altered}
        new = replace(self, **resets | changes)
        features = tuple(name for name in new.features if name != new.target)
        if not features and "target" in altered:
            features = tuple(advice.default_features(frame, new.target))
        log = tuple(
            name for name in new.log if name in (new.target, *features) and name in numeric_columns(frame)
        )
        terms = tuple(term for term in new.terms if set(columns_in(term)) <= set(features))
        keep = tuple(kept for kept in new.keep if kept[0] in frame)
        return replace(new, features=features, log=log, terms=terms, keep=keep)

    @staticmethod
    def for_model(recipe: Recipe, settings: CostSettings) -> dict[str, Any]:
        """The changes that make this the chosen model."""
        return vars(recipe) | vars(settings) | {"strength": settings.strength if settings.penalised else None}

    def fits(self, frame: pd.DataFrame) -> bool:
        return self.target in numeric_columns(frame) and all(name in frame for name in self.features)


_DECLARED = {field.name: field.metadata.get("values") for field in fields(Choices)}
_SPANS = {name: values.each if isinstance(values, Several) else values for name, values in _DECLARED.items()}
# The values that the controls offer, and so all that a link may hold.
OPTIONS = {name: values.titles for name, values in _DECLARED.items() if isinstance(values, OneOf)}
BOUNDS: dict[str, tuple[Any, Any]] = {
    name: span.offered or (span.low, span.high) for name, span in _SPANS.items() if isinstance(span, Between)
}


def numeric_columns(frame: pd.DataFrame) -> list[str]:
    return [name for name, dtype in zip(frame.columns, frame.dtypes, strict=True) if dtype.kind == "f"]
