"""A model in Jupyter or marimo: its summary, its player and its charts."""

import html
import os
from dataclasses import dataclass, field, replace
from typing import Any

from linreg.analysis import Analysis
from linreg.explain import quality
from linreg.explain.export import write_file
from linreg.figures import misses, results
from linreg.figures.descent_show import Stage, View, place_along
from linreg.player.offline import offline_page
from linreg.statistics.validation import FEWEST_ROWS
from linreg.wording import number

_HEIGHT, _MOST_TERMS = 660, 40


@dataclass(frozen=True)
class Player:
    """The player as one page that needs no network."""

    page: str = field(repr=False)

    def _repr_html_(self) -> str:
        # A frame of its own keeps its scripts, styles and keys from the notebook and from other players.
        page = self.page.replace("&", "&amp;").replace("'", "&#39;")
        # One character beyond ASCII doubles the string in memory, and so passes marimo's limit on an output.
        page = page.encode("ascii", "xmlcharrefreplace").decode()
        look = f"width:100%;height:{_HEIGHT}px;border:0"
        return f"<iframe title='linreg player' style='{look}' allow='fullscreen' srcdoc='{page}'></iframe>"

    def save(self, path: str | os.PathLike[str]) -> None:
        write_file(path, self.page)


def player(model: Analysis, points: bool) -> Player:
    """The exact solver takes no steps, so batch descent stands in for it, from the app's own start."""
    exact = model.descent.solver == "exact"
    descent = replace(model.descent, solver="batch" if exact else model.descent.solver, learning_rate=None)
    stage = Stage(model.design, model.settings, descent, View(points=points, zeros=not exact), model.holdout)
    return Player(
        offline_page(f"{model.design.target.name}", stage.show(model.descent.learning_rate, tested="all"))
    )


def summary(model: Analysis) -> str:
    words = [quality.headline(model.cross_validate())] if model.rows_used >= FEWEST_ROWS else []
    words += [f"Fitted to {model.rows_used:,} rows, with an R² of {number(model.r2, 4)}.", *model.notes]
    table = (
        model.summary()
        .dropna(axis=1, how="all")
        .to_html(max_rows=_MOST_TERMS, float_format="{:.4g}".format, na_rep="–")
    )
    # These classes stop a notebook from reading dollar signs in names as mathematics.
    return (
        f"<div class='tex2jax_ignore mathjax_ignore'><p><code>{html.escape(model.equation)}</code></p>"
        f"<p>{html.escape(' '.join(words))}</p>{table}</div>"
    )


def charts(model: Analysis) -> dict[str, Any]:
    from plotly.graph_objects import Figure

    problem = model.problem
    found = {
        "fit": results.curves(problem, place_along(problem, None)),
        "importance": results.importance(model.effects()["importance"]),
    }
    found |= {plot.name: plot.figure for plot in misses.residual_plots(model)}
    if model.is_series:
        ahead = model.forecast(12)
        found["forecast"] = misses.forecast(model, ahead[model.predictor.features], ahead)
    return {name: Figure(figure) for name, figure in found.items()}
