"""`fit`, and the model that it returns."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import pandas as pd

from linreg.analysis import Analysis
from linreg.cost.settings import CostSettings
from linreg.descent.settings import SolverSettings
from linreg.design.design import prepare
from linreg.design.recipe import Recipe
from linreg.errors import InputError
from linreg.explain import export
from linreg.explain.notes import about_fit, about_rows
from linreg.explain.spreadsheet import Sheet
from linreg.keeping.saved import Origin, Saved, fingerprint
from linreg.options import Names
from linreg.reading import Table
from linreg.statistics import stability
from linreg.statistics.occurring import typical_case
from linreg.statistics.prediction import Predictor
from linreg.statistics.ranges import METHODS, SUBJECTS
from linreg.statistics.validation import Holdout
from linreg.wording import listed


def fit(
    frame: pd.DataFrame,
    target: str,
    features: Sequence[str],
    *,
    degree: int = Recipe.degree,
    interactions: bool = Recipe.interactions,
    harmonics: int = Recipe.harmonics,
    period: float | None = Recipe.period,
    log: Sequence[str] = Recipe.log,
    intercept: bool = Recipe.intercept,
    terms: Sequence[Sequence[Any]] = Recipe.terms,
    keep: Mapping[str, Any] | Sequence[Sequence[Any]] = Recipe.keep,
    leave_out: Iterable[int] = Recipe.leave_out,
    scaling: str = CostSettings.scaling,
    penalty: str = CostSettings.penalty,
    strength: float = CostSettings.strength,
    l1_ratio: float = CostSettings.l1_ratio,
    solver: str = SolverSettings.solver,
    learning_rate: float | None = SolverSettings.learning_rate,
    steps: int | None = SolverSettings.steps,
    start: Iterable[float] | None = SolverSettings.start,
    seed: int = SolverSettings.seed,
    batch_size: int = SolverSettings.batch_size,
    beta: float = SolverSettings.beta,
    decay: bool = SolverSettings.decay,
    split: str | None = Holdout.split,
    searched: bool = Holdout.searched,
) -> "Model":
    """Minimise SSE / 2n + strength * (r |w|₁ + (1 - r) |w|² / 2) over the weights w of the scaled terms.

    r is 0 for ridge, 1 for lasso and `l1_ratio` for elastic net. Rows with a gap in a used column are
    left out. Whatever cannot be fitted raises `InputError`. docs/api.md describes each argument.
    """
    given = locals()
    recipe, cost, descent = Recipe.among(given), CostSettings.among(given), SolverSettings.among(given)
    holdout = Holdout.among(given)
    return Model(prepare(frame, recipe), cost, descent, holdout)


class Model(Analysis):
    """What `fit` returns."""

    def refit(self, **changes: Any) -> "Model":
        """The same terms with another solver, rate, penalty or scaling, with no new pass over the rows."""
        current = vars(self.settings) | vars(self.descent) | vars(self.holdout)
        if unknown := sorted(changes.keys() - current.keys()):
            raise InputError(f"refit cannot change {listed(unknown)}. Call fit again.")
        given = current | changes
        return Model(
            self.design, CostSettings.among(given), SolverSettings.among(given), Holdout.among(given)
        ).worded(self.words)

    def without(self, positions: Iterable[int]) -> "Model":
        """The same model fitted without the rows at these positions of the frame."""
        return Model(
            stability.without(self.design, positions), self.settings, self.descent, self.holdout
        ).worded(self.words)

    @property
    def options(self) -> dict[str, Any]:
        """The arguments of `fit` that give this model."""
        return vars(self.design.recipe) | vars(self.settings) | vars(self.descent) | vars(self.holdout)

    def saved(self, origin: Origin | None = None) -> Saved:
        """This model without its rows."""
        cases = [("case", "auto")] if self.problem.penalised else product(SUBJECTS.titles, METHODS.titles)
        scores = {
            "rows": self.rows_used,
            "table": fingerprint(self.design.rows.columns[-1].floats(slice(None))),
        }
        return Saved(
            self.equation,
            tuple(self.notes),
            scores | {"r2": self.r2, "rmse": self.rmse, "unseen_rmse": self.unseen_rmse},
            self.options | vars(self.words),
            origin or Origin(),
            tuple(typical_case(self.design)),
            self.predictor,
            {f"{of} {method}": self.spread(of, method) for of, method in cases},
        )

    def save(self, path: str | os.PathLike[str], table: Table | None = None, **reading: Any) -> None:
        """One JSON file for `load`. With the `table` and its `read_table` arguments, the app reads alike."""
        found = Origin(table.reading, reading, dict(table.units)) if table else Origin(overrides=reading)
        self.saved(found).save(path)

    def to_csv(self, errors: str = "auto") -> str:
        table = self.summary(errors).rename_axis("term").reset_index()
        if narrowed := about_rows(self.design):
            table["note"] = [narrowed, *[""] * (len(table) - 1)]
        return export.safe_csv(table)

    def _sheet(self, percents: Sequence[str]) -> Sheet:
        optimum = Predictor(self.design.terms, self.design.target, self.problem.best_working)
        return Sheet(optimum, dict.fromkeys(Names().checked("percents", percents), "%"), {})

    def to_formula(self, percents: Sequence[str] = (), language: str = "en") -> str:
        """A spreadsheet formula that expects the features in A2, B2 and so on.

        `percents` names the features whose cells will hold 45%, which a spreadsheet stores as 0.45.
        """
        return self._sheet(percents).formula(language)

    def to_workbook(self, percents: Sequence[str] = ()) -> bytes:
        """An .xlsx file with cells to type into, the coefficients and live formulas."""
        return self._sheet(percents).workbook(typical_case(self.design), about_fit(self.problem))

    def script(self, load: str, folder: str | None = None) -> str:
        cost = self.settings.chosen() if self.settings.penalised else {}
        return export.script(self.design.recipe.chosen() | cost | self.holdout.chosen(), load, folder)

    def to_script(self, file: str = "data.csv", **reading: Any) -> str:
        """Python that reads `file` with these `read_table` arguments, fits, and saves the predictions."""
        return self.script(export.read_call(file, reading))

    # What draws is imported on use, so that `import linreg` stays quick and free of Plotly.
    def show(self, points: bool = True) -> Any:
        """The player, for a notebook. Its `save(path)` writes it as an HTML file."""
        from linreg.keeping import notebook

        return notebook.player(self, points)

    def charts(self) -> dict[str, Any]:
        """The charts of the results, as Plotly figures by name."""
        from linreg.keeping import notebook

        return notebook.charts(self)

    def _repr_html_(self) -> str:
        from linreg.keeping import notebook

        return notebook.summary(self)
