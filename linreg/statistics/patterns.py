"""What a room sees before any model: how the dots run, and what plain guessing gives."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy import special

from linreg.arrays import Floats
from linreg.design.design import Design, design_of
from linreg.design.recipe import Recipe
from linreg.design.rows import Column, Rows
from linreg.errors import InputError
from linreg.statistics.importance import CHANCE
from linreg.statistics.profiles import numeric_places, sample_of
from linreg.statistics.validation import Validation

# A bend must stand out this far from chance, and remove this share of the line's squared error.
_SURE, _BENT = 0.01, 0.15


def straight_design(design: Design, logs: bool, label: Callable[[str], str] = str) -> Design:
    """The same rows with one straight line, on the number that says most about the target.

    It keeps all the model's `logs` of the two, or none. With no number, one level is 1 and the rest 0.
    """
    sample, inputs = sample_of(design), design.terms.inputs
    candidates: dict[tuple[int, int | None], Floats] = {
        (i, None): sample.values[i] for i in numeric_places(design)
    }
    candidates = candidates or {
        (i, k): (sample.values[i] == k).astype(float)
        for i, source in enumerate(inputs)
        for k in range(1 if len(source.levels) <= 2 else 0, len(source.levels))
    }
    if not candidates or design.target.constant or design.count < 3:
        raise InputError("A line needs 3 rows or more, and a feature and a target that vary. Choose others.")
    centred = np.array([values - values.mean() for values in candidates.values()])
    strengths = np.abs(centred @ (sample.target - sample.target.mean()))
    place, level = [*candidates][int(np.argmax(strengths / np.linalg.norm(centred, axis=1).clip(1e-300)))]
    feature, target = design.rows.columns[place], design.rows.columns[-1]
    if level is not None:
        ones = inputs[place].read(feature, slice(None)) == level
        feature = Column(
            f"{label(feature.name)} (1 for {inputs[place].levels[level]}, else 0)", ones.astype(float)
        )
    logged = tuple(name for name in design.recipe.log if logs and name in (feature.name, target.name))
    recipe = Recipe(target.name, (feature.name,), log=logged)
    return (
        design if recipe == design.recipe else design_of(Rows([feature, target], design.rows.index), recipe)
    )


def guesses(validation: Validation) -> Floats:
    """For each unseen row, the average of the rows that its model was fitted to."""
    design, folds = validation.design, validation.folds
    trained = (fold.training.rows.all_positions for fold in folds)
    means = [design.target.read(design.rows.columns[-1], rows).mean() for rows in trained]
    return np.repeat(means, [len(fold.chosen) for fold in folds])


def _chance(worse: float, better: float, added: int, free: int) -> float:
    """Of the squared error falling this far by luck, with `added` more terms."""
    if free < 1 or worse <= better:
        return 1.0
    return float(special.fdtrc(added, free, (worse - better) / added / max(better / free, 1e-30 * worse)))


def pattern_of(line: Design) -> tuple[str, Design]:
    """How the dots of one feature run: "bent", "straight", "weak" or "none". And a design that draws it."""
    total, error = line.count * line.target_deviation**2, float(line.squared_error(line.least_squares))
    degree = min(3 if line.count >= 12 else 2, len(np.unique(sample_of(line).values[0])) - 1)
    if degree > 1 and error > 1e-18 * total:
        curve = design_of(line.rows, replace(line.recipe, degree=degree))
        left = float(curve.squared_error(curve.least_squares))
        if left < (1 - _BENT) * error and _chance(error, left, degree - 1, line.count - degree - 1) < _SURE:
            return "bent", curve
    if _chance(total, error, 1, line.count - 2) >= CHANCE:
        return "none", line
    return "weak" if error > 0.9 * total else "straight", line
