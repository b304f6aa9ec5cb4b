"""The player's main show: one solver on one surface, with every rate of the dial ready to draw."""

from dataclasses import dataclass, replace
from uuid import uuid4

import numpy as np

from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.cost.surface import surface_of
from linreg.descent.dial import Dial, watch_one, watchable
from linreg.descent.loop import start_weights
from linreg.descent.runs import Run
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.design.design import Design
from linreg.explain.effects import importances
from linreg.explain.equation import Equation
from linreg.explain.runs import PRESET_NAMES, ZONE_NAMES, remedy, verdict
from linreg.figures.fit_panel import FitView
from linreg.figures.show import Show, Track
from linreg.figures.style import BEST, POINTS, RUN, Json, key_entry
from linreg.figures.surface_panel import surface_panel
from linreg.figures.tracks import LossView, equation_parts, lit_points, tracks
from linreg.lazy import lazy
from linreg.options import Between, Options, Several, option
from linreg.statistics.profiles import numeric_places
from linreg.wording import number

RUN_KEY = [key_entry("this step", RUN), key_entry("best fit", BEST, "dashed")]
_POINTS_KEY = [key_entry("this step", RUN, "dot"), key_entry("best fit", f"{POINTS}66", "dot")]


@dataclass(frozen=True)
class View(Options):
    """`along` is a feature, by default the most important number. `drop` is a start in the surface's box."""

    along: str | None = None
    predicted: bool = False
    pair: tuple[str, ...] = ()
    drop: tuple[float, ...] = option((), Several(Between(-1.0, 1.0)))
    points: bool = True


def slice_pair(problem: Problem, names: tuple[str, ...]) -> tuple[int, int] | None:
    places = [problem.names.index(name) for name in dict.fromkeys(names) if name in problem.names]
    return (places[0], places[1]) if len(places) == 2 else None


def place_along(problem: Problem, name: str | None) -> int:
    features = problem.design.recipe.features
    if name in features:
        return features.index(name)
    return max(numeric_places(problem.design) or range(len(features)), key=importances(problem).__getitem__)


class Stage:
    """Everything about a run that does not depend on its learning rate."""

    def __init__(self, design: Design, cost: CostSettings, settings: SolverSettings, view: View) -> None:
        self.id, self.view = uuid4().hex, view
        self.problem = Problem(design, cost)
        self.surface = surface_of(self.problem, pair=slice_pair(self.problem, view.pair))
        if view.drop:
            settings = replace(settings, start=tuple(self.surface.weights(np.array(view.drop)).tolist()))
        self.settings = settings

    @lazy
    def watched(self) -> SolverSettings:
        return watchable(self.problem, self.settings)

    @lazy
    def dial(self) -> Dial:
        return Dial(self.problem, self.watched)

    def run(self, rate: float | None) -> Run:
        """One run alone, for a page that does not need the whole dial."""
        return watch_one(self.problem, self.watched, rate)

    @lazy
    def fit(self) -> FitView:
        problem = self.problem
        place = None if self.view.predicted and self.view.points else place_along(problem, self.view.along)
        start = problem.basis.to_working @ start_weights(problem, self.settings)
        return FitView(
            problem.design, problem.best_working, place, start if SOLVERS[self.settings.solver].rule else None
        )

    @lazy
    def equation(self) -> Equation:
        return Equation(self.problem.design, self.problem.best_working)

    @lazy
    def loss(self) -> LossView:
        longest = max(run.length for run in self.dial.runs)
        return LossView.of(
            self.problem, self.dial.runs[0], self.dial.settings.steps or 0 if self.dial.rates else longest
        )

    def _tracks(self, runs: list[Run]) -> list[Track]:
        found = tracks(runs, self.surface, self.fit, self.loss, self.equation)
        for track, run in zip(found, runs, strict=True):
            track["zone"] = self.dial.zone(run)
            track["verdict"] = verdict(self.problem, self.settings, run, track["zone"] == "overshooting")
            track["settled"] = bool(run.gaps[-1] <= self.problem.tolerance)
        return found

    @lazy
    def _standing(self) -> Show:
        dial, stepping = self.dial, SOLVERS[self.settings.solver].rule is not None
        may_fail = dial.rates or dial.runs[0].outcome != "converged"
        key = _POINTS_KEY if self.fit.place is None else RUN_KEY
        fit = self.fit.panel(with_points=self.view.points) | {"key": key if stepping else []}
        return {
            "id": self.id,
            "layout": "main" if stepping else "row",
            "panels": [surface_panel(self.surface), fit, *([self.loss.panel()] if stepping else [])],
            "tracks": self._tracks(dial.runs),
            "shown": [],
            "score": "Cost",
            "equation": equation_parts(self.equation),
            "lit": lit_points(self.problem, dial.settings, self.fit) if self.view.points else None,
            "dial": dial_parts(dial) if dial.rates else None,
            "fix": {"label": remedy(dial.fix), "rate": dial.fix.changes.get("learning_rate")}
            if may_fail
            else None,
            "droppable": stepping,
            "dropped": bool(self.view.drop),
        }

    def show(self, rate: float | None) -> Show:
        """The show with this rate chosen. A rate between the dial's stops adds one track."""
        run, standing = self.dial.run_at(rate), self._standing
        if run in self.dial.runs:
            return standing | {"shown": [self.dial.runs.index(run)]}
        return standing | {"tracks": standing["tracks"] + self._tracks([run]), "shown": [len(self.dial.runs)]}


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
        "zones": ZONE_NAMES,
        "quickest": mark("quickest", dial.quickest),
        "limit": mark("safe below" if dial.problem.l1.any() else "limit", dial.limit),
        "presets": [{"label": PRESET_NAMES[zone], "rate": rate} for zone, rate in dial.presets.items()],
    }
