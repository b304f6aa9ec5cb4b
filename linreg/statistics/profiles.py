"""The model along one feature with the others held still, and the sample of rows that plots draw."""

from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.design.design import Design
from linreg.lazy import kept

PLOTTED_ROWS = 1000
_FEWEST_ALIKE = 20


@dataclass(frozen=True, eq=False)
class Sample:
    """Some of the used rows: which they are, each input's encoded values, and the target's."""

    chosen: Indices
    values: list[Floats]
    target: Floats
    matrix: Floats


@kept
def sample_of(design: Design, most: int = PLOTTED_ROWS) -> Sample:
    return sample_at(design, design.rows.sample(most))


def sample_at(design: Design, chosen: Indices) -> Sample:
    *values, target = design.expansion.values(design.rows, design.rows.positions(chosen))
    return Sample(chosen, values, target, design.terms.expand(values))


@kept
def typical(design: Design) -> list[float]:
    """The commonest level of each category, and the mean of each number among rows with those levels."""
    inputs, sample = design.terms.inputs, sample_of(design)
    alike = np.ones(len(sample.chosen), bool)
    for source, values in zip(inputs, sample.values, strict=True):
        if source.levels and (alike & (values == source.typical)).sum() >= _FEWEST_ALIKE:
            alike &= values == source.typical
    return [
        source.typical if source.levels or alike.all() else float(values[alike].mean())
        for source, values in zip(inputs, sample.values, strict=True)
    ]


def holding(design: Design, varied: dict[int, Floats], held: list[float] | None = None) -> list[Floats]:
    """Encoded values with the inputs at the given places varied, and the others held."""
    count = len(next(iter(varied.values())))
    return [varied.get(i, np.full(count, float(value))) for i, value in enumerate(held or typical(design))]


def along(design: Design, varied: dict[int, Floats], held: list[float] | None = None) -> Floats:
    """The working columns as some inputs vary and the others are held, by default at typical values."""
    return design.terms.expand(holding(design, varied, held))


def grid(design: Design, place: int, span: tuple[float, float] | None = None) -> Floats:
    """Enough values of one input to draw its curve smoothly."""
    source = design.terms.inputs[place]
    if source.levels:
        return np.arange(float(len(source.levels)))
    low, high = span or (source.low, source.high)
    pace = max((term.pace for term in design.terms.terms if place in term.factors), default=0)
    cycles = pace * (high - low) / (2 * np.pi)
    return np.linspace(low, high, int(np.clip(10 * cycles, 160, 1500)))


def adjusted(
    design: Design, working: Floats, places: list[int], sample: Sample, held: list[float] | None = None
) -> Floats:
    """Each row's target as if its other features had the held values. Its residual stays what it was."""
    return (
        sample.target - (sample.matrix - along(design, {i: sample.values[i] for i in places}, held)) @ working
    )


def numeric_places(design: Design) -> list[int]:
    """The numeric and date features that vary."""
    return [i for i, source in enumerate(design.terms.inputs) if not source.levels and not source.constant]


def swinging(design: Design, working: Floats) -> Indices:
    """For each model of a stack, an input along which it swings wildly between the rows, or -1.

    Validation can't see this where values repeat, since each unseen row then has a twin that was seen.
    """
    found, target = np.full(len(working), -1), design.target
    for place in numeric_places(design):
        if not design.terms.is_straight(place) and not target.constant:
            between = grid(design, place)
            rows = np.unique(np.append(sample_of(design).values[place], between[[0, -1]]))
            curves, anchors = (along(design, {place: values}) @ working.T for values in (between, rows))
            right = np.searchsorted(rows, between).clip(1)
            low, high = np.sort([anchors[right - 1], anchors[right]], axis=0)
            found[np.maximum(curves - high, low - curves).max(axis=0) > target.high - target.low] = place
    return found
