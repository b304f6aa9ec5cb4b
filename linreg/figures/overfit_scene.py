"""The story's scene on curves that are too simple, about right and too wiggly."""

from dataclasses import replace

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.design.design import Design, design_of
from linreg.explain.quality import is_useful, miss
from linreg.figures.fit_panel import FitPanel, FitView, sample_note
from linreg.figures.packing import pack
from linreg.figures.show import Show, scene
from linreg.figures.style import BEST, POINTS, RUN, UNSEEN, key_entry
from linreg.statistics import tuning
from linreg.statistics.profiles import swinging
from linreg.statistics.validation import Holdout, validate

_WIGGLY, _FEWEST_ROWS = 12, 8
# An error this many times the best one's counts as worse.
_WORSE = 1.05
_FOLDS = Holdout("folds")


def overfit_scene(line: Design, most: int, with_points: bool) -> Show:
    """`line` is a straight line on one feature. Errors are pooled over five folds, and one fold is drawn."""
    title, plain = "Too simple, or too wiggly?", CostSettings()
    if line.count < _FEWEST_ROWS:
        caption = (
            "A wiggly curve can touch every dot and still fail on new ones. "
            f"With only {line.count} cases we cannot test that here."
        )
        return scene(title, caption, FitView(line, line.least_squares, 0).panel("", with_points))

    top = min(_WIGGLY, int(0.8 * line.count) - 2)
    design = design_of(line.rows, replace(line.recipe, degree=top))
    errors = tuning.by_degree(design, plain, _FOLDS).loc[:top, "validation"]
    right = tuning.simplest(design, plain, _FOLDS).degree
    wild = swinging(design, design.least_squares[None])[0] >= 0
    wiggly = validate(design, plain, _FOLDS)
    path = tuning.by_strength(design, CostSettings(penalty="ridge"), _FOLDS).errors["validation"]
    calm = CostSettings(penalty="ridge", strength=path.index[int(path.argmin())])
    fold = max(
        zip(wiggly.folds, wiggly.fits, strict=True),
        key=lambda pair: float(pair[0].training.squared_error(pair[1], pair[0].unseen)),
    )[0]

    def trained(degree: int, settings: CostSettings = plain) -> Floats:
        working = (
            Problem(fold.training.lowered(degree)[0], settings).best_working
            if degree
            else [line.target.mean + fold.training.means[-1]]
        )
        return np.pad(working, (0, top - degree))

    fit = FitView(design, trained(right), 0, most=most)
    unseen = np.flatnonzero(np.isin(fit.sample.chosen, fold.chosen)).tolist() if with_points else []

    def panel(name: str, error: float, *curves: tuple[Floats, str]) -> FitPanel:
        lines = [
            {"values": pack(fit.up(fit.matrix @ working)), "colour": colour} for working, colour in curves
        ]
        note = f"misses by {miss(line.target, error)} over all five tests"
        return fit.panel(name, with_points) | {"ghost": False, "lines": lines, "unseen": unseen, "note": note}

    overfits = wiggly.rmse > _WORSE * errors[right] + 1e-9 * line.target_deviation
    helps = is_useful(validate(design.lowered(right)[0], plain, _FOLDS))
    simple = 1 if right > 1 else 0
    panels = [
        panel(
            "Too simple" if helps else "Flat",
            errors[1] if simple else wiggly.baseline_rmse,
            (trained(simple), RUN),
        ),
        panel("About right" if helps else "A little bolder", errors[right], (trained(right), BEST)),
        panel(
            "Too wiggly" if overfits or wild else "Very flexible",
            wiggly.rmse,
            (trained(top), RUN),
            (trained(top, calm), BEST),
        ),
    ]
    sampled = f" ({note})" if (note := sample_note(line.count, most)) else ""
    key = [
        key_entry("learned from", POINTS, "dot"),
        key_entry(f"hidden in the test drawn here{sampled}", UNSEEN, "diamond"),
    ]
    panels[2]["lines"][1]["dashed"] = True
    if overfits:
        lesson = (
            "The wiggly one chases noise, and a penalty on wiggles (dashed) takes its miss from "
            f"{miss(line.target, wiggly.rmse)} to {miss(line.target, path.min())}."
        )
    elif wild:
        lesson = "The wiggly one passes the test, but swings wildly between the dots, where nothing tests it."
    elif helps:
        lesson = (
            "Here even the most flexible curve holds up: this data does not overfit, "
            "so a penalty on wiggles (dashed) has little to calm."
        )
    else:
        lesson = "Here the flexible curve does no harm, but no curve does much better than a flat line."
    caption = f"We hide a fifth of the cases at a time, and test each curve on them. {lesson}"
    return scene(title, caption, *panels) | {"key": key if with_points else []}
