"""A cost with many valleys: a wave of unknown period on real points, and balls rolled down it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS, Step, update
from linreg.design.design import prepare
from linreg.design.recipe import Recipe
from linreg.examples import load_example
from linreg.explain import lessons
from linreg.wording import rounded

# Periods, in months.
STARTS, SPAN, _YEAR = (6.6, 8.9, 14.0, 19.0), (5.0, 32.0), 12.0
# Each rate is this share of its own surface's limit for plain descent.
SHARES = (0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
STEPS, BETA = 2000, 0.8
# A ball has settled once it stays within this many months of where it ends.
SETTLED = 0.01


@dataclass(frozen=True, eq=False)
class Wave:
    """height × cos(2π × month / period − phase). Only the period is unknown; `yearly` gave the rest."""

    months: Floats
    values: Floats
    height: float
    phase: float
    yearly: Problem

    def _angles(self, periods: Floats) -> Floats:
        return 2 * np.pi * self.months / periods[..., None] - self.phase

    def cost(self, periods: Floats) -> Floats:
        return np.square(self.height * np.cos(self._angles(periods)) - self.values).mean(axis=-1) / 2

    def slope(self, periods: Floats) -> Floats:
        angles = self._angles(periods)
        rises = self.height * np.sin(angles) * (angles + self.phase) / periods[..., None]
        return ((self.height * np.cos(angles) - self.values) * rises).mean(axis=-1)

    def valley(self, period: float) -> int:
        """How many ridges lie to the left of this period."""
        grid = np.linspace(SPAN[0], period, 400)
        rising = self.slope(grid) > 0
        return int((rising[:-1] & ~rising[1:]).sum())


@cache
def co2_wave() -> Wave:
    """Five years of the CO2 example, every other week, less their straight trend."""
    dates, levels = (column for _, column in load_example("co2").frame.items())
    chosen = dates.between("1990", "1995").to_numpy() & (np.arange(len(dates)) % 2 == 0)
    months = ((dates[chosen] - dates[chosen].mean()) / pd.Timedelta(days=365.25 / 12)).to_numpy()
    values = levels[chosen].to_numpy() - np.polyval(np.polyfit(months, levels[chosen], 1), months)
    angles = 2 * np.pi * months / _YEAR
    frame = pd.DataFrame({"cos": np.cos(angles), "sin": np.sin(angles), "value": values})
    yearly = Problem(prepare(frame, Recipe("value", ("cos", "sin"), intercept=False)), CostSettings())
    _, cos, sin = yearly.best_in_user_units
    return Wave(months, values, float(np.hypot(cos, sin)), float(np.arctan2(sin, cos)), yearly)


@cache
def rolled(solver: str) -> tuple[list[float], Floats]:
    """The rates, and the periods by (step, rate, start), from the same rule that moves the line's balls."""
    wave, rule = co2_wave(), SOLVERS[solver].rule
    assert rule is not None
    curvature = np.diff(wave.slope(_YEAR + np.array([-0.005, 0.005])))[0] / 0.01
    rates = [rounded(2 * share / curvature, 2) for share in SHARES]
    starts, each = np.meshgrid(STARTS, rates)
    step, trail = Step(wave.yearly, SolverSettings(solver, beta=BETA), starts, each, starts), [starts]
    for step.number in range(STEPS):
        step.slope = wave.slope(step.weights)
        step.weights = update(step.weights, step.rate, rule(step)[0])
        trail.append(step.weights)
    return rates, np.array(trail)


def fate(periods: Floats) -> tuple[lessons.Fate, int]:
    """What became of one ball, and at which step."""
    wave, inside = co2_wave(), (SPAN[0] <= periods) & (periods <= SPAN[1])
    if not inside[-1]:
        return "flung", int(np.flatnonzero(inside)[-1]) + 1
    settled = int(np.flatnonzero(np.abs(periods - periods[-1]) > SETTLED).max(initial=0)) + 1
    below, above = wave.slope(periods[-1] + np.array([-SETTLED, SETTLED]))
    if settled > 0.9 * STEPS or not below < 0 < above:
        return "restless", STEPS
    return "best" if wave.valley(periods[-1]) == wave.valley(_YEAR) else "stuck", settled
