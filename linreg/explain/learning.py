"""The captions of the story on how a line is learned."""

from linreg.explain.words import Words

LANDSCAPE = (
    "The ball is the line: every possible line is a place here, and the higher it lies, the more it misses. "
    "Drag the line and watch the ball."
)
ROLLING = (
    "The computer feels which way is down, takes a step, and does it again. "
    "As the ball rolls, the line moves with it."
)
RACING = "Three balls start from the same line, each with its own size of step. Which will reach the bottom?"
# An error up to the first of these times another is as good, and beyond the second clearly worse.
TIE, WORSE = 1.05, 1.15


def question(x: str, y: str, count: int, pattern: str, rises: bool, words: Words, with_points: bool) -> str:
    way = f"overall they {'rise' if rises else 'fall'} from left to right"
    run = {
        "bent": "they follow a bend, which a straight line cannot",
        "straight": way,
        "weak": f"{way}, but only weakly",
        "none": "no steady rise or fall stands out from chance",
    }[pattern]
    rows = words.rows(count)
    dots = f"Each dot is one of {rows}" if with_points else f"The line sums up {rows}"
    return f"Can we predict {y} from {x}? {dots}, and {run}."


def guessing(y: str, with_points: bool) -> str:
    if not with_points:
        return f"A line is a guess at {y}. Drag it to shrink its typical miss."
    return (
        f"A line is a guess at {y}, and each stick is one of its misses. "
        "Drag the line to shrink the squares, drawn here for a few: big misses count most."
    )


def arrival(y: str, best: str) -> str:
    return f"The ball is at the bottom, so this is the best straight line. It typically misses {y} by {best}."


def best_curve(errors: list[float]) -> int:
    """Of curves from the simplest up: the first that is as good as any."""
    return next(i for i, error in enumerate(errors) if error <= TIE * min(errors))


def curve_verdicts(errors: list[float], wild: bool) -> list[str]:
    """A name for each of three curves, from its error on hidden rows. The last may swing `wild`ly."""
    lowest = min(errors[:2] if wild else errors)

    def verdict(i: int) -> str:
        simpler = i < errors.index(lowest)
        if errors[i] > WORSE * lowest or (wild and i == 2):
            return "Too simple" if simpler else "Too wiggly"
        if errors[i] > TIE * lowest:
            return "A little too simple" if simpler else "A little worse"
        return "About right"

    return [verdict(i) for i in range(3)]


def curve_lesson(errors: list[float], wild: bool, flat: bool, straight_chosen: bool, words: Words) -> str:
    """The first curve is `flat` or a straight line, which may be the one that the chosen model uses."""
    best = best_curve(errors[:2] if wild else errors)
    if errors[2] > WORSE * min(errors):
        lesson = "The wiggly one chases noise, and does worse on what it has not seen"
    elif wild:
        lesson = "The wiggly one passes the test, but swings wildly between the dots, where nothing tests it"
    elif best == 2:
        lesson = "Here the most flexible curve does best, since the pattern itself has many bends"
    elif best == 0:
        lesson = f"Here no curve does much better than a {'flat' if flat else 'straight'} line"
    else:
        lesson = "The middle curve is enough, and more wiggles bring little or no gain"
    if straight_chosen and not flat and errors[0] > WORSE * min(errors[:2] if wild else errors):
        lesson += "; our model uses the straight line, so it could be better"
    return f"We hide a fifth of the {words.plural} at a time, and test each curve on them. {lesson}."
