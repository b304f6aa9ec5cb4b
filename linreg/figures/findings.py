"""What the story's last scene says of the chosen model."""

from dataclasses import dataclass

import numpy as np

from linreg.analysis import Analysis
from linreg.arrays import Floats
from linreg.design.design import Design
from linreg.explain import quality
from linreg.statistics import profiles
from linreg.statistics.support import span_of
from linreg.wording import listed

_WHAT_IFS, _HELD_NAMED = 41, 4


@dataclass(frozen=True, eq=False)
class Findings:
    """What-ifs at `values` of the input at `place`. `heights` holds their predictions, lows and highs."""

    place: int
    caption: str
    held: str
    values: Floats
    heights: Floats
    texts: list[str]


def findings(model: Analysis) -> Findings:
    design, validation, ranked = model.design, model.cross_validate(), model.effects()
    place, target = design.recipe.features.index(ranked.index[0]), design.target
    source, finding = design.terms.inputs[place], ranked["sentence"].iloc[0]
    if not quality.is_useful(validation):
        finding = f"The chosen model predicts {target.name} no better than its average does."

    grid = profiles.grid(design, place, span_of(design, place))
    values = grid if source.levels else np.linspace(grid[0], grid[-1], _WHAT_IFS)
    values = np.array([source.nearest_shown(value) for value in values])
    heights = model.predictor.bounded(profiles.holding(design, {place: values}), model.spread())
    texts = [
        f"If {source.name} is {source.text(value)}, expect {target.name} of about {middle}"
        + f" (likely {span})" * bool(span)
        for value, (middle, span) in zip(
            values, (quality.with_range(target, *ends) for ends in heights.T), strict=True
        )
    ]
    heights = np.where(np.isnan(heights), heights[0], heights)
    return Findings(
        place, f"{finding} {quality.headline(validation)}", _held_text(design, place), values, heights, texts
    )


def _held_text(design: Design, place: int) -> str:
    """What the what-if assumes of the other features."""
    pairs = zip(design.terms.inputs, profiles.typical(design), strict=True)
    held = [f"{source.name} {source.text(value)}" for i, (source, value) in enumerate(pairs) if i != place]
    typical = " at typical values" if len(held) > _HELD_NAMED else ""
    return f"shown for {listed(held, _HELD_NAMED)}{typical}" if held else ""
