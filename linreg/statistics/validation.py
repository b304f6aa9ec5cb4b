"""How well a model predicts rows that it has not seen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np

from linreg.arrays import AnyArray, Floats, Indices
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.design.design import Design, design_of
from linreg.design.factor import merge
from linreg.errors import InputError
from linreg.lazy import kept, lazy
from linreg.options import OneOf, Options, option
from linreg.statistics.copies import distinct_count, originals
from linreg.statistics.scores import Scores, explained, root_mean_square
from linreg.statistics.series import counting_place, time_place, timeline_of

FOLDS, FEWEST_ROWS = 5, 3
# A series is fitted up to each of these shares of its rows, and tested up to the next.
ORIGINS = np.linspace(0.5, 0.9, FOLDS)
SPLITS = OneOf({"folds": "Random fifths", "last": "Later rows (a series)"})


@dataclass(frozen=True)
class Holdout(Options):
    """Which rows a model is tested on. With no `split`, the data decides.

    `searched` says that these rows also chose its terms.
    """

    split: str | None = option(None, SPLITS)
    seed: int = 0
    searched: bool = False

    def split_of(self, design: Design) -> str:
        return self.split or ("folds" if time_place(design) is None else "last")

    def is_series(self, design: Design) -> bool:
        """Whether one of the features is taken as time."""
        return self.split_of(design) == "last" and counting_place(design) is not None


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


def folds_of(design: Design, settings: CostSettings, holdout: Holdout) -> list[Fold]:
    if design.count < FEWEST_ROWS:
        raise InputError(f"Testing on unseen rows needs {FEWEST_ROWS} rows or more. Add rows.")
    if holdout.split_of(design) == "folds":
        return _random_folds(design, holdout.seed, _needs_rows(design, settings))
    return later_folds(design, settings, ORIGINS)


def _needs_rows(design: Design, settings: CostSettings) -> bool:
    """Whether a fit depends on its training rows in a way that no linear map of their factor can give."""
    return any(term.learned for term in design.terms.terms) or (
        settings.scaling == "range" and settings.penalised
    )


@kept
def _random_folds(design: Design, seed: int, from_rows: bool) -> list[Fold]:
    groups = originals(design)
    distinct = distinct_count(design)
    count = min(FOLDS, distinct)
    # Each run of five rows is dealt out in a random order, which also spreads sorted data evenly.
    dealt = (
        np.random.default_rng(seed).random((-(-distinct // count), count)).argsort().astype(np.int8).ravel()
    )
    labels = dealt[:distinct] if groups is None else dealt[groups]
    pairs = [(np.flatnonzero(labels != k), np.flatnonzero(labels == k)) for k in range(count)]
    if from_rows:
        return [refitted(design, seen, unseen) for seen, unseen in pairs]
    factors = [design.expansion.factor(design.rows.subset(unseen)) for _, unseen in pairs]
    return [
        Fold(design.part(seen, merge(factors[:k] + factors[k + 1 :])), factors[k], unseen)
        for k, (seen, unseen) in enumerate(pairs)
    ]


def later_folds(design: Design, settings: CostSettings, origins: Floats) -> list[Fold]:
    """For each origin, a share of the rows: those before it, and as the unseen ones those up to the next."""
    from_rows = _needs_rows(design, settings) or any(term.placed for term in design.terms.terms)
    return _later_folds(design, tuple(timeline_of(design).cuts(origins)), from_rows)


@kept
def _later_folds(design: Design, cuts: tuple[int, ...], from_rows: bool) -> list[Fold]:
    order = timeline_of(design).order
    stretches = [order[start:end] for start, end in pairwise((0, *cuts, design.count))]
    if from_rows:
        return [
            refitted(design, order[:cut], unseen) for cut, unseen in zip(cuts, stretches[1:], strict=True)
        ]
    factors = [design.expansion.factor(design.rows.subset(stretch)) for stretch in stretches]
    earlier = accumulate(factors[:-1], lambda before, factor: merge([before, factor]))
    return [
        Fold(design.part(order[:cut], seen), unseen, chosen)
        for cut, seen, unseen, chosen in zip(cuts, earlier, factors[1:], stretches[1:], strict=True)
    ]


def refitted(design: Design, seen: Indices, unseen: Indices) -> Fold:
    training = design_of(design.rows.subset(seen), design.recipe)
    return Fold(training, training.expansion.factor(design.rows.subset(unseen)), unseen)


@dataclass(frozen=True, eq=False)
class Validation:
    """Scores pooled over all unseen rows, on the log scale if the target is logged. See `in_units`."""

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
        """Of always guessing the training rows' average, which on the log scale is their geometric mean."""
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

    @lazy
    def chosen(self) -> Indices:
        """Which of the used rows the `residuals` belong to."""
        return np.concatenate([fold.chosen for fold in self.folds])

    @lazy
    def predictions(self) -> Floats:
        """For the `chosen` rows, in the target's own units."""
        return self.design.target.decode(self.design.heights()[self.chosen] - self.residuals)

    def predictions_of(self, picked: AnyArray) -> Floats:
        """`predictions[picked]` for a mask, without the work for the other rows."""
        masks = np.split(picked, np.cumsum([len(fold.chosen) for fold in self.folds[:-1]]))
        parts = [
            (replace(fold, chosen=fold.chosen[mask]), fit)
            for fold, fit, mask in zip(self.folds, self.fits, masks, strict=True)
            if mask.any()
        ]
        if not parts:
            return np.zeros(0)
        return replace(self, folds=[fold for fold, _ in parts], fits=[fit for _, fit in parts]).predictions

    @lazy
    def in_units(self) -> Scores:
        """In the target's own units, so that models with and without its logarithm can be compared."""
        return Scores.of(self.design.target.decode(self.design.heights()[self.chosen]), self.predictions)

    @lazy
    def average_rmse(self) -> float:
        """Of always guessing the training rows' plain average, in the target's own units."""
        if not self.design.target.logged:
            return self.baseline_rmse
        column, rows = self.design.rows.columns[-1], self.design.rows
        misses = [
            column.floats(rows.positions(fold.chosen))
            - column.floats(fold.training.rows.all_positions).mean()
            for fold in self.folds
        ]
        return root_mean_square(np.concatenate(misses))

    @lazy
    def repeating_rmse(self) -> dict[str, float]:
        """For a series, the error of repeating the last "value" before each origin, and the last "season"."""
        timeline = timeline_of(self.design)
        if self.split != "last" or not np.array_equal(self.chosen, timeline.order[-self.rows :]):
            return {}
        moments, which = np.unique(timeline.times, return_inverse=True)
        heights = self.design.heights()[timeline.order]
        means = np.bincount(which, heights) / np.bincount(which)

        def misses(season: float | None) -> Iterator[Floats]:
            for fold in self.folds:
                cut = fold.training.count
                last, span = timeline.times[cut - 1], slice(cut, cut + len(fold.chosen))
                when = timeline.times[span]
                back = when - season * np.ceil((when - last - timeline.step / 2) / season) if season else last
                yield (
                    heights[span]
                    - means[np.searchsorted(moments, back - timeline.step / 2).clip(0, which[cut - 1])]
                )

        value, *seasons = (root_mean_square(np.concatenate([*misses(s)])) for s in (None, *timeline.seasons))
        return {"value": value} | ({"season": min(seasons)} if seasons else {})


def validate(design: Design, settings: CostSettings, holdout: Holdout = USUAL) -> Validation:
    folds = folds_of(design, settings, holdout)
    fits = [Problem(fold.training, settings).best_working for fold in folds]
    return Validation(design, holdout.split_of(design), folds, fits)
