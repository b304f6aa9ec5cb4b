"""What really happens at each learning rate, from running them all together."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from linreg.arrays import Indices
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.descent.batches import batch_size
from linreg.descent.loop import default_rate, descend, step_limit
from linreg.descent.runs import Run
from linreg.descent.settings import MOST_WATCHED_STEPS, SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.lazy import lazy
from linreg.wording import rounded

Zone = Literal["slow", "good", "overshooting", "diverging"]

_STOPS, _FEWEST_STOPS = 61, 15
_SHORT_WATCH, _LONG_WATCH = 1000, 4000
_WORK = 4e9
_ONE_BY_ONE, _TAIL_FRAMES = 30, 60


def frame_steps(last: int) -> Indices:
    """The steps worth showing: the early ones one by one, then ever fewer."""
    steps = list(range(min(last, _ONE_BY_ONE) + 1))
    growth = (max(last, 1) / _ONE_BY_ONE) ** (1 / _TAIL_FRAMES)
    while steps[-1] < last:
        # An odd stride lands on alternate sides of a zigzag, so that it stays visible.
        steps.append(min(last, steps[-1] + (int(steps[-1] * (growth - 1)) | 1)))
    return np.array(steps)


def _stop_count(problem: Problem) -> int:
    return int(np.clip(_STOPS * 30 / problem.size, _FEWEST_STOPS, _STOPS))


def watchable(problem: Problem, settings: SolverSettings) -> SolverSettings:
    """The settings with a number of steps that lets a whole dial run without a wait."""
    solver, size = SOLVERS[settings.solver], problem.size
    work = _stop_count(problem) * (size**2 + (batch_size(problem, settings) or 0) * (size + 16))
    most = min(MOST_WATCHED_STEPS, int(_WORK / work))
    settings = replace(settings, learning_rate=None)
    bounded = replace(
        settings, steps=step_limit(problem, replace(settings, steps=min(settings.steps or _LONG_WATCH, most)))
    )
    if settings.steps or solver.batch or not solver.rule:
        return bounded
    trial = descend(problem, bounded, [default_rate(problem, settings)], np.zeros(1, np.intp))[0]
    return (
        replace(bounded, steps=min(bounded.steps or 0, _SHORT_WATCH))
        if trial.length <= _SHORT_WATCH / 2
        else bounded
    )


def watch(problem: Problem, settings: SolverSettings, rates: list[float | None]) -> list[Run]:
    return descend(problem, settings, rates, frame_steps(settings.steps or 0))


def watch_one(problem: Problem, settings: SolverSettings, rate: float | None = None) -> Run:
    """One run, at the solver's default rate unless another is given."""
    return watch(problem, settings, [rate or default_rate(problem, settings)])[0]


@dataclass(frozen=True)
class Fix:
    """A change of settings that was tried and arrives."""

    kind: Literal["rate", "scaling", "steps", "momentum", "exact"]
    changes: dict[str, Any]


class Dial:
    """`settings` come from `watchable`. A solver with no learning rate has one run and no rates."""

    def __init__(self, problem: Problem, settings: SolverSettings) -> None:
        self.problem, self.settings = problem, settings
        solver, smooth = SOLVERS[settings.solver], not problem.l1.any()
        self.default = default_rate(problem, settings)
        self._edge = solver.limit(problem, settings) if solver.limit else np.inf
        # With an l1 penalty, theory still guarantees plain descent's limit and nothing else.
        self.limit = self._edge if solver.limit and (smooth or solver.quickest) else None
        self.quickest = solver.quickest(problem, settings) if solver.quickest and smooth else None
        self.rates = self._stops(self.default) if self.default else []
        self.runs = watch(problem, settings, [*self.rates] or [None])

    def _stops(self, default: float) -> list[float]:
        solver, edge, special = SOLVERS[self.settings.solver], self._edge, {default}
        if solver.limit:
            low, high = min(edge / 1000, default / 20), 2 * edge
            special |= {rounded(0.95 * edge, 3), rounded(1.05 * edge, 3)}
            if self.quickest and self.quickest < 0.995 * edge:
                special.add(rounded(self.quickest, 3))
        else:
            low, high = default / 300, default * (40 if solver.batch else 100)
        even = [rounded(rate, 2) for rate in np.geomspace(low, high, _stop_count(self.problem))]
        # At the limit itself a run neither arrives nor diverges.
        return sorted(
            special
            | {rate for rate in even if all(abs(rate / other - 1) > 0.04 for other in {edge, *special})}
        )

    def effort(self, run: Run) -> float:
        """The steps to arrive; for an unfinished run, an estimate from its progress so far."""
        if run.outcome == "converged":
            return run.length
        progress = math.log(run.gaps[0] / run.gaps[-1]) if 0 < run.gaps[-1] < run.gaps[0] else 0
        if run.outcome == "diverged" or not progress:
            return np.inf
        return run.length * max(1, math.log(run.gaps[0] / self.problem.tolerance) / progress)

    @lazy
    def best(self) -> Run:
        return min(self.runs, key=self.effort)

    def zone(self, run: Run) -> Zone:
        rate, effort, least = run.learning_rate or 0, self.effort(run), self.effort(self.best)
        if run.outcome == "diverged":
            return "diverging"
        # A run that leaps from wall to wall, or far above its start, overshoots however soon it arrives.
        bouncing = rate > 0.88 * self._edge or run.gaps.max() > 2 * max(run.gaps[0], self.problem.best_cost)
        if bouncing or (rate > (self.best.learning_rate or 0) and effort > 1.5 * least + 10):
            return "overshooting"
        return "good" if run.outcome == "converged" and effort <= max(3 * least, 120) else "slow"

    @lazy
    def presets(self) -> dict[Zone, float | None]:
        """A rate that shows each behaviour, or None if no rate on the dial does."""
        zones: dict[str, list[float]] = {"slow": [], "good": [], "overshooting": [], "diverging": []}
        for rate, run in zip(self.rates, self.runs, strict=False):
            zones[self.zone(run)].append(rate)
        right = (
            self.default if self.default in zones["good"] or not zones["good"] else self.best.learning_rate
        )

        def nearest(zone: str, wanted: float) -> float | None:
            return min(zones[zone], key=lambda rate: abs(math.log(rate / wanted)), default=None)

        edge = zones["diverging"][0] if zones["diverging"] else self.rates[-1]
        return {
            "slow": nearest("slow", (right or 1) / 20),
            "good": right,
            "overshooting": nearest("overshooting", edge * (0.9 if self.limit else 0.5)),
            "diverging": nearest("diverging", edge),
        }

    def run_at(self, rate: float | None) -> Run:
        """The run at any rate, on the dial or not; None means the default."""
        rate = rate or self.default
        if not self.rates or rate in self.rates:
            return self.runs[self.rates.index(rate) if self.rates and rate else 0]
        return watch_one(self.problem, self.settings, rate)

    @lazy
    def fix(self) -> Fix:
        """The smallest change that gets a failed run to the best fit."""
        if self.rates and self.best.outcome == "converged":
            right = self.run_at(self.presets["good"])
            rate = (right if right.outcome == "converged" else self.best).learning_rate or 0
            return Fix("rate", {"learning_rate": rate})
        candidates = []
        if self.problem.scaling == "none":
            candidates.append(Fix("scaling", {"scaling": "standard", "steps": None}))
        if (self.settings.steps or 0) < _SHORT_WATCH:
            candidates.append(Fix("steps", {"steps": None}))
        if self.settings.solver != "momentum":
            candidates.append(
                Fix("momentum", {"solver": "momentum", "beta": SolverSettings.beta, "steps": None})
            )
        for candidate in candidates:
            changes: dict[str, Any] = candidate.changes | {"learning_rate": None}
            settings = SolverSettings.among(vars(self.settings) | changes | {"start": None})
            problem = Problem(self.problem.design, CostSettings.among(vars(self.problem.settings) | changes))
            if watch_one(problem, watchable(problem, settings)).outcome == "converged":
                return Fix(candidate.kind, changes)
        return Fix("exact", {"solver": "exact"})
