"""Everything that a visitor has chosen about one data set."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any

import pandas as pd

from linreg import advice
from linreg.descent.batches import MAX_BATCH
from linreg.descent.dial import MOST_WATCHED_STEPS
from linreg.descent.solvers import SOLVERS
from linreg.figures.descent_show import View
from linreg.options import MAX_DEGREE, MAX_HARMONICS, Recipe, Settings

# The values that the controls offer, and so all that a link may hold.
OPTIONS: dict[str, dict[str, str]] = {
    "solver": {name: solver.title for name, solver in SOLVERS.items()},
    "penalty": {"none": "None", "ridge": "Ridge", "lasso": "Lasso", "elastic_net": "Elastic net"},
    "scaling": {"standard": "Standard (z-scores)", "range": "By range", "none": "None (raw values)"},
    "lesson": {"race": "Race", "sweep": "Sweep", "scale": "Why scale?"},
    "racers": {"rates": "Rates", "solvers": "Solvers"},
    "report": {
        "summary": "Summary",
        "coefficients": "Coefficients",
        "stability": "Stability",
        "residuals": "Residuals",
        "choose": "Choose a model",
    },
    "split": {"folds": "5-fold cross-validation", "last": "The last 20% of rows"},
}
BOUNDS: dict[str, tuple[Any, Any]] = {
    "degree": (1, MAX_DEGREE),
    "harmonics": (0, MAX_HARMONICS),
    "period": (1e-100, 1e100),
    "strength": (0.0, 1e100),
    "l1_ratio": (0.0, 1.0),
    "learning_rate": (1e-300, 1e300),
    "steps": (1, MOST_WATCHED_STEPS),
    "batch_size": (1, MAX_BATCH),
    "beta": (0.0, 0.99),
    "drop": (-1.0, 1.0),
    "rates": (1e-300, 1e300),
}
_TERMS = {field.name for field in fields(Recipe)}
# A choice that suited one surface, and the changes after which it no longer does.
_OUTDATED_BY = {
    "learning_rate": _TERMS | {"solver", "scaling"},
    "rates": _TERMS | {"solver", "scaling"},
    "strength": {"target", "log", "penalty"},
    "drop": _TERMS | {"pair"},
    "split": {"features"},
}


@dataclass(frozen=True)
class Choices:
    """The fields of `Recipe`, `Settings` and `View`, then the pages' own. None means chosen from the data."""

    target: str
    features: tuple[str, ...]
    degree: int = 1
    interactions: bool = True
    harmonics: int = 0
    period: float | None = None
    log: tuple[str, ...] = ()
    intercept: bool = True
    scaling: str = "standard"
    penalty: str = "none"
    strength: float | None = None
    l1_ratio: float = Settings.l1_ratio
    solver: str = "batch"
    learning_rate: float | None = None
    steps: int | None = None
    batch_size: int = Settings.batch_size
    beta: float = Settings.beta
    decay: bool = True
    along: str | None = None
    predicted: bool = False
    pair: tuple[str, ...] = ()
    drop: tuple[float, ...] = ()
    lesson: str = "race"
    racers: str = "rates"
    rates: tuple[float, ...] = ()
    report: str = "summary"
    split: str | None = None

    @classmethod
    def starting(cls, frame: pd.DataFrame, recipe: Recipe | None = None) -> "Choices":
        if recipe:
            return cls(**asdict(recipe))
        target = advice.default_target(frame)
        return cls(target, tuple(advice.default_features(frame, target)))

    def _for(self, kind: type) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(kind) if hasattr(self, field.name)}

    @property
    def recipe(self) -> Recipe:
        return Recipe(**self._for(Recipe))

    @property
    def view(self) -> View:
        return View(**self._for(View))

    def settings(self, strength: float) -> Settings:
        return Settings(**replace(self, strength=strength)._for(Settings))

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
        return replace(new, features=features, log=log)

    def fits(self, frame: pd.DataFrame) -> bool:
        return self.target in numeric_columns(frame) and all(name in frame for name in self.features)


def numeric_columns(frame: pd.DataFrame) -> list[str]:
    return [name for name, dtype in zip(frame.columns, frame.dtypes, strict=True) if dtype.kind == "f"]
