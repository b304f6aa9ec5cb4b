"""What really happens at each learning rate, from running them all together."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.descent.loop import default_rate, start_weights
from linreg.descent.runs import Run
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.descent.watching import (
    SHORT_WATCH,
    finish_line,
    stop_count,
    watch,
    watch_one,
    watchable,
    weights_of,
)
from linreg.lazy import lazy
from linreg.wording import rounded

# Where no rate arrives, those that get "nearest" take the place of the "good".
Zone = Literal["slow", "good", "nearest", "overshooting", "diverging"]
# Shares of the limit that are always on the dial, and the digits that keep each on its own side of it.
_NEAR_THE_LIMIT = {0.95: 3, 0.995: 4, 0.9998: 5, 1.05: 3}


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
        self.runs = watch(problem, settings, self.rates or [None])

    def _stops(self, default: float) -> list[float]:
        edge, special = self._edge, {default}
        if edge < np.inf:
            low, high = min(edge / 1000, default / 50), 2 * edge
            # In a ravine the quickest rate is close to the limit, and only one closer still is too large.
            special |= {rounded(share * edge, digits) for share, digits in _NEAR_THE_LIMIT.items()}
            # Plain descent's quickest rate, which is also momentum's at its best beta.
            quickest = edge * self.problem.steepest / (self.problem.steepest + self.problem.flattest)
            if quickest < 0.99 * edge:
                special.add(rounded(quickest, 3))
        else:
            low, high = default / 300, default * 100
        even = [rounded(rate, 2) for rate in np.geomspace(low, high, stop_count(self.problem))]
        # At the limit itself a run neither arrives nor diverges.
        apart = {rate for rate in even if all(abs(rate / other - 1) > 0.04 for other in {edge, *special})}
        return sorted(special | apart)

    def _journey(self, run: Run) -> float:
        """How many times the gap must shrink by e for the run to arrive."""
        return math.log(max(run.gaps[0] / finish_line(self.problem).gap, 1))

    def effort(self, run: Run) -> float:
        """The steps to arrive; for an unfinished run, an estimate from its progress so far."""
        if run.outcome == "converged":
            return run.length
        progress = math.log(run.gaps[0] / run.gaps[-1]) if 0 < run.gaps[-1] < run.gaps[0] else 0
        if run.outcome == "diverged" or not progress:
            return np.inf
        return 1 + run.length * max(1, self._journey(run) / progress)

    @lazy
    def best(self) -> Run:
        return min(self.runs, key=lambda run: (self.effort(run), run.gaps[-1]))

    def zone(self, run: Run) -> Zone:
        rate, best, least = run.learning_rate or 0, self.best.learning_rate or 0, self.effort(self.best)
        if run.outcome == "diverged":
            return "diverging"
        # Below the best rate, a run that covers a fifth of the way with each step is quick enough.
        enough = 1.3 * least + 3 if rate > best else max(2 * least, 2.5 * self._journey(run) + 1)
        if run.outcome == "converged" and run.length <= enough:
            return "good"
        if (
            self.best.outcome != "converged"
            and rate >= best / 1.5
            and (rate <= best or self.effort(run) < least)
        ):
            return "nearest"
        return "overshooting" if rate > best else "slow"

    @lazy
    def right(self) -> Run:
        """At the solver's default rate if that does well here, and otherwise at the best."""
        usual = self.runs[self.rates.index(self.default) if self.default else 0]
        return usual if self.zone(usual) in ("good", "nearest") else self.best

    @lazy
    def presets(self) -> dict[Zone, float | None]:
        """Rising rates that show each behaviour, or None where no rate on the dial does."""
        right, effort = self.right.learning_rate or 0, self.effort(self.right)
        worse = [
            (rate, run) for rate, run in zip(self.rates, self.runs, strict=True) if self.effort(run) > effort
        ]
        diverging = next((rate for rate, run in worse if rate > right and run.outcome == "diverged"), None)
        small = [rate for rate, run in worse if rate < right and self.zone(run) == "slow"]
        large = [
            (self.effort(run) < 1.5 * effort, rate)
            for rate, run in worse
            if right < rate < (diverging or np.inf) and self.zone(run) == "overshooting"
        ]
        # The first that is clearly slower, or else the largest.
        clearly = [rate for mild, rate in large if not mild]
        return {
            "slow": min(small, key=lambda rate: abs(math.log(50 * rate / right)), default=None),
            "good": right,
            "overshooting": clearly[0] if clearly else large[-1][1] if large else None,
            "diverging": diverging,
        }

    def run_at(self, rate: float | None) -> Run:
        """The run at any rate, on the dial or not; None means the one that is just right."""
        if not rate or not self.rates:
            return self.right
        return (
            self.runs[self.rates.index(rate)]
            if rate in self.rates
            else watch_one(self.problem, self.settings, rate)
        )

    @lazy
    def fix(self) -> Fix:
        """The smallest change that gets a failed run to the best fit."""
        if self.rates and self.right.outcome == "converged":
            return Fix("rate", {"learning_rate": self.right.learning_rate})
        candidates = []
        if self.problem.scaling == "none":
            candidates.append(Fix("scaling", {"scaling": "standard"}))
        if (self.settings.steps or 0) < SHORT_WATCH:
            candidates.append(Fix("steps", {}))
        if self.settings.solver != "momentum":
            candidates.append(Fix("momentum", {"solver": "momentum", "beta": SolverSettings.beta}))
        line = self.problem.basis.to_working @ start_weights(self.problem, self.settings)
        for candidate in candidates:
            changes: dict[str, Any] = candidate.changes | {"learning_rate": None, "steps": None}
            problem = Problem(self.problem.design, CostSettings.among(vars(self.problem.settings) | changes))
            settings = SolverSettings.among(
                vars(self.settings) | changes | {"start": weights_of(problem, line)}
            )
            if watch_one(problem, watchable(problem, settings)).outcome == "converged":
                return replace(candidate, changes=changes)
        return Fix("exact", {"solver": "exact"})
