"""`search`, and the model that it finds, which is tested by searching again without the tested rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from linreg.arrays import AnyArray, Floats, Indices
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.descent.settings import SolverSettings
from linreg.design.chosen import in_words
from linreg.design.design import Design, Progress, design_of, prepare, terms_of
from linreg.design.recipe import Recipe
from linreg.design.rows import Rows, as_frame
from linreg.errors import InputError
from linreg.lazy import kept, lazy
from linreg.model import Model
from linreg.options import Between, Names
from linreg.searching.columns import usable
from linreg.searching.plan import SAMPLED_ROWS, Plan, plan_for, searched_rows
from linreg.statistics.copies import originals
from linreg.statistics.patterns import guesses
from linreg.statistics.scores import Scores, root_mean_square
from linreg.statistics.spread import Spread
from linreg.statistics.validation import Fold, Holdout, Validation, folds_of, refitted

FEWEST_ROWS = 8
_TESTED_ROWS = 40_000
_GLIMPSED_ROWS, _GLIMPSED_CELLS = 1500, 30_000
# Two for the search, and two for each of its five repeats.
_TICKS = 12


def search(
    frame: pd.DataFrame,
    target: str,
    features: Sequence[str] | None = None,
    seed: int = 0,
    *,
    keep: Mapping[str, Any] | Sequence[Sequence[Any]] = Recipe.keep,
    leave_out: Iterable[int] = Recipe.leave_out,
    split: str | None = None,
    progress: Progress | None = None,
) -> "Found":
    """A short model that predicts unseen rows well, from these features or from every usable column."""
    narrowed = {"keep": keep, "leave_out": leave_out}
    holdout = Holdout(split, int(Between(0).checked("seed", seed)), searched=True)
    frame = as_frame(frame)
    offered = [name for name in frame.columns if name != target] if features is None else features
    asked = Recipe.among(vars(Recipe(target, Names().checked("features", offered))) | narrowed)
    names, passed_over = usable(frame, target, asked.features)
    base = prepare(frame, replace(asked, features=tuple(names)))
    if base.count < FEWEST_ROWS:
        raise InputError(
            f"A search needs {FEWEST_ROWS} complete rows or more, and there are {base.count}. Add rows."
        )
    searching = Search(frame, base, holdout, passed_over, progress)
    return searching.model(len(searching.plan.steps))


class Search:
    """`base` has every usable feature. Whatever needs the search repeated is worked out when asked for."""

    def __init__(
        self,
        frame: pd.DataFrame,
        base: Design,
        holdout: Holdout,
        passed_over: dict[str, str],
        progress: Progress | None,
    ) -> None:
        self.frame, self.base, self.holdout, self.passed_over = (
            frame.copy(deep=False),
            base,
            holdout,
            passed_over,
        )
        self.progress, self._ticks, self.is_series = progress, 0, holdout.is_series(base)
        self.plan = plan_for(base, self.is_series, self._tick)

    def _tick(self) -> None:
        self._ticks += 1
        if self.progress:
            self.progress(min(self._ticks / _TICKS, 1))

    def finish(self) -> None:
        """Do now all that reports progress."""
        _ = self.path
        self.progress = None

    def recipe(self, count: int) -> Recipe:
        return replace(
            self.plan.recipe(count), keep=self.base.recipe.keep, leave_out=self.base.recipe.leave_out
        )

    def model(self, count: int) -> "Found":
        """The model of the first `count` steps."""
        Between(0, len(self.plan.steps)).checked("The number of steps", count)
        return Found(prepare(self.frame, self.recipe(count)), self, count)

    @lazy
    def trials(self) -> list[tuple[Fold, Plan]]:
        """Folds of `base`, each with what a search found in its training rows alone."""
        base = self.base
        if (
            base.count < 1.5 * SAMPLED_ROWS
            or self.holdout.split_of(base) == "last"
            or originals(base) is not None
        ):
            folds = folds_of(base, CostSettings(), self.holdout)
            return [
                (
                    fold,
                    plan_for(
                        fold.training, self.holdout.is_series(fold.training) and self.is_series, self._tick
                    ),
                )
                for fold in folds
            ]
        # The search saw only a sample, so the other rows can test it as it is.
        seen = searched_rows(base, False)
        unseen = np.setdiff1d(base.rows.sample(SAMPLED_ROWS + _TESTED_ROWS), seen)
        return [(refitted(base, seen, unseen), self.plan)]

    @kept
    def predictions(self, count: int, logged: bool) -> Floats:
        """For the unseen rows, in the target's units. The last step stands for each repeat's whole model.

        With `logged`, each repeat must log the target too, since another's misses mean little as factors.
        """
        parts = []
        for fold, best in self.trials:
            plan = (best.as_logged or best) if logged else best
            steps = len(plan.steps) if count == len(self.plan.steps) else count
            recipe, rows = plan.recipe(steps), fold.training.rows
            training = design_of(self.rows_for(recipe, rows.positions(rows.sample(2 * SAMPLED_ROWS))), recipe)
            unseen = self.rows_for(recipe, self.base.rows.positions(fold.chosen))
            with np.errstate(all="ignore"):
                blocks = (block[:, :-1] for block in training.expansion.blocks(unseen))
                fit = Problem(training, plan.settings(steps)).best_working
                found = training.target.decode(np.concatenate([block @ fit for block in blocks]))
            # A row that the model cannot predict, such as a zero under a logarithm, gets the average.
            parts.append(
                np.where(np.isfinite(found), found, fold.training.target.mean + fold.training.means[-1])
            )
        return np.concatenate(parts)

    def rows_for(self, recipe: Recipe, positions: Indices | None) -> Rows:
        columns = {column.name: column for column in self.base.rows.columns}
        return Rows([columns[name] for name in (*recipe.features, recipe.target)], positions)

    @lazy
    def path(self) -> pd.DataFrame:
        """What each step `added`, the `terms` by then, and the unseen `error` in the target's units."""
        actual = self.base.heights()[np.concatenate([fold.chosen for fold, _ in self.trials])]
        sample, rows = self.base.rows.positions(self.base.rows.sample(SAMPLED_ROWS)), list[list[Any]]()
        for count in range(len(self.plan.steps) + 1):
            recipe = self.recipe(count)
            terms = terms_of(self.rows_for(recipe, sample), recipe).width - 1 if count else 0
            predicted, logged = self.predictions(count, False), self.predictions(count, self.plan.by_factor)
            rows.append([self._added(count), terms, root_mean_square(actual - predicted)])
            if self.plan.by_factor:
                rows[-1].append(
                    np.exp(root_mean_square(np.log(actual / logged.clip(self.base.target.low / 2))))
                )
            self._tick()
        return pd.DataFrame(rows, columns=["added", "terms", "error", "factor"][: len(rows[0])]).rename_axis(
            "step"
        )

    def _added(self, count: int) -> str:
        if not count:
            return "nothing: the geometric mean" if self.plan.target_logged else "nothing: the average"
        step, names = self.plan.steps[count - 1], self.plan.names
        if step.family in ("feature", "scale"):
            logged = (step.places[0] in self.plan.logged) == (step.family == "feature")
            return f"ln({names[step.places[0]]})" if logged else f"{names[step.places[0]]}"
        assert step.chosen
        return in_words(step.chosen)


@dataclass(frozen=True, eq=False)
class Retested(Validation):
    """Scores from `predicted`, in the target's units, which searches made that never saw those rows."""

    predicted: Floats
    # The same from searches that scaled the target as this model does.
    alike: Floats

    @lazy
    def residuals(self) -> Floats:
        target = self.design.target
        predicted = self.alike.clip(target.decode(np.array(target.low)) / 2) if target.logged else self.alike
        return self.design.heights()[self.chosen] - target.encode(predicted)

    @lazy
    def predictions(self) -> Floats:
        return self.predicted

    def predictions_of(self, picked: AnyArray) -> Floats:
        return self.predicted[picked]

    @lazy
    def rmse(self) -> float:
        return root_mean_square(self.residuals)

    @property
    def r2(self) -> float:
        actual = self.design.heights()[self.chosen]
        return Scores.of(actual, actual - self.residuals).r2

    @lazy
    def baseline_rmse(self) -> float:
        return root_mean_square(self.design.heights()[self.chosen] - guesses(self))


class Found(Model):
    """A model whose terms a search chose. Its errors on unseen rows and its ranges allow for that."""

    def __init__(self, design: Design, search: Search, count: int) -> None:
        super().__init__(
            design, search.plan.settings(count), SolverSettings(seed=search.holdout.seed), search.holdout
        )
        self.search, self.count = search, count

    @property
    def path(self) -> pd.DataFrame:
        return self.search.path

    def shorter(self, steps: int) -> "Found":
        """The model after this many steps of the `path`."""
        return self.search.model(steps)

    @lazy
    def _retested(self) -> Retested:
        base, design = self.search.base, self.design
        if base.count != design.count:
            design = design_of(self.search.rows_for(design.recipe, base.rows.index), design.recipe)
        folds = [fold for fold, _ in self.search.trials]
        predicted = (self.search.predictions(self.count, logged) for logged in (False, design.target.logged))
        return Retested(design, self.holdout.split_of(base), folds, [], *predicted)

    def cross_validate(self, split: str | None = None) -> Validation:
        own = split in (None, self.holdout.split_of(self.search.base))
        return self._retested if own else super().cross_validate(split)

    @kept
    def spread(self, of: str = "case", method: str = "auto") -> Spread:
        spread = super().spread(of, method)
        if (of, method) != ("case", "auto"):
            return spread
        flattered = super().cross_validate().mae
        return spread.widened(max(self._retested.mae / flattered, 1) if flattered else 1)


def gain_in_reach(model: Model, frame: pd.DataFrame) -> float:
    """From a quick search on a sample: about what share of this model's miss a better one would save."""
    design, target = model.design, model.design.target
    most = int(np.clip(_GLIMPSED_CELLS // frame.shape[1], 200, _GLIMPSED_ROWS))
    # Evenly spaced, so that a series stays one.
    sample = frame.iloc[design.rows.positions(np.arange(0, design.count, -(-design.count // most)))]
    try:
        plan = search(sample, target.name, split=model.holdout.split).search.plan
    except InputError:
        return 0.0
    seen = root_mean_square(sample[target.name].to_numpy(float) - model.predict(sample))
    missed = model.cross_validate().in_units.rmse if design.count <= most or model.is_series else seen
    return (
        1 - plan.error / missed
        if plan.steps and not plan.by_factor and missed > 1e-6 * np.ptp(sample[target.name])
        else 0.0
    )
