"""Quick least squares on a sample's columns, and its misses on rows that it has not seen."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from linreg.arrays import Floats
from linreg.wording import rounded

# A column with less than this share of its square left adds nothing new.
NEW = 1e-8
_STRENGTHS = np.append(0, np.geomspace(1e-5, 10, 19))
_RIDGE_MUST_SAVE = 0.003


@dataclass(frozen=True, eq=False)
class Fit:
    """Least squares on some columns, as orthonormal `directions` (one a row) with the constant left out."""

    directions: Floats
    residuals: Floats
    leverage: Floats

    @classmethod
    def of_nothing(cls, y: Floats) -> "Fit":
        return cls(np.empty((0, len(y))), y - y.mean(), np.full(len(y), 1 / len(y)))

    def with_columns(self, columns: Floats) -> "Fit":
        rest = columns.T - (self.directions @ columns).T @ self.directions
        sizes, vectors = np.linalg.eigh(rest @ rest.T)
        new = (vectors[:, sizes > NEW] / np.sqrt(sizes[sizes > NEW])).T @ rest
        residuals = self.residuals - (new @ self.residuals) @ new
        return Fit(
            np.vstack([self.directions, new]), residuals, self.leverage + np.einsum("ij,ij->j", new, new)
        )

    @property
    def left_out(self) -> Floats:
        """Each row's miss by the fit to all others. One that alone settles a weight gets a usual miss."""
        room = 1 - self.leverage
        usual = np.full(len(room), 1.5 * np.sqrt(self.residuals @ self.residuals / max(room.sum(), 1e-9)))
        return np.divide(self.residuals, room, out=usual, where=room > 1e-7)


Judge = Callable[[Fit], Floats]


def sureness(before: Floats, after: Floats) -> float:
    """The fall in squared misses, in its standard errors: 1 or less if a single row accounts for it."""
    unit = np.abs(before).max() or 1.0
    falls = (before / unit) ** 2 - (after / unit) ** 2
    return float(falls.sum() / (np.linalg.norm(falls - falls.mean()) or 1e-300))


def forecasting(y: Floats, cuts: Sequence[int]) -> Judge:
    """For rows in order of time: the misses of each stretch, by the fit to the rows before it."""

    def misses(fit: Fit) -> Floats:
        matrix = np.vstack([np.full(len(y), len(y) ** -0.5), fit.directions])
        found = []
        for cut, end in pairwise([*cuts, len(y)]):
            seen = matrix[:, :cut]
            weights = np.linalg.lstsq(seen @ seen.T, seen @ y[:cut], rcond=1e-12)[0]
            found.append(y[cut:end] - weights @ matrix[:, cut:end])
        return np.concatenate(found)

    return misses


def gain(before: Floats, after: Floats, floor: float) -> float:
    """Twice the rise in log-likelihood. Squared misses that sum to less than `floor` are rounding error."""
    return len(before) * math.log((before @ before + floor) / (after @ after + floor))


def leaving_one_out(fit: Fit) -> Floats:
    return fit.left_out


def best_ridge(matrix: Floats, y: Floats) -> tuple[float, Floats]:
    """The strength that misses rows left out one at a time least, and those misses."""
    sizes, vectors = np.linalg.eigh(matrix.T @ matrix)
    sizes, vectors, centred = sizes[sizes > NEW / 100], vectors[:, sizes > NEW / 100], y - y.mean()
    directions, shares = (matrix @ (vectors / np.sqrt(sizes))).T, sizes / (sizes + _STRENGTHS[:, None])
    residuals = centred - (shares * (directions @ centred)) @ directions
    leverages = 1 / len(y) + shares @ directions**2
    misses = np.array([Fit(directions, *pair).left_out for pair in zip(residuals, leverages, strict=True)])
    best = (np.square(misses).sum(axis=1) * (1 + _RIDGE_MUST_SAVE * (_STRENGTHS > 0))).argmin()
    return rounded(float(_STRENGTHS[best]), 2), misses[best]
