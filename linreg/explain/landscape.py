"""The shape of the cost, in plain words."""

from linreg.cost.surface import Surface
from linreg.wording import number, rounded

ROUND, RAVINE = 1.05, 10


def shape(ratio: float) -> str:
    """`ratio` is the steepest curvature over the flattest."""
    if ratio < ROUND:
        return "a round bowl"
    times = "over 1e15" if ratio > 1e15 else number(rounded(ratio, 2))
    return f"{'a ravine' if ratio > RAVINE else 'an oval bowl'}, {times}× as curved across as along"


def about(surface: Surface) -> str:
    """What is drawn, and how it differs from the whole truth."""
    size = surface.problem.size
    if size == 1:
        return "one weight, so a trough"
    view = {
        "whole": "",
        "slice": f"a slice through {size} dimensions, with the rest at their best: ",
        "plane": f"a cut through {size} dimensions: ",
    }[surface.kind]
    widened = f"; drawn {number(rounded(surface.widened, 2))}× too wide" if surface.widened >= 1.05 else ""
    return (
        view + shape(surface.ratio) + widened + ("; dashed: the penalty's crease" if surface.creases else "")
    )


def introduction(target: object) -> str:
    return (
        f"In linreg the ball is the line being tried. Its height is the cost: "
        f"how badly that line misses {target}, the target."
    )
