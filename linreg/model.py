"""`fit`, and the model that it returns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from linreg.analysis import Analysis
from linreg.cost.settings import CostSettings
from linreg.descent.settings import SolverSettings
from linreg.design.design import prepare
from linreg.design.recipe import Recipe
from linreg.errors import InputError
from linreg.explain import export
from linreg.options import Names
from linreg.statistics import stability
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

    def to_csv(self, errors: str = "auto") -> str:
        return export.safe_csv(self.summary(errors).rename_axis("term").reset_index())

    def to_formula(self, percents: Sequence[str] = ()) -> str:
        """A spreadsheet formula that expects the features in A2, B2 and so on.

        `percents` names the features whose cells will hold 45%, which a spreadsheet stores as 0.45.
        """
        return export.formula(self.problem, Names().checked("percents", percents))

    def to_script(self, file: str = "data.csv", **reading: Any) -> str:
        """Python that reads `file` with these `read_table` arguments and repeats the fit."""
        return export.script(self.design.recipe, self.settings, export.read_call(file, reading))
