"""Whether a model is any good, in plain words."""

import math

import numpy as np
from scipy import special

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.design.inputs import Number
from linreg.statistics.profiles import swinging
from linreg.statistics.validation import Validation
from linreg.wording import number, percent

# Less than this share off the error of guessing is no gain, and less than the second a weak one.
_NO_GAIN, _WEAK_GAIN = 0.02, 0.1
_OVERFIT = 1.3
_ROUNDING = 1e-9


def miss(target: Number, error: float) -> str:
    """An error on the model's scale, in the user's terms."""
    if error <= _ROUNDING * (target.high - target.low) or target.constant:
        error = 0.0
    if not target.logged:
        return number(error)
    return f"a factor of {number(math.exp(min(error, 700)), 3 if error > 0.1 else 4)}"


def gain(validation: Validation) -> float:
    """The share of the error of guessing the average that the model removes."""
    return 1 - validation.rmse / validation.baseline_rmse if validation.baseline_rmse else 0.0


def is_useful(validation: Validation) -> bool:
    return gain(validation) > _NO_GAIN


def headline(validation: Validation) -> str:
    target = validation.design.target
    rows = (
        "the last fifth of the rows, which it was not shown"
        if validation.split == "last"
        else "rows it has not seen"
    )
    weak = ", so the link is weak" if _NO_GAIN < gain(validation) < _WEAK_GAIN else ""
    return (
        f"On {rows}, the model typically misses {target.name} by {miss(target, validation.rmse)}, "
        f"against {miss(target, validation.baseline_rmse)} for just guessing the average{weak}."
    )


def does_worse_unseen(problem: Problem, validation: Validation) -> bool:
    target, seen = problem.design.target, math.sqrt(problem.best_squared_error)
    return not target.constant and validation.rmse > _OVERFIT * seen + _ROUNDING * (target.high - target.low)


def warnings(problem: Problem, validation: Validation) -> list[str]:
    target, seen = problem.design.target, math.sqrt(problem.best_squared_error)
    found = [] if is_useful(validation) else ["This model is no better than guessing the average."]
    if does_worse_unseen(problem, validation):
        cause = "overfits, or the pattern changes over time" if validation.split == "last" else "overfits"
        tunable = problem.design.recipe.degree > 1 or problem.penalised
        remedy = (
            "“Choose a model” looks for one that holds up."
            if tunable
            else "More rows, fewer terms or a regularization may help."
        )
        found.append(
            f"The model {cause}: it misses by {miss(target, seen)} on rows it has seen and by "
            f"{miss(target, validation.rmse)} on others. {remedy}"
        )
    return found + swing_warnings(problem)


def swing_warnings(problem: Problem) -> list[str]:
    place = swinging(problem.design, problem.best_working[None])[0]
    source = problem.design.terms.inputs[place]
    if place < 0:
        return []
    loggable = source.low > 0 and not (source.logged or source.clock)
    return [
        f"The curve swings wildly between the values of {source.name} in the data, so don't trust it there. "
        + (f"Simplify it, or take the logarithm of {source.name}." if loggable else "Simplify it.")
    ]


def is_perfect(problem: Problem) -> bool:
    return problem.best_squared_error <= 2 * problem.tolerance


def read_residuals(fitted: Floats, residuals: Floats) -> str:
    """One line on residuals against fitted values."""
    if len(fitted) < 12 or not np.ptp(fitted):
        return "There are too few different predictions to see a pattern."
    z = (fitted - fitted.mean()) / fitted.std()
    bend = z**2 - 1 - z * np.mean(z**2 * z)
    # A pattern must be both large enough to matter and too large to be chance.
    noticeable = max(0.15, 3 / math.sqrt(len(z)))
    if bend.std() > 1e-6 and abs(np.corrcoef(bend, residuals)[0, 1]) > noticeable:
        return "The misses follow a curve, so the model lacks a bend: try a higher degree or a logarithm."
    sizes = np.abs(residuals)
    fan = np.corrcoef(z, sizes)[0, 1] if sizes.std() else 0
    if abs(fan) > noticeable:
        return (
            f"The misses {'grow' if fan > 0 else 'shrink'} with the prediction, "
            "so one range does not suit every row."
        )
    return "The misses show no clear curve or fan, which is what a suitable model leaves."


def normal_quantiles(count: int) -> Floats:
    return special.ndtri((np.arange(count) + 0.5) / count)


def read_tails(residuals: Floats) -> str:
    """One line on the Q-Q plot."""
    if len(residuals) < 12 or not residuals.std():
        return "There are too few misses to judge their shape."
    z = (residuals - residuals.mean()) / residuals.std()
    squares = z * z
    skew, excess, count = float(np.mean(squares * z)), float(np.mean(squares * squares)) - 3, len(z)
    if abs(skew) > max(0.5, 3 * math.sqrt(6 / count)):
        return (
            "The misses are lopsided: the large ones are mostly "
            f"{'above' if skew > 0 else 'below'} the prediction."
        )
    if excess > max(1, 3 * math.sqrt(24 / count)):
        return (
            "Large misses are more common than in a bell curve: "
            f"{percent(float(np.mean(squares > 9)))} lie beyond three standard deviations."
        )
    if excess < -max(0.8, 3 * math.sqrt(24 / count)):
        return "The misses are more evenly spread than a bell curve, so the 95% ranges are on the wide side."
    return "The misses are close to a bell curve, as the 95% ranges assume."
