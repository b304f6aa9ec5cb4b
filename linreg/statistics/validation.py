"""How well a model predicts rows that it has not seen."""

from dataclasses import dataclass, replace

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.design.design import Design, design_of
from linreg.design.factor import merge
from linreg.errors import InputError
from linreg.lazy import kept, lazy
from linreg.options import OneOf, Options, option
from linreg.statistics.inference import explained

FOLDS = 5
HELD_BACK = 0.2
SPLITS = OneOf({"folds": "5-fold cross-validation", "last": "The last 20% of rows"})


@dataclass(frozen=True)
class Holdout(Options):
    """Which rows a model is tested on. With no `split`, the data decides."""

    split: str | None = option(None, SPLITS)
    seed: int = 0


USUAL = Holdout()


@dataclass(frozen=True, eq=False)
class Fold:
    """A design of the training rows, the factor of the unseen ones, and which of the used rows those are."""

    training: Design
    unseen: Floats
    chosen: Indices

    def lowered(self, degree: int) -> "Fold":
        training, columns = self.training.lowered(degree)
        return Fold(training, self.unseen[:, columns], self.chosen)


def default_split(design: Design) -> str:
    return "last" if any(column.is_date for column in design.rows.columns) else "folds"


def folds_of(design: Design, settings: CostSettings, holdout: Holdout) -> list[Fold]:
    split = holdout.split or default_split(design)
    if design.count < 3:
        raise InputError("Testing on unseen rows needs 3 rows or more. Add rows.")
    # These depend on the training rows in a way that no linear map of the factor can give.
    from_rows = any(term.learned for term in design.terms.terms) or (
        settings.scaling == "range" and settings.penalised
    )
    return _random_folds(design, holdout.seed, from_rows) if split == "folds" else _last_rows(design)


@kept
def _random_folds(design: Design, seed: int, from_rows: bool) -> list[Fold]:
    count = min(FOLDS, design.count)
    # Each run of five rows is dealt out in a random order, which also spreads sorted data evenly.
    labels = (
        np.random.default_rng(seed)
        .random((-(-design.count // count), count))
        .argsort()
        .ravel()[: design.count]
    )
    groups = [np.flatnonzero(labels == k) for k in range(count)]
    if from_rows:
        trainings = [
            design_of(design.rows.subset(np.flatnonzero(labels != k)), design.recipe) for k in range(count)
        ]
        return [_fold(design, training, group) for training, group in zip(trainings, groups, strict=True)]
    factors = [design.expansion.factor(design.rows.subset(group)) for group in groups]
    return [
        Fold(
            replace(
                design,
                rows=design.rows.subset(np.flatnonzero(labels != k)),
                factor=merge(factors[:k] + factors[k + 1 :]),
            ),
            factors[k],
            groups[k],
        )
        for k in range(count)
    ]


@kept
def _last_rows(design: Design) -> list[Fold]:
    """One training set. The unseen rows come in pieces, so that the error has a spread."""
    order = np.arange(design.count)
    if dates := [column for column in design.rows.columns if column.is_date]:
        order = np.argsort(dates[0].values[design.rows.positions(order)], kind="stable")
    held = max(1, round(HELD_BACK * design.count))
    training = design_of(design.rows.subset(np.sort(order[:-held])), design.recipe)
    return [
        _fold(design, training, np.sort(piece)) for piece in np.array_split(order[-held:], min(FOLDS, held))
    ]


def _fold(design: Design, training: Design, chosen: Indices) -> Fold:
    return Fold(training, training.expansion.factor(design.rows.subset(chosen)), chosen)


@dataclass(frozen=True, eq=False)
class Validation:
    """Scores pooled over all unseen rows, on the log scale if the target is logged."""

    design: Design
    split: str
    folds: list[Fold]
    fits: list[Floats]

    @property
    def rows(self) -> int:
        return sum(len(fold.chosen) for fold in self.folds)

    @lazy
    def rmse(self) -> float:
        pairs = zip(self.folds, self.fits, strict=True)
        return float(
            np.sqrt(sum(fold.training.squared_error(fit, fold.unseen) for fold, fit in pairs) / self.rows)
        )

    @lazy
    def baseline_rmse(self) -> float:
        """Of always guessing the training rows' average."""
        misses = [fold.unseen[:, -1] - fold.training.means[-1] * fold.unseen[:, 0] for fold in self.folds]
        return (
            float(np.linalg.norm(np.concatenate(misses)) / self.rows**0.5)
            if self.design.target_deviation
            else 0.0
        )

    @property
    def r2(self) -> float:
        """Against the unseen rows' own average, as in scikit-learn."""
        shift = self.design.expansion.offset
        targets = [
            fold.unseen[:, [0, -1]] @ np.array([[1, fold.training.expansion.offset - shift], [0, 1]])
            for fold in self.folds
        ]
        spread = abs(float(merge(targets)[1, 1])) / self.rows**0.5
        total = spread**2 if spread > 1e-12 * self.design.target_deviation > 0 else 0.0
        return explained(self.rmse**2, total, self.design.target.mean)

    @lazy
    def residuals(self) -> Floats:
        """Actual less predicted for the unseen rows, fold after fold."""
        pairs = zip(self.folds, self.fits, strict=True)
        return np.concatenate(
            [fold.training.residuals(fit, self.design.rows.subset(fold.chosen)) for fold, fit in pairs]
        )

    @property
    def mae(self) -> float:
        return float(np.abs(self.residuals).mean())


def validate(design: Design, settings: CostSettings, holdout: Holdout = USUAL) -> Validation:
    folds = folds_of(design, settings, holdout)
    fits = [Problem(fold.training, settings).best_working for fold in folds]
    return Validation(design, holdout.split or default_split(design), folds, fits)
