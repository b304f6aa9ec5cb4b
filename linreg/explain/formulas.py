"""The cost, the update and the normal equation, as trees of MathML for the player to build.

A node is [tag, *children]. ["slot", part, i] stands for a number of the frame on screen.
"""

from collections.abc import Iterable
from typing import Any, TypedDict

import numpy as np

from linreg.cost.problem import Problem
from linreg.descent.batches import batch_size
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS, downhill
from linreg.wording import listed, number

Node = list[Any]
SHOWN_WEIGHTS = 3


class Formula(TypedDict):
    name: str
    math: Node
    note: str
    # Whose numbers fill the slots, among the tracks that play.
    track: int


def _row(*parts: Node | str | float) -> Node:
    """Letters become variables, other text operators."""

    def node(part: Node | str | float) -> Node:
        if isinstance(part, str):
            return ["mi" if part.isalpha() else "mo", part]
        return part if isinstance(part, list) else ["mn", number(part, 4).replace("-", "−")]

    return ["mrow", *map(node, parts)]


def _over(top: Node, bottom: Node) -> Node:
    return ["mfrac", top, bottom]


def _sum(index: str, body: Node) -> Node:
    return _row(["munder", ["mo", "∑"], ["mi", index]], body)


def _at(letter: str, index: str) -> Node:
    return ["msub", ["mi", letter], ["mi", index]]


def _squared(base: Node) -> Node:
    return ["msup", base, ["mn", "2"]]


def _matrix(rows: Iterable[Iterable[Node | str | float]]) -> Node:
    """The player's styles draw its brackets, which few fonts can stretch."""
    return ["mtable", *(["mtr", *(["mtd", _row(cell)] for cell in row)] for row in rows)]


def followed(problem: Problem) -> int:
    """The weight whose update is written out: the first feature's."""
    return min(int(problem.design.terms.intercept), problem.size - 1)


def cost(problem: Problem) -> Formula:
    misses = _sum("i", _squared(_row("(", _at("ŷ", "i"), "−", _at("y", "i"), ")")))
    parts = _row("J", "=", _over(_row(1), _row(2, "×", problem.design.count)), misses)
    if l1 := problem.l1.max():
        parts = _row(parts, "+", l1, _sum("j", _row("|", _at("w", "j"), "|")))
    if l2 := problem.l2.max():
        parts = _row(parts, "+", _over(_row(l2), _row(2)), _sum("j", _squared(_at("w", "j"))))
    note = f"ŷ is this step's prediction of y, {problem.design.target.label}, for each row."
    return Formula(name="Cost", math=_row(parts, "=", ["slot", "score", 0]), note=note, track=0)


def update(problem: Problem, settings: SolverSettings, name: str = "Update", track: int = 0) -> Formula:
    solver, j = SOLVERS[settings.solver], followed(problem)
    weight, rate, direction, after = (["slot", "update", i] for i in range(4))
    plain = solver.rule is downhill and not batch_size(problem, settings)
    letters = _row("w", "−", "α", _over(_row("∂", "J"), _row("∂", "w")) if plain else "d")
    numbers = _row(weight, "−", rate, "×", _row("(", direction, ")"))
    note = f"w is the weight of {problem.names[j]} and α the learning rate"
    note += "." if plain else f"; d is the {solver.formula}."
    if problem.l1[j]:
        letters, numbers = (_row("shrink", _row("(", inside, ")")) for inside in (letters, numbers))
        note += " The slope leaves out the penalty on |w|, and shrink pulls w towards 0 in its place."
    return Formula(name=name, math=_row("w", "←", letters, "=", numbers, "=", after), note=note, track=track)


def normal_equation(problem: Problem) -> Formula:
    transposed = ["msup", ["mi", "X"], ["mi", "T"]]
    left, right = (_over(_row(transposed, letter), _row("n")) for letter in "Xy")
    if problem.l1.any():
        note = "A penalty on |w| has corners, so this equation does not give its lowest point. A search does."
        return Formula(name="Normal equation", math=_row(left, "w", "=", right), note=note, track=0)
    count, cut = min(problem.size, SHOWN_WEIGHTS), problem.size > SHOWN_WEIGHTS

    def column(values: Iterable[Node | float]) -> Node:
        return _matrix([*([value] for value in values), *[["⋮"]] * cut])

    sizes = np.sqrt(problem.hessian.diagonal())
    hessian = np.where(np.abs(problem.hessian) > 1e-12 * np.outer(sizes, sizes), problem.hessian, 0)
    rows = [[*row[:count], *["⋯"] * cut] for row in hessian[:count].tolist()] + [["⋮"] * count + ["⋱"]] * cut
    ridge = problem.l2.any()
    math = _row(
        *(_row("(", left, "+", "Λ", ")") if ridge else left, "w", "=", right, "⇒"),
        *(_matrix(rows), "w", "=", column(-problem.slope(np.zeros(problem.size))[:count]), "⇒"),
        *("w", "=", column(problem.best_scaled[:count]), ["mtext", "\u2003at this step\u2002"]),
        column(["slot", "weights", i] for i in range(count)),
    )
    scaled = "" if problem.scaling == "none" else ", scaled"
    note = (
        f"It finds the lowest point with no steps. The columns of X are {listed(problem.names, 4)}{scaled}."
    )
    return Formula(
        name="Normal equation", math=math, note=note + " Λ holds the penalty." * bool(ridge), track=0
    )
