"""Where the data has rows along one feature, given the values of the others."""

from collections.abc import Sequence

import numpy as np

from linreg.arrays import Floats
from linreg.design.design import Design
from linreg.lazy import kept
from linreg.statistics.profiles import Sample, sample_at, sample_of, typical

# A feature that the others explain less of than this is free to take all its values.
_TIED = 0.5
_DRAWN = 0.01


def _plain(design: Design, values: Sequence[Floats]) -> Floats:
    """Each input as one column, followed by the categories' indicators."""
    pairs = list(zip(design.terms.inputs, values, strict=True))
    numbers = [
        (column - source.typical) / (source.high - source.low or 1) * (not source.levels)
        for source, column in pairs
    ]
    return np.column_stack(
        numbers + [column == k for source, column in pairs for k in range(1, len(source.levels))]
    )


@kept
def _surprise(design: Design) -> tuple[Floats, Floats, Floats]:
    """The columns' means, the map to each input's part that the others don't explain, and that part."""
    plain = _plain(design, sample_of(design).values)
    means, count = plain.mean(axis=0), len(design.terms.inputs)
    gram = (plain - means).T @ (plain - means)
    precision = np.linalg.inv(gram + np.diag(1e-9 * gram.diagonal() + 1e-30))
    weights = precision[:, :count] / precision.diagonal()[:count]
    return means, weights, (plain - means) @ weights


def span_of(
    design: Design, place: int, held: Sequence[float] | None = None, tail: float = _DRAWN
) -> tuple[float, float] | None:
    """The values of rows like `held`, less a `tail` at either end. None if the others hardly limit it."""
    source, values = design.terms.inputs[place], sample_of(design).values[place]
    if source.levels or source.constant or design.terms.width > len(values) / 3:
        return None
    means, weights, parts = _surprise(design)
    unit, held = source.high - source.low, held or typical(design)
    if np.var(unit * parts[:, place]) >= (1 - _TIED) * np.var(values):
        return None
    own = (_plain(design, [np.array([value]) for value in held])[0] - means) @ weights[:, place]
    ends = held[place] + unit * (np.quantile(parts[:, place], [tail, 1 - tail]) - own)
    low, high = ends.clip(source.low, source.high).tolist()
    return (low, high) if high - low > 1e-6 * unit else None


def sample_within(design: Design, sample: Sample, place: int, span: tuple[float, float] | None) -> Sample:
    if span is None:
        return sample
    inside = (sample.values[place] >= span[0]) & (sample.values[place] <= span[1])
    return sample_at(design, sample.chosen[inside]) if inside.any() else sample
