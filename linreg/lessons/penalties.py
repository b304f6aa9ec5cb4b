"""Ridge beside lasso on two correlated features: the circle, the diamond, and what each buys."""

from dataclasses import dataclass
from functools import cache
from uuid import uuid4

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.design.design import Design, prepare
from linreg.design.recipe import Recipe
from linreg.examples import load_example
from linreg.explain import lessons, quality
from linreg.figures.diagram import CIRCLE, Chart, DiagramPanel, diagram, knob
from linreg.figures.show import Show
from linreg.figures.style import BEST, MUTED, POINTS, SERIES, Json, key_entry, padded, plain, titled
from linreg.statistics.profiles import numeric_places
from linreg.statistics.tuning import strength_range
from linreg.statistics.validation import Holdout, validate
from linreg.wording import number, percent

SHARES = np.linspace(0, 0.95, 39)
COLOURS = {"ridge": SERIES[0], "elastic net": SERIES[4], "lasso": SERIES[3]}
_CORRELATED, _EVERY = (0.3, 0.98), 24
_DIAMOND = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])


@dataclass(frozen=True, eq=False)
class Path:
    """One penalty at each of `SHARES`: its settings, its two weights and its error on unseen rows."""

    settings: list[CostSettings]
    weights: Floats
    unseen: Floats


def paths(design: Design) -> dict[str, Path]:
    """At share s, each penalty takes about s of the way to a flat fit. Elastic net is half of each."""
    l1 = SHARES * strength_range(design, CostSettings(penalty="lasso"))[1]
    l2 = Problem(design, CostSettings()).steepest * SHARES / (1 - SHARES)
    settings = {
        "ridge": [CostSettings(penalty="ridge", strength=strength) for strength in l2],
        "elastic net": [
            CostSettings(penalty="elastic_net", strength=(a + b) / 2, l1_ratio=a / (a + b or 1))
            for a, b in zip(l1, l2, strict=True)
        ],
        "lasso": [CostSettings(penalty="lasso", strength=strength) for strength in l1],
    }
    return {
        name: Path(
            each,
            np.array([Problem(design, one).best_scaled[1:] for one in each]),
            np.array([validate(design, one, Holdout("folds")).rmse for one in each]),
        )
        for name, each in settings.items()
    }


def suits(design: Design) -> bool:
    """Two plain numbers that go together, neither of which the fit ignores, and enough rows to test on."""
    if len(numeric_places(design)) != 2 or design.terms.width != 3 or not design.terms.intercept:
        return False
    problem = Problem(design, CostSettings())
    if problem.size != 3 or design.count < 10:
        return False
    smaller, larger = sorted(np.abs(problem.best_scaled[1:]))
    return bool(
        _CORRELATED[0] < abs(problem.hessian[1, 2]) < _CORRELATED[1] and 0.02 < smaller / (larger or 1) < 0.9
    )


@cache
def example() -> Design:
    """So few rows that a penalty has something to steady."""
    frame = load_example("penguins").frame.dropna().iloc[::_EVERY]
    return prepare(frame, Recipe("body mass (g)", ("flipper length (mm)", "bill length (mm)")))


def ridge_or_lasso(own: Design | None) -> Show:
    design = own if own and suits(own) else example()
    problem, found = Problem(design, CostSettings()), paths(design)
    names, free = problem.names[1:], problem.best_scaled[1:]
    half = 1.02 * max(np.linalg.norm(free), 0.8 * np.abs(free).sum())
    plane = Chart(*((middle - half, middle + half) for middle in 0.4 * free))
    # Each ring is `oval` times its distance from the unpenalised optimum, in the cost's own measure.
    root = np.linalg.cholesky(problem.hessian[1:, 1:])
    oval = CIRCLE @ np.linalg.inv(root)

    def ring(through: Floats, colour: str, width: float) -> Json:
        x, y = (free + np.linalg.norm((through - free) @ root) * oval).T
        return plane.mark("line", x, y, colour, width=width)

    def plane_panel(name: str, note: str) -> DiagramPanel:
        panel = diagram(
            name.capitalize(),
            f"The cost's contours over the two weights, and where {name} puts them.",
            plane.axes(*(f"weight of {name}" for name in names)),
            *(ring(share * free, f"{POINTS}77", 1) for share in np.linspace(0.8, -0.4, 7)),
            plane.mark("line", plane.across, 0, MUTED, width=1),
            plane.mark("line", 0, plane.up, MUTED, width=1),
            plane.mark(
                "line", found[name].weights[:, 0], found[name].weights[:, 1], COLOURS[name], dashed=True
            ),
            plane.mark("diamonds", free[0], free[1], BEST, size=0.5),
            plane.mark("text", free[0], free[1] + 0.1 * half, None, text="no penalty"),
            note=note,
        )
        return panel | {"square": True}

    def touching(name: str, i: int) -> list[Json]:
        weights, colour = found[name].weights[i], COLOURS[name]
        budget = CIRCLE * np.linalg.norm(weights) if name == "ridge" else _DIAMOND * np.abs(weights).sum()
        return [
            plane.mark("area", budget[:, 0], budget[:, 1], colour),
            ring(weights, POINTS, 2),
            plane.mark("dots", weights[0], weights[1], colour, size=0.5),
        ]

    every = np.vstack([path.weights for path in found.values()])
    bars = Chart((-0.5, 1.5), padded(min(every.min(), 0), max(every.max(), 0), 0.14))
    errors = np.concatenate([path.unseen for path in found.values()])
    unseen = Chart(padded(0, 100 * SHARES[-1], 0.03), padded(errors.min(), errors.max(), 0.1))

    def barred(i: int) -> list[Json]:
        marks = []
        for k, (name, path) in enumerate(found.items()):
            for j, weight in enumerate(path.weights[i]):
                x, lift = j + 0.3 * (k - 1), np.copysign(0.07 * bars.sizes[1], weight)
                corners = x + 0.13 * np.array([-1, 1, 1, -1]), [0, 0, weight, weight]
                marks.append(bars.mark("area", *corners, COLOURS[name], solid=True))
                marks.append(bars.mark("text", x, weight + lift, None, text=number(weight, 2)))
        return marks

    def stop(i: int) -> tuple[str, Json]:
        tested = [
            unseen.mark("dots", 100 * SHARES[i], path.unseen[i], COLOURS[name])
            for name, path in found.items()
        ]
        ridge, lasso = found["ridge"], found["lasso"]
        misses = [
            quality.miss(design.target, error)
            for error in (ridge.unseen[0], ridge.unseen[i], lasso.unseen[i])
        ]
        strengths = (
            f"ridge {number(ridge.settings[i].strength, 2)}, lasso {number(lasso.settings[i].strength, 2)}"
        )
        return f"{percent(SHARES[i], 3)} ({strengths})", {
            "caption": lessons.penalised(names, ridge.weights[i], lasso.weights[i], misses, bool(i)),
            "marks": [touching("ridge", i), touching("lasso", i), barred(i), tested],
        }

    weights_axes = [
        titled(
            "",
            range=[0, 1],
            tickvals=[0.25, 0.75],
            ticktext=[plain(name, 20) for name in names],
            showgrid=False,
        ),
        bars.axes("", "weight")[1],
    ]
    curves = (unseen.mark("line", 100 * SHARES, path.unseen, COLOURS[name]) for name, path in found.items())
    miss = "typical miss" + " (log)" * design.target.logged
    winner = min(found, key=lambda name: found[name].unseen.min())
    lowest = lessons.lowest_unseen(
        winner, SHARES[found[winner].unseen.argmin()], quality.miss(design.target, errors.min())
    )
    cornered = np.flatnonzero((found["lasso"].weights == 0).any(axis=1))
    return Show(
        id=uuid4().hex,
        layout="pair",
        introduction=lessons.of_penalties(design, "" if design is own else f"every {_EVERY}th penguin"),
        panels=[
            plane_panel("ridge", "keeps the weights inside a circle"),
            plane_panel("lasso", "keeps them inside a diamond"),
            diagram("Weights", "Both weights under each penalty.", weights_axes)
            | {"key": [key_entry(name, colour, "dot") for name, colour in COLOURS.items()]},
            diagram(
                "On unseen rows",
                "The error at each strength.",
                unseen.axes("strength (%)", miss),
                *curves,
                note=lowest,
            ),
        ],
        tracks=[],
        shown=[],
        knob=knob(
            "Strength",
            [*map(stop, range(len(SHARES)))],
            int(cornered[0]) if len(cornered) else len(SHARES) // 2,
        ),
    )
