"""The player's main show: one solver on one surface, with every rate of the dial ready to draw."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal
from uuid import uuid4

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.cost.surface import surface_of
from linreg.descent.batches import batch_size
from linreg.descent.dial import Dial
from linreg.descent.runs import Run
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.descent.watching import watchable, wrong_start
from linreg.design.design import Design
from linreg.errors import InputError
from linreg.explain import formulas, landscape, quality
from linreg.explain import runs as words
from linreg.explain.effects import importances
from linreg.explain.equation import Equation
from linreg.figures.fit_panel import FitView, RowNames
from linreg.figures.packing import pack
from linreg.figures.show import Panel, Show, Track
from linreg.figures.style import BEST, LEVELS, MUTED, POINTS, RUN, UNSEEN, Json, key_entry
from linreg.figures.surface_panel import surface_panel
from linreg.figures.tracks import LossView, equation_parts, lit_points, tracks
from linreg.figures.weights_panel import WeightsView
from linreg.lazy import lazy
from linreg.options import Between, Options, Several, option
from linreg.statistics.profiles import numeric_places, sample_of
from linreg.statistics.replay import unseen_errors
from linreg.statistics.validation import FEWEST_ROWS, USUAL, Holdout, Validation, validate
from linreg.wording import number

RUN_KEY = [key_entry("this step", RUN), key_entry("best fit", BEST, "dashed")]
_POINTS_KEY = [key_entry("this step", RUN, "dot"), key_entry("best fit", f"{POINTS}66", "dot")]
_LEVELS_KEY = [key_entry("this step", MUTED), key_entry("best fit", MUTED, "dashed")]
_QUICK_CELLS = 1_000_000


@dataclass(frozen=True)
class View(Options):
    """`along` is a feature, by default the most important number, and `plane` adds the next in 3D.

    The run starts at `drop` on the surface's floor, or else from `zeros` or a plainly wrong line.
    """

    along: str | None = None
    predicted: bool = False
    plane: bool = False
    pair: tuple[str, ...] = ()
    drop: tuple[float, ...] = option((), Several(Between(-1.0, 1.0)))
    zeros: bool = False
    points: bool = True


def slice_pair(problem: Problem, names: tuple[str, ...]) -> tuple[int, int] | None:
    places = [problem.names.index(name) for name in dict.fromkeys(names) if name in problem.names]
    return (places[0], places[1]) if len(places) == 2 else None


def place_along(problem: Problem, name: str | None) -> int:
    features = problem.design.recipe.features
    if name in features:
        return features.index(name)
    numbers = numeric_places(problem.design)
    # Along a yes or no, the points are only two stripes.
    varied = [i for i in numbers if len(np.unique(sample_of(problem.design).values[i])) > 2]
    return max(varied or numbers or range(len(features)), key=importances(problem).__getitem__)


def place_beside(problem: Problem, place: int, plane: bool) -> int | None:
    """The most important other number for a plane, or else category with a colour for each level."""
    inputs, numbers = problem.design.terms.inputs, numeric_places(problem.design)
    others = [i for i in numbers if plane and i != place] or [
        i for i, source in enumerate(inputs) if 1 < len(source.levels) <= len(LEVELS)
    ]
    return max(others, key=importances(problem).__getitem__) if others and place in numbers else None


class Stage:
    """Everything about a run that does not depend on its learning rate."""

    def __init__(
        self,
        design: Design,
        cost: CostSettings,
        settings: SolverSettings,
        view: View,
        holdout: Holdout = USUAL,
        row_names: RowNames | None = None,
    ) -> None:
        self.id, self.view, self.holdout, self.row_names = uuid4().hex, view, holdout, row_names
        self.problem = problem = Problem(design, cost)
        home = np.zeros(problem.size) if view.zeros else wrong_start(problem)
        self.surface = surface_of(problem, home, slice_pair(problem, view.pair))
        self.start = self.surface.weights(self.surface.within_rim(np.array(view.drop))) if view.drop else home
        self.settings = replace(settings, start=tuple(self.start.tolist()))
        self.stepping = SOLVERS[settings.solver].rule is not None

    @lazy
    def dial(self) -> Dial:
        return Dial(self.problem, watchable(self.problem, self.settings))

    def fit_view(self, detailed: bool) -> FitView:
        """A `detailed` one shows a second feature too, which leaves no room for several runs."""
        problem, view = self.problem, self.view
        place = None if view.predicted and view.points else place_along(problem, view.along)
        beside = place_beside(problem, place, view.plane) if detailed and place is not None else None
        start = problem.basis.to_working @ self.start if self.stepping else None
        return FitView(
            problem.design, problem.best_working, place, start, beside=beside, names=self.row_names
        )

    @lazy
    def fit(self) -> FitView:
        return self.fit_view(detailed=True)

    @lazy
    def equation(self) -> Equation:
        return Equation(self.problem.design, self.problem.best_working)

    @lazy
    def loss(self) -> LossView:
        run = self.dial.runs[0]
        return LossView.of(
            self.problem, run, (self.dial.settings.steps or 0) if self.dial.rates else run.length
        )

    @lazy
    def weights(self) -> WeightsView | None:
        return WeightsView(self.problem, self.start) if self.problem.size > 2 and self.stepping else None

    @lazy
    def validation(self) -> Validation | None:
        """None with too few rows to hold any back."""
        with suppress(InputError):
            return validate(self.problem.design, self.problem.settings, self.holdout)
        return None

    @property
    def is_slow_to_test(self) -> bool:
        """Whether testing a run on unseen rows takes long enough to be worth showing the run first."""
        many_cells = self.problem.design.count * self.problem.size > _QUICK_CELLS
        return many_cells or bool(batch_size(self.problem, self.settings))

    @property
    def starting(self) -> Json:
        """What the player needs to offer another start."""
        return {"dropped": bool(self.view.drop), "zeros": self.view.zeros}

    def _tracks(self, runs: list[Run]) -> list[Track]:
        found = tracks(runs, self.surface, self.fit, self.loss, self.equation, self.weights)
        for track, run in zip(found, runs, strict=True):
            track["zone"] = self.dial.zone(run)
            track["verdict"] = words.verdict(self.problem, self.settings, run)
        return found

    def _panels(self) -> list[Panel]:
        fit = self.fit.panel(with_points=self.view.points)
        if not self.stepping:
            return [surface_panel(self.surface), fit]
        key = _POINTS_KEY if self.fit.place is None else _LEVELS_KEY if "levels" in fit else RUN_KEY
        loss = self.loss.panel()
        if self.problem.design.count >= FEWEST_ROWS:
            loss["key"] = [key_entry("unseen rows", UNSEEN, "dashed")]
        bars = [self.weights.panel()] if self.weights else []
        return [surface_panel(self.surface), fit | {"key": key}, loss, *bars]

    @lazy
    def _standing(self) -> Show:
        dial, problem = self.dial, self.problem
        may_fail = dial.rates or dial.runs[0].outcome != "converged"
        update = [formulas.update(problem, self.settings)] if self.stepping else []
        return {
            "id": self.id,
            "layout": "main" if self.stepping else "row",
            "introduction": landscape.introduction(problem.design.target.name),
            "opening": words.opening(bool(self.view.drop), self.view.zeros),
            "motions": words.motions(noisy=bool(batch_size(problem, self.settings))),
            "panels": self._panels(),
            "tracks": self._tracks(dial.runs),
            "shown": [],
            "score": "Cost",
            "equation": equation_parts(self.equation),
            "formulas": [formulas.cost(problem), *update, formulas.normal_equation(problem)],
            "lit": lit_points(problem, dial.settings, self.fit) if self.view.points else None,
            "dial": dial_parts(dial) if dial.rates else None,
            "fix": {"label": words.remedy(dial.fix), "rate": dial.fix.changes.get("learning_rate")}
            if may_fail
            else None,
            "start": self.starting if self.stepping else None,
        }

    def show(self, rate: float | None, tested: Literal["none", "chosen", "all"] = "chosen") -> Show:
        """The show with this rate chosen. A rate between the dial's stops adds one track.

        Testing a run on unseen rows repeats it on each fold, so `tested` says which runs to do it for.
        """
        run, runs, found = self.dial.run_at(rate), [*self.dial.runs], [*self._standing["tracks"]]
        if run not in runs:
            runs, found = [*runs, run], found + self._tracks([run])
        show = self._standing | {"tracks": found, "shown": [runs.index(run)]}
        if tested == "none" or not self.validation:
            return show
        if self.stepping:
            chosen = runs if tested == "all" else [run]
            for one, errors in zip(
                chosen, unseen_errors(self.problem, self.dial.settings, chosen, self.validation), strict=True
            ):
                found[runs.index(one)] = found[runs.index(one)] | {"unseen": self._unseen(one, errors)}
        return show | {"doubt": words.doubt(self.problem, self.validation)}

    def _unseen(self, run: Run, errors: Floats) -> Json:
        """On the cost's own scale, which is half the mean squared error."""
        places = self.loss.places(run.steps.astype(float), errors / 2 - self.problem.best_cost)
        misses = [quality.miss(self.problem.design.target, error) for error in np.sqrt(errors)]
        return {"places": pack(places), "texts": [f"misses by {miss}" for miss in misses]}


def dial_parts(dial: Dial) -> Json:
    def mark(name: str, rate: float | None) -> Json | None:
        if rate is None:
            return None
        place = np.interp(np.log(rate), np.log(dial.rates), np.linspace(0, 1, len(dial.rates)))
        beside_limit = name == "quickest" and number(rate) == number(dial.limit or 0)
        return {
            "label": "quickest just below" if beside_limit else f"{name} {number(rate)}",
            "place": float(place),
        }

    return {
        "rates": dial.rates,
        "zones": words.ZONE_NAMES,
        "quickest": mark("quickest", dial.quickest),
        "limit": mark("safe below" if dial.problem.l1.any() else "limit", dial.limit),
        "presets": [{"label": words.PRESET_NAMES[zone], "rate": rate} for zone, rate in dial.presets.items()],
    }
