"""The cost, its slope, its curvature and its exact optimum.

    J(w) = SSE / 2n + l1 |w|₁ + l2 |w|² / 2

The weights w belong to the scaled terms, the intercept's first. It is never penalised.
Methods take one vector of weights or any stack of them.
"""

import numpy as np

from linreg.arrays import EPSILON, Floats
from linreg.cost.basis import Basis, basis_of
from linreg.cost.penalised import PenalisedSquares
from linreg.cost.settings import CostSettings
from linreg.design.design import Design
from linreg.design.factor import solve_upper
from linreg.lazy import lazy


class Problem:
    def __init__(self, design: Design, settings: CostSettings) -> None:
        self.design, self.settings = design, settings
        self.scaling, self.penalised = settings.scaling, settings.penalised
        self.strength = settings.strength if self.penalised else 0.0
        self.l1_share = settings.l1_share

    @lazy
    def basis(self) -> Basis:
        return basis_of(self.design, self.scaling, self.penalised)

    @property
    def size(self) -> int:
        return len(self.basis.columns)

    @lazy
    def names(self) -> list[str]:
        return [self.design.terms.names[j] for j in self.basis.columns]

    @lazy
    def l1(self) -> Floats:
        return np.where(self.basis.columns > 0, self.strength * self.l1_share, 0.0)

    @lazy
    def l2(self) -> Floats:
        return np.where(self.basis.columns > 0, self.strength * (1 - self.l1_share), 0.0)

    @lazy
    def hessian(self) -> Floats:
        return self.basis.matrix.T @ self.basis.matrix + np.diag(self.l2)

    @lazy
    def _pull(self) -> Floats:
        return self.basis.target @ self.basis.matrix

    def slope(self, weights: Floats) -> Floats:
        """The gradient of the smooth part of the cost: all but the l1 term."""
        return weights.dot(self.hessian) - self._pull

    @lazy
    def curvatures(self) -> tuple[Floats, Floats]:
        """The Hessian's eigenvalues, rising, and its eigenvectors as columns."""
        return np.linalg.eigh(self.hessian)

    @property
    def steepest(self) -> float:
        return float(self.curvatures[0][-1])

    @property
    def flattest(self) -> float:
        return max(float(self.curvatures[0][0]), self.steepest * EPSILON)

    @property
    def curvature_ratio(self) -> float:
        return self.steepest / self.flattest

    @lazy
    def best_working(self) -> Floats:
        """The working coefficients at the optimum. With no penalty they do not depend on the scaling."""
        return self.basis.to_working @ self.best_scaled if self.penalised else self.design.least_squares

    @lazy
    def best_scaled(self) -> Floats:
        if self.penalised:
            return self.path(np.array([self.strength]))[0]
        independence, change = self.design.independence, self.basis.to_working
        square = change[independence.kept]
        for j, combination in independence.combinations.items():
            square[: len(combination)] += np.outer(combination, change[j])
        return solve_upper(square, self.best_working[independence.kept])

    @lazy
    def active_columns(self) -> frozenset[int]:
        """The working columns whose terms have a weight at the optimum."""
        kept = self.basis.columns[self.best_scaled != 0] if self.penalised else self.design.independence.kept
        return frozenset(kept.tolist())

    def in_user_units(self, weights: Floats) -> Floats:
        """The intercept and a coefficient for every term, 0 for those left out."""
        if self.scaling != "none":
            return self.design.terms.in_user_units(self.basis.to_working @ weights)
        # Unscaled weights are the coefficients, and a round trip would blur the lasso's zeros.
        coefficients = np.zeros(self.design.terms.width)
        coefficients[self.basis.columns] = weights
        return coefficients

    @lazy
    def best_in_user_units(self) -> Floats:
        return (
            self.in_user_units(self.best_scaled)
            if self.penalised
            else self.design.terms.in_user_units(self.best_working)
        )

    def path(self, strengths: Floats) -> Floats:
        """The optimum at each strength, for a penalised problem."""
        matrix, target = self.basis.matrix, self.basis.target
        if not self.design.terms.intercept:
            return PenalisedSquares(matrix, target).path(strengths, self.l1_share)
        # Below its first row the factor describes centred columns, and the intercept settles that row.
        slopes = PenalisedSquares(matrix[1:, 1:], target[1:]).path(strengths, self.l1_share)
        return np.column_stack([(target[0] - slopes @ matrix[0, 1:]) / matrix[0, 0], slopes])

    @lazy
    def best_squared_error(self) -> float:
        """SSE / n at the optimum."""
        return float(self.design.squared_error(self.best_working)) / self.design.count

    @lazy
    def best_cost(self) -> float:
        if not self.penalised:
            return self.best_squared_error / 2
        weights = self.best_scaled
        return float(self.best_squared_error / 2 + self.l1 @ np.abs(weights) + self.l2 @ weights**2 / 2)

    @lazy
    def _best_fitted(self) -> Floats:
        return self.design.factor[:-1, :-1] @ self.best_working / self.design.count**0.5

    @lazy
    def _best_slope(self) -> Floats:
        """At the optimum the slope balances the l1 term exactly, whatever rounding says."""
        slope = self.slope(self.best_scaled)
        slope = np.where(np.abs(slope) > self.l1 * (1 - 1e-9), np.sign(slope) * self.l1, slope)
        return np.where(self.best_scaled != 0, -np.sign(self.best_scaled) * self.l1, slope)

    def squared_distance(self, weights: Floats) -> Floats:
        """The mean squared difference between these weights' predictions and the optimum's."""
        apart = weights.reshape(-1, self.size) @ self.basis.matrix.T
        apart -= self._best_fitted
        return np.einsum("ij,ij->i", apart, apart).reshape(weights.shape[:-1])

    def gap(self, weights: Floats) -> Floats:
        """J(weights) - J(optimum), as a sum of parts that are never negative, so nothing cancels."""
        gap = self.squared_distance(weights) / 2
        if self.penalised and self.l1_share < 1:
            gap = gap + np.square(weights - self.best_scaled) @ self.l2 / 2
        if self.penalised and self.l1_share > 0:
            gap = gap + (self.l1 * np.abs(weights) + self._best_slope * weights).sum(axis=-1)
        return gap

    @lazy
    def tolerance(self) -> float:
        """The gap that counts as arrival: predictions within 1e-8 of the target's spread."""
        target = self.design.target
        distance = max(1e-8 * self.design.target_deviation, 1e-13 * max(abs(target.low), abs(target.high)))
        return (distance or 1e-12) ** 2 / 2
