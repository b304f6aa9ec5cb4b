"""Whether a model is any good, in plain words."""

import math

import numpy as np

from linreg.cost.problem import Problem
from linreg.design.inputs import Number
from linreg.explain.words import PLAIN, Words
from linreg.statistics.copies import distinct_count
from linreg.statistics.covariance import Covariance, covariance_of
from linreg.statistics.importance import CHANCE, p_value
from linreg.statistics.inference import test_of_all
from linreg.statistics.profiles import swinging
from linreg.statistics.spread import Spread
from linreg.statistics.validation import Holdout, Validation
from linreg.wording import as_sure_as, counted, number, spoken

# Less than this share off the error of guessing is no gain, and less than the second a weak one.
_NO_GAIN, WEAK_GAIN = 0.02, 0.1
# Unseen rows missed this many times as far as seen ones are worth a word. Forecasts always lose something.
_OVERFIT = {"folds": 1.3, "last": 2.5}
_ROUNDING = 1e-9
# A smaller share of the rows changes no figure that a reader would notice.
_MANY_COPIES = 0.05


def miss(target: Number, error: float, factor: str = "a factor of ", words: Words = PLAIN) -> str:
    """An error on the model's scale, in the user's terms. For a logged target it follows `factor`."""
    if error <= _ROUNDING * (target.high - target.low) or target.constant:
        error = 0.0
    if not target.logged:
        return words.difference(target.name, figure(error))
    return f"{factor}{number(math.exp(min(error, 700)), 3 if error > 0.1 else 4)}"


def figure(value: float) -> str:
    """A measured size, to the three digits that can be trusted."""
    return spoken(value)


def gain(validation: Validation) -> float:
    """The share of the error of guessing the average that the model removes."""
    return 1 - validation.rmse / validation.baseline_rmse if validation.baseline_rmse else 0.0


def is_useful(validation: Validation) -> bool:
    return gain(validation) > _NO_GAIN


def headline(validation: Validation, words: Words = PLAIN) -> str:
    target = validation.design.target
    rows = (
        f"Predicting later {words.plural} from earlier ones"
        if validation.split == "last"
        else f"On {words.plural} it has not seen"
    )
    guess = "always guessing the geometric mean" if target.logged else "just guessing the average"
    weak = ", so the link is weak" if _NO_GAIN < gain(validation) < WEAK_GAIN else ""
    return (
        f"{rows}, the model typically misses {words.label(target.name)} "
        f"by {miss(target, validation.rmse, words=words)}, "
        f"against {miss(target, validation.baseline_rmse, words=words)} for {guess}{weak}."
    )


def guess_of(target: Number) -> str:
    """What a model is compared with."""
    return "geometric mean" if target.logged else "average"


def comparisons(validation: Validation) -> list[str]:
    """What else to know of the headline's figures."""
    design, found = validation.design, []
    if design.target.logged:
        found.append(
            f"In its own units, as a model with no logarithm is scored, it misses {design.target.name} by "
            f"{figure(validation.in_units.rmse)}, against {figure(validation.average_rmse)} for the average."
        )
    if (repeating := best_repeat(validation)) and repeating[1] >= validation.rmse:
        found.append(f"Repeating the last {repeating[0]} misses by {miss(design.target, repeating[1])}.")
    if (copies := design.count - distinct_count(design)) >= _MANY_COPIES * design.count:
        found.append(
            f"{counted(copies, 'row')} {'match' if copies > 1 else 'matches'} another in every column used, "
            "so such rows are tested together. The coefficients' intervals count each as a row of its own."
        )
    return found


def best_repeat(validation: Validation) -> tuple[str, float] | None:
    return min(validation.repeating_rmse.items(), key=lambda pair: pair[1], default=None)


def does_worse_unseen(problem: Problem, validation: Validation) -> bool:
    target, seen = problem.design.target, math.sqrt(problem.best_squared_error)
    return not target.constant and validation.rmse > _OVERFIT[validation.split] * seen + _ROUNDING * (
        target.high - target.low
    )


def warnings(
    problem: Problem, validation: Validation, words: Words = PLAIN, advise: bool = True
) -> list[str]:
    """With `advise`, each also says what may help, which is for the analyst and not the room."""
    target, seen = problem.design.target, math.sqrt(problem.best_squared_error)
    design, found = problem.design, []
    if not is_useful(validation):
        found.append(f"This model is no better than guessing the {guess_of(target)}.")
    elif (
        not problem.penalised
        and p_value(design, test_of_all(design, covariance_of(design, "classical", None))) >= CHANCE
    ):
        found.append(
            f"With so few {words.plural} for its terms, the model's gain over guessing may be chance."
        )
    if (repeating := best_repeat(validation)) and repeating[1] < validation.rmse and not is_perfect(problem):
        found.append(
            f"Simply repeating the last {repeating[0]} does better than this model: "
            f"it misses by {miss(target, repeating[1], words=words)}."
        )
    elif does_worse_unseen(problem, validation):
        fault = "does worse ahead in time" if validation.split == "last" else "overfits"
        found.append(
            f"The model {fault}: it misses by {miss(target, seen, words=words)} on {words.plural} "
            f"it has seen and by {miss(target, validation.rmse, words=words)} on others."
            + " More rows, fewer terms or a regularization may help."
            * (advise and validation.split != "last")
        )
    return found + swing_warnings(problem, words, advise)


def swing_warnings(problem: Problem, words: Words = PLAIN, advise: bool = True) -> list[str]:
    place = swinging(problem.design, problem.best_working[None])[0]
    source = problem.design.terms.inputs[place]
    if place < 0:
        return []
    loggable = source.low > 0 and not (source.logged or source.clock)
    name = words.label(source.name)
    advice = f" Simplify it, or take the logarithm of {name}." if loggable else " Simplify it."
    return [
        f"The curve swings wildly between the values of {name} in the data, so don't trust it there."
        + advice * advise
    ]


def about_search(holdout: Holdout, validation: Validation, words: Words) -> str:
    """Nothing if no search was made, or if it was made afresh for each fold, which then keeps no fit."""
    flattered = holdout.searched and bool(validation.fits)
    return (
        f"The same {words.plural} chose the model and tested it, so it may look better than it is."
        * flattered
    )


def is_perfect(problem: Problem) -> bool:
    return problem.best_squared_error <= 2 * problem.tolerance


def about_errors(covariance: Covariance, chosen: bool) -> str:
    """Which standard errors are in use, and why, unless the user has `chosen` them."""
    if chosen:
        return "The errors are classical, as Excel and R give them: they assume an even, independent scatter."
    return {
        "classical": "The errors are classical, since the misses show no uneven spread or streaks.",
        "hc3": "The errors are robust (HC3), since the spread of the misses varies.",
        "serial": "The errors allow for correlation, since the misses run in streaks.",
    }[covariance.method]


def about_range(spread: Spread, classical: bool, ahead: bool = False) -> str:
    if classical:
        return "The range is classical, as R gives it: it assumes the same bell curve of misses everywhere."
    if ahead and spread.drift:
        return "The range comes from forecasts made earlier in this series, and grows as their misses did."
    return "The range comes from the misses on rows that the model had not seen."


def with_range(target: Number, middle: float, low: float, high: float) -> tuple[str, str]:
    """A prediction, and "53 to 81" with the digits that the range's width allows; nothing if it has none."""
    middle, low, high = target.decode(np.array([middle, low, high])).tolist()
    if not high - low > 1e-8 * max(
        abs(middle), float(np.ptp(target.decode(np.array([target.low, target.high]))))
    ):
        return number(target.shown(float(target.encode(np.array(middle))), 6), 12), ""
    texts = as_sure_as([middle, low, high], high - low, 2 * target.logged)
    return texts[0], f"{texts[1]} to {texts[2]}"
