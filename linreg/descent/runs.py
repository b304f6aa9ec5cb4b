"""A run of descent: when it ends, and the record that it leaves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg.arrays import AnyArray, Floats, Indices
from linreg.cost.problem import Problem

Outcome = Literal["converged", "unfinished", "diverged"]
# For each run that ended in a stride, by its place among those running: its last step there, and how.
Endings = dict[int, tuple[int, Outcome]]

# One lucky step through the finish is not an arrival.
PATIENCE = 50
# Times the starting gap. Only theory can tell that a run so high will never come back.
_BLOWN_UP, _PAST_RETURN = 1e8, 1e50


@dataclass(frozen=True)
class Finish:
    """A run arrives at the first of `patience` steps in a row within `gap` of the lowest cost."""

    gap: float
    patience: int = 1
    # Stops the run here, without changing the schedule of a decaying rate.
    at_step: int | None = None


@dataclass(frozen=True, eq=False)
class Moves:
    """The step taken from each kept point: after = shrink(weights - rates * directions)."""

    directions: Floats
    rates: Floats
    after: Floats


@dataclass(frozen=True, eq=False)
class Run:
    """Row i describes step `steps[i]`, from step 0, before any update.

    `gaps` is the cost above the lowest.
    """

    steps: Indices
    weights: Floats
    costs: Floats
    gaps: Floats
    outcome: Outcome
    learning_rate: float | None = None
    moves: Moves | None = None

    @property
    def length(self) -> int:
        """The number of steps taken."""
        return int(self.steps[-1])

    @classmethod
    def standing(cls, problem: Problem) -> "Run":
        """The exact solver's: at the optimum from the start."""
        lowest = np.array([problem.best_cost])
        return cls(np.zeros(1, np.intp), problem.best_scaled[None], lowest, np.zeros(1), "converged")


class Referee:
    """Ends runs by their distance from the exact optimum: a flat loss curve proves nothing."""

    def __init__(
        self, problem: Problem, start: Floats, last: int, finish: Finish, above_limit: AnyArray, bounded: bool
    ) -> None:
        self.last, self.finish, self.above_limit = last, finish, above_limit
        self.start_gap = float(problem.gap(start))
        height = max(self.start_gap, problem.best_cost, finish.gap, problem.tolerance)
        self.ceilings = np.where(above_limit, _BLOWN_UP, _PAST_RETURN) * min(height, 1e250)
        self.too_high_to_end = np.inf if bounded else _BLOWN_UP * height
        self.smooth = not problem.l1.any()

    def judge(self, running: Indices, first: int, gaps: Floats) -> Endings:
        """`gaps` is (steps, runs) from step `first`. Its last `patience` rows are only a look ahead."""
        patience = self.finish.patience
        now, arrived = gaps[:-patience], gaps[:-1] <= self.finish.gap
        if patience > 1:
            counts = np.cumsum(np.vstack([np.zeros(len(running), bool), arrived]), axis=0)
            arrived = counts[patience:] - counts[:-patience] == patience
        # Stopping before an overflow keeps every recorded number finite.
        blown = (now > self.ceilings[running]) | ~(gaps[1 : len(now) + 1] < 1e300)
        over = arrived | blown
        over[-1] |= first + len(now) - 1 == self.last

        endings: Endings = {}
        for place in np.flatnonzero(over.any(axis=0)).tolist():
            end, run = int(over[:, place].argmax()), running[place]
            gap = now[end, place]
            # Above the limit an l1 penalty can hold a run in a cycle, or let it arrive after all.
            hopeless = self.above_limit[run] and (self.smooth or gap > self.start_gap)
            if arrived[end, place]:
                endings[place] = end, "converged"
            elif blown[end, place] or hopeless or gap > self.too_high_to_end:
                endings[place] = end, "diverged"
            else:
                endings[place] = end, "unfinished"
        return endings


class Logbook:
    """Holds the kept steps of each run."""

    def __init__(
        self, problem: Problem, rates: Sequence[float | None], last: int, keep: Indices | None
    ) -> None:
        self.best_cost, self.rates = problem.best_cost, rates
        self.keep = np.arange(last + 1) if keep is None else np.append(keep[keep < last], last)
        self.with_moves = keep is not None
        self.gaps = np.empty((len(self.keep), len(rates)))
        self.states = np.empty((4 if self.with_moves else 1, len(self.keep), len(rates), problem.size))
        self.endings: dict[int, tuple[int, int, Outcome]] = {}

    def record(
        self,
        running: Indices,
        first: int,
        visited: Floats,
        gaps: Floats,
        moves: Sequence[tuple[Floats, ...]],
        endings: Endings,
    ) -> None:
        low, high = np.searchsorted(self.keep, [first, first + len(moves)])
        kept = self.keep[low:high] - first
        self.gaps[low:high, running] = gaps[kept]
        self.states[0, low:high][:, running] = visited[kept]
        if self.with_moves:
            for slot, i in enumerate(kept.tolist(), low):
                self.states[1:, slot, running] = moves[i]
        for place, (end, outcome) in endings.items():
            run, slot = int(running[place]), int(np.searchsorted(self.keep, first + end))
            self.gaps[slot, run], self.states[0, slot, run] = gaps[end, place], visited[end, place]
            if self.with_moves:
                self.states[1:, slot, run] = [part[place] for part in moves[end]]
            self.endings[run] = slot, first + end, outcome

    def runs(self) -> list[Run]:
        runs = []
        for run, rate in enumerate(self.rates):
            slot, length, outcome = self.endings[run]
            weights, *moves = self.states[:, : slot + 1, run].copy()
            gaps, steps = self.gaps[: slot + 1, run].copy(), np.append(self.keep[:slot], length)
            runs.append(
                Run(
                    steps,
                    weights,
                    self.best_cost + gaps,
                    gaps,
                    outcome,
                    rate,
                    Moves(*moves) if moves else None,
                )
            )
        return runs
