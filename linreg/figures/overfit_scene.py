"""The scene on curves that are too simple, about right and too wiggly."""

from dataclasses import replace

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.design.design import Design, design_of
from linreg.explain import learning
from linreg.explain.quality import miss
from linreg.explain.words import Words
from linreg.figures.fit_panel import FitPanel, FitView
from linreg.figures.packing import pack
from linreg.figures.show import Show, scene
from linreg.figures.style import BEST, MUTED, POINTS, UNSEEN, ZONES, key_entry
from linreg.statistics import tuning
from linreg.statistics.profiles import sample_of, swinging
from linreg.statistics.validation import Holdout, validate

_WIGGLY, _FEWEST_ROWS, _DRAWN = 12, 8, 200
_FOLDS, _PLAIN = Holdout("folds"), CostSettings()
_COLOURS = {"About right": BEST, "Too wiggly": ZONES["diverging"]}


def overfit_scene(line: Design, words: Words, straight_chosen: bool, with_points: bool) -> Show | None:
    """`line` is a straight line on one feature. Errors are pooled over five folds, and one fold is drawn.

    None if the rows or the feature's values are too few for three different curves.
    """
    top = min(_WIGGLY, int(0.8 * line.count) - 2, len(np.unique(sample_of(line).values[0])) - 1)
    if line.count < _FEWEST_ROWS or top < 3:
        return None
    design = design_of(line.rows, replace(line.recipe, degree=top))
    wiggly, wild = validate(design, _PLAIN, _FOLDS), swinging(design, design.least_squares[None])[0] >= 0
    by_degree = tuning.by_degree(design, _PLAIN, _FOLDS)["validation"]
    # Rounding errors must not rank curves that all fit perfectly.
    floor = 1e-9 * line.target_deviation
    middle = 1 + learning.best_curve([max(by_degree[degree], floor) for degree in range(1, top)])
    degrees = [min(middle - 1, 1), middle, top]
    simplest = by_degree[1] if degrees[0] else wiggly.baseline_rmse
    errors = [max(float(error), floor) for error in (simplest, by_degree[middle], wiggly.rmse)]
    fold = max(
        zip(wiggly.folds, wiggly.fits, strict=True),
        key=lambda pair: float(pair[0].training.squared_error(pair[1], pair[0].unseen)),
    )[0]

    def trained(degree: int) -> Floats:
        working = (
            Problem(fold.training.lowered(degree)[0], _PLAIN).best_working
            if degree
            else [line.target.mean + fold.training.means[-1]]
        )
        return np.pad(working, (0, top - degree))

    fit = FitView(design, trained(middle), 0, most=_DRAWN)
    unseen = np.flatnonzero(np.isin(fit.sample.chosen, fold.chosen)).tolist() if with_points else []

    def panel(name: str, degree: int, error: float) -> FitPanel:
        curve = {"values": pack(fit.up(fit.matrix @ trained(degree))), "colour": _COLOURS.get(name, MUTED)}
        note = f"typically misses by {miss(line.target, error, words=words)}"
        drawn = fit.worded_panel(words, with_points)
        return drawn | {"title": name, "note": note, "ghost": False, "lines": [curve], "unseen": unseen}

    panels = map(panel, learning.curve_verdicts(errors, wild), degrees, errors)
    sampled = f" ({_DRAWN} of {words.rows(line.count)})" * (line.count > _DRAWN)
    key = [
        key_entry("learned from", POINTS, "dot"),
        key_entry(f"hidden in the one test of five that is drawn{sampled}", UNSEEN, "diamond"),
    ]
    caption = learning.curve_lesson(errors, wild, not degrees[0], straight_chosen, words)
    return scene("Too simple, or too wiggly?", caption, *panels) | {"key": key if with_points else []}
