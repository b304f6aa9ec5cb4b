"""What the lessons say."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from linreg.arrays import Floats
from linreg.design.design import Design
from linreg.wording import listed, number, percent

Fate = Literal["best", "stuck", "restless", "flung"]

# The player fills in how far each curve has moved.
PULLED = (
    "Among the other points, this one moves the line by up to {0}% of the chart's height, "
    "the wiggly curve by {1}%, and the wiggly curve with a penalty by {2}%."
)
OF_VALLEYS = (
    "A ball only feels the slope under it. That is enough in a bowl, but not where the cost has many valleys."
)
_COUNTS = ("none", "one", "two", "three", "four")
ROLLING = "four balls roll on each landscape, by the same rule."


def one_step(rate: float) -> str:
    """For a parabola of curvature 1, where a step covers `rate` times the way to the bottom."""
    covers = f"Each step covers {percent(rate, 3)} of the way to the bottom"
    if rate == 1:
        return f"{covers}, so the ball lands there at once."
    if rate < 1:
        return f"{covers}, so the ball {'crawls' if rate < 0.2 else 'closes in'} from one side."
    if rate < 2:
        return f"{covers}, so the ball bounces from side to side, lower each time."
    if rate == 2:
        return f"{covers}, so the ball bounces at one height for ever."
    return f"{covers}, so the ball lands higher each time and flies out."


def of_penalties(design: Design, example: str) -> str:
    rows = f"Example: {example}. " if example else ""
    return (
        f"{rows}Two correlated features predict {design.target.name}. "
        "The penalised fit is where the cost's contours first touch the shaded shape."
    )


def penalised(
    names: Sequence[str], ridge: Floats, lasso: Floats, misses: Sequence[str], any_penalty: bool
) -> str:
    """`misses` are on unseen rows: with no penalty, with ridge and with the lasso."""
    if not any_penalty:
        return f"With no penalty both give the same weights, which miss unseen rows by {misses[0]}."
    weakest = int(np.argmin(np.abs(lasso)))
    weights = (
        "Both shrink the weights, and neither has set one to zero."
        if lasso[weakest]
        else f"The diamond's corner sets the weight of {names[weakest]} to exactly 0, "
        f"while the circle leaves it at {number(ridge[weakest], 2)}."
    )
    return (
        f"{weights} Unseen rows are missed by {misses[1]} with ridge and {misses[2]} with the lasso, "
        f"against {misses[0]} with no penalty."
    )


def lowest_unseen(penalty: str, share: float, miss: str) -> str:
    return f"lowest: {miss}, with {f'{penalty} at {percent(share, 3)}' if share else 'no penalty'}"


def of_one_point(rows: str, with_points: bool) -> str:
    how = (
        "Drag a point up or down, or press anywhere to add one"
        if with_points
        else "Press anywhere to add a point"
    )
    return (
        f"{how}; try far to the right. A few new rows change a model in just this way. "
        f"Your data is not altered{f' ({rows})' if rows else ''}."
    )


def became(fate: Fate, period: float) -> str:
    months = f"{number(period)} months"
    return {
        "best": f"best fit, {months}",
        "stuck": f"stuck at {months}",
        "restless": "still moving",
        "flung": "flung off the chart",
    }[fate]


def valleys(met: bool, fates: Sequence[Fate], moved: int) -> str:
    """`moved` balls settled in another valley than the one that they started in."""
    verbs: dict[Fate, tuple[str, str]] = {
        "best": ("finds the deepest valley", "find the deepest valley"),
        "stuck": ("is stuck in a shallower one", "are stuck in shallower ones"),
        "restless": ("is still moving", "are still moving"),
        "flung": ("is flung off", "are flung off"),
    }
    parts = [f"{_COUNTS[count]} {verbs[fate][count > 1]}" for fate in verbs if (count := fates.count(fate))]
    line = "all meet" if met else "have not all met"
    carried = f" {_COUNTS[moved].capitalize()} ended in a new valley." if moved else ""
    return f"On the line, the balls {line}. On the wave, {listed(parts)}.{carried}"
