"""What the story's last scene says of the chosen model."""

from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.design.design import Design
from linreg.explain import quality
from linreg.model import Model
from linreg.statistics import profiles
from linreg.statistics.prediction import half_ranges, validated_half_range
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


def findings(model: Model) -> Findings:
    design, problem, validation, ranked = model.design, model.problem, model.cross_validate(), model.effects()
    place, target = design.recipe.features.index(ranked.index[0]), design.target
    source, finding = design.terms.inputs[place], ranked["sentence"].iloc[0]
    if not quality.is_useful(validation):
        finding = f"The chosen model predicts {target.name} no better than its average does."

    grid = profiles.grid(design, place)
    values = grid if source.levels else np.linspace(grid[0], grid[-1], _WHAT_IFS)
    values = np.array([source.nearest_shown(value) for value in values])
    held = profiles.holding(design, {place: values})
    middles, halves = (
        design.terms.expand(held) @ problem.best_working,
        half_ranges(problem, model.settings, held),
    )
    if quality.does_worse_unseen(problem, validation):
        halves = np.fmax(halves, validated_half_range(design, model.settings))
    texts = [
        f"If {source.name} is {source.text(value)}, expect {target.name} of about {target.text(middle)}"
        + (
            f" (likely {target.text(middle - half)} to {target.text(middle + half)})"
            if np.isfinite(half)
            else ""
        )
        for value, middle, half in zip(values, middles, halves, strict=True)
    ]
    heights = middles + np.outer([0, -1, 1], np.nan_to_num(halves))
    return Findings(
        place, f"{finding} {quality.headline(validation)}", _held_text(design, place), values, heights, texts
    )


def _held_text(design: Design, place: int) -> str:
    """What the what-if assumes of the other features."""
    pairs = zip(design.terms.inputs, profiles.typical(design), strict=True)
    held = [f"{source.name} {source.text(value)}" for i, (source, value) in enumerate(pairs) if i != place]
    typical = " at typical values" if len(held) > _HELD_NAMED else ""
    return f"shown for {listed(held, _HELD_NAMED)}{typical}" if held else ""
