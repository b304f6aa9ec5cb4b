"""Runs as frames: for each kept step, where everything that moves is drawn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.surface import Surface
from linreg.descent.batches import batch_size, draw_batches
from linreg.descent.runs import Run
from linreg.descent.settings import SolverSettings
from linreg.descent.watching import finish_line, frame_steps, motions
from linreg.explain.equation import Equation
from linreg.explain.formulas import SHOWN_WEIGHTS, followed
from linreg.explain.runs import EQUATION_NAMES, NO_EQUATION
from linreg.figures.fit_panel import FitView
from linreg.figures.packing import pack_frames
from linreg.figures.show import Panel, Track
from linreg.figures.style import RUN, Json, padded, round_ticks, titled
from linreg.figures.surface_panel import placed
from linreg.figures.weights_panel import WeightsView
from linreg.wording import number

_EQUATION_TERMS = 8


class LossPanel(Panel):
    floor: float


@dataclass(frozen=True)
class LossView:
    """Cost against step. With `logarithmic`, the cost above the lowest, which tells close runs apart."""

    lowest: float
    start_gap: float
    finish: float
    last: int
    logarithmic: bool = False

    @classmethod
    def of(cls, problem: Problem, run: Run, last: int, logarithmic: bool = False) -> "LossView":
        finish = finish_line(problem).gap
        return cls(
            problem.best_cost, max(float(run.gaps[0]), 100 * finish), finish, max(last, 1), logarithmic
        )

    @property
    def span(self) -> tuple[float, float]:
        if self.logarithmic:
            return math.log10(self.finish) - 1, math.log10(self.start_gap) + 2
        return padded(-self.lowest, 1.25 * self.start_gap)

    def places(self, steps: Floats, gaps: Floats) -> Floats:
        low, high = self.span
        values = np.log10(np.maximum(gaps, self.finish / 3)) if self.logarithmic else gaps
        return np.column_stack(
            [0.02 + 0.96 * np.log1p(steps) / math.log1p(self.last), (values - low) / (high - low)]
        )

    def panel(self) -> LossPanel:
        marked = np.array([0, *(10**power for power in range(len(str(self.last))))], float)
        across = self.places(marked, marked)[:, 0].tolist()
        steps = titled("step", range=[0, 1], tickvals=across, ticktext=[number(step) for step in marked])
        if self.logarithmic:
            costs = titled("above lowest", type="log", range=list(self.span), exponentformat="e", nticks=4)
        else:
            costs = titled(
                "cost", **round_ticks(self.lowest + self.span[0], self.lowest + self.span[1], (0, 1), 3)
            )
        return {
            "kind": "loss",
            "title": "Loss curve",
            "note": "dashed: the finish line" if self.logarithmic else "",
            "summary": (
                f"Cost against step, from {number(self.lowest + self.start_gap)} "
                f"towards {number(self.lowest)}."
            ),
            "axes": [steps, costs],
            "floor": float(self.places(np.zeros(1), np.array([self.finish]))[0, 1]),
        }


def tracks(
    runs: Sequence[Run],
    surface: Surface,
    fit: FitView,
    loss: LossView,
    equation: Equation | None = None,
    bars: WeightsView | None = None,
    miss_as_score: bool = False,
) -> list[Track]:
    """One track for each run on this surface."""
    problem = surface.problem
    weights = np.concatenate([run.weights for run in runs])
    after = np.concatenate([run.moves.after if run.moves else run.weights for run in runs])
    steps, gaps = np.concatenate([run.steps for run in runs]), np.concatenate([run.gaps for run in runs])
    with np.errstate(all="ignore"):
        working = weights @ problem.basis.to_working.T
        score = problem.best_cost + gaps
        parts = {
            "step": steps,
            "score": np.sqrt(2 * score) if miss_as_score else score,
            "ball": placed(surface, weights, gaps),
            "next": placed(surface, after, problem.gap(after)),
            "loss": loss.places(steps.astype(float), gaps),
            "amounts": fit.amounts(working),
            "weights": weights[:, :SHOWN_WEIGHTS],
            "motion": motions(problem, weights, after),
        }
        if moves := [run.moves for run in runs if run.moves]:
            rates = np.concatenate([move.rates for move in moves])
            directions = np.concatenate([move.directions for move in moves])
            parts["update"] = np.column_stack(
                [part[:, followed(problem)] for part in (weights, rates, directions, after)]
            )
        if bars:
            parts["bars"] = bars.bars(weights)
        if equation:
            values = working @ equation.matrix[:_EQUATION_TERMS].T
            parts["equation"] = np.where(np.abs(values) > equation.negligible[:_EQUATION_TERMS], values, 0)
    return [
        Track(frames=frames, outcome=run.outcome, rate=run.learning_rate, colour=RUN, surface=0)
        for run, frames in zip(runs, pack_frames(parts, [len(run.steps) for run in runs]), strict=True)
    ]


def equation_parts(equation: Equation) -> Json:
    """What the player needs to write the equation around a frame's coefficients."""
    more = len(equation.labels) - _EQUATION_TERMS
    return {
        "left": equation.design.target.label,
        "labels": equation.labels[:_EQUATION_TERMS],
        "digits": min(equation.digits, 7),
        "tail": (f" + … ({more} more)" if more > 0 else "") + equation.where,
        "best": equation.text,
        "names": EQUATION_NAMES,
        "none": NO_EQUATION,
    }


def lit_points(problem: Problem, settings: SolverSettings, fit: FitView) -> list[list[int]] | None:
    """For each frame, the drawn points that are in the batch of the step taken from it."""
    size = batch_size(problem, settings)
    if size is None:
        return None
    wanted, lit, first = frame_steps(settings.steps or 0), [], 0
    drawn = np.full(problem.design.count, -1, np.int16)
    drawn[fit.sample.chosen] = np.arange(len(fit.sample.chosen))
    for batches in draw_batches(problem.design.count, size, settings.seed):
        for points in drawn[batches[wanted[(first <= wanted) & (wanted < first + len(batches))] - first]]:
            lit.append(points[points >= 0].tolist())
        first += len(batches)
        if first > wanted[-1]:
            break
    return lit
