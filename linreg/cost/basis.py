"""The scaled terms: what the penalty acts on and the descent moves in."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from linreg.arrays import Floats, Indices
from linreg.design.design import NOTHING_TO_FIT, Design
from linreg.design.factor import column_norms, triangular
from linreg.errors import InputError
from linreg.lazy import kept


@dataclass(frozen=True, eq=False)
class Basis:
    """One weight for each of `columns`, such that SSE / n = |matrix @ weights - target|² + floor."""

    columns: Indices
    to_working: Floats
    matrix: Floats
    target: Floats
    floor: float

    def with_ridge(self, ridges: Floats | float) -> tuple[Floats, Floats]:
        """Under this ridge, in working units: T such that T T' is the inverse Hessian, and the optimum."""
        pull = np.column_stack([np.diag(np.sqrt(ridges) * (self.columns > 0)), np.zeros(len(self.columns))])
        factor = triangular(np.vstack([np.column_stack([self.matrix, self.target]), pull]))
        root = self.to_working @ lapack.dtrtri(factor[:-1, :-1])[0]
        return root, root @ factor[:-1, -1]


@kept
def basis_of(design: Design, scaling: str, penalised: bool) -> Basis:
    terms, factor = design.terms, design.factor / design.count**0.5
    working = factor[:-1, :-1]
    change = terms.raw.copy() if scaling == "none" else _recentred(design)
    if not np.abs(change).max() < 1e140 or np.abs(change.diagonal()).min() < 1e-140:
        raise InputError(
            "Unscaled, these powers are too extreme for a computer. Turn scaling on or lower the degree."
        )
    matrix = working @ change
    deviations, sizes = column_norms(matrix[1:]), column_norms(matrix)
    rounding = 1e-13 * (column_norms(working) @ np.abs(change))
    varies = deviations > rounding

    if scaling != "none":
        if terms.intercept:
            change[0, 1:] -= matrix[0, 1:] / matrix[0, 0]
        spreads = np.where(varies, deviations if scaling == "standard" else design.ranges, sizes)
        change[:, 1:] /= np.where(spreads > 0, spreads, 1)[1:]

    if penalised:
        # A penalty shares the weight among collinear terms, so only those that say nothing are left out.
        useful = varies if terms.intercept else sizes > rounding
        useful[0] = terms.intercept
        columns = np.flatnonzero(useful)
    else:
        columns = design.independence.kept
    if not len(columns):
        raise InputError(NOTHING_TO_FIT)
    to_working = change[:, columns]
    target = factor[:-1, -1] + design.expansion.offset * factor[:-1, 0]
    return Basis(columns, to_working, working @ to_working, target, float(factor[-1, -1] ** 2))


def _recentred(design: Design) -> Floats:
    """Powers about the means of this design's own rows, which for a fold differ from the working centres."""
    terms = design.terms
    if not terms.intercept or terms.degree == 1:
        return np.eye(terms.width)
    means = np.zeros(len(terms.inputs))
    means[list(terms.straight_columns)] = design.means[list(terms.straight_columns.values())]
    return terms.substitute(np.ones(len(means)), -means)
