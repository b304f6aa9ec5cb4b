"""Bars that show each weight on its way to the optimum."""

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.design.factor import column_norms
from linreg.figures.show import Panel
from linreg.figures.style import BEST, key_entry, padded

_MOST_BARS, _MOST_ZEROS = 10, 3


class WeightsPanel(Panel):
    names: list[str]
    # In shares of the panel's width, like the frames' bars.
    zero: float
    best: list[float]


class WeightsView:
    """Each weight times its term's spread, so that raw weights of any size can share one axis."""

    def __init__(self, problem: Problem, start: Floats) -> None:
        self.problem, first = problem, int(problem.design.terms.intercept)
        self.count, self.spreads = problem.size - first, column_norms(problem.basis.matrix[first:])
        ranked = first + np.argsort(-np.abs(problem.best_scaled * self.spreads)[first:], kind="stable")
        zeros = ranked[problem.best_scaled[ranked] == 0][-_MOST_ZEROS:]
        self.chosen = np.union1d(ranked[: _MOST_BARS - len(zeros)], zeros)
        ends = (np.array([start, problem.best_scaled]) * self.spreads)[:, self.chosen]
        self.span = padded(min(ends.min(), 0), max(ends.max(), 0))

    def bars(self, weights: Floats) -> Floats:
        return ((weights * self.spreads)[..., self.chosen] - self.span[0]) / np.ptp(self.span)

    def panel(self) -> WeightsPanel:
        problem, names = self.problem, [self.problem.names[j] for j in self.chosen]
        some = f"{len(names)} of {self.count}" if len(names) < self.count else ""
        return {
            "kind": "weights",
            "title": "Weights",
            "note": ", ".join(filter(None, [some, "" if problem.scaling == "standard" else "as if scaled"])),
            "summary": f"Bars for the weights of {', '.join(names)}, each with a mark at its best value.",
            "axes": [],
            "key": [key_entry("best", BEST, "diamond")],
            "names": names,
            "zero": float(self.bars(np.zeros(problem.size))[0]),
            "best": self.bars(problem.best_scaled).tolist(),
        }
