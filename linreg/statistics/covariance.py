"""How unsure the least-squares coefficients are, by the method that the residuals call for.

Everything is in whitened coordinates: W turns the terms into orthonormal columns, and the
covariance of the working coefficients is W S S' W', where S is `Covariance.root`.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special
from scipy.linalg import lapack

from linreg.arrays import Floats
from linreg.design.design import Design
from linreg.design.factor import BLOCK_ROWS
from linreg.lazy import kept
from linreg.options import OneOf
from linreg.statistics.series import in_order, timeline_of

METHODS = OneOf({"auto": "Automatic", "classical": "Classical", "hc3": "HC3", "serial": "For a series"})
_TESTED_CELLS, _FEWEST_TESTED = 200_000, 4000
_MOST_COSINES, _BINS = 200, 4096


@dataclass(frozen=True, eq=False)
class Covariance:
    method: str
    root: Floats
    freedom: int

    @property
    def multiple(self) -> float:
        """How many standard errors make half a 95% interval."""
        return t_multiple(self.freedom)


def t_multiple(freedom: float) -> float:
    return float(special.stdtrit(freedom, 0.975)) if freedom > 0 else np.nan


def residual_freedom(design: Design) -> int:
    return design.count - len(design.independence.kept)


def residual_deviation(design: Design) -> float:
    freedom = residual_freedom(design)
    return abs(float(design.reduced[-1, -1])) / freedom**0.5 if freedom > 0 else np.nan


def has_scatter(design: Design) -> bool:
    """Whether the least-squares residuals are more than rounding error."""
    target = design.target
    return residual_deviation(design) > max(
        1e-11 * design.target_deviation, 1e-14 * max(-target.low, target.high)
    )


@kept
def whitener(design: Design) -> Floats:
    """W with W W' = (X'X)⁻¹ in the working basis, and zero rows for the terms left out."""
    kept = design.independence.kept
    matrix = np.zeros((design.terms.width, len(kept)))
    if len(kept):
        matrix[kept] = lapack.dtrtri(design.reduced[:-1, :-1])[0]
    return matrix


@kept
def covariance_of(design: Design, method: str, split: str | None) -> Covariance:
    """`split` is the user's word on whether the rows are a series."""
    if METHODS.checked("errors", method) == "auto":
        return covariance_of(design, _called_for(design, split), split)
    freedom = residual_freedom(design)
    if method == "classical" or freedom <= 0:
        return Covariance(
            "classical", residual_deviation(design) * np.eye(len(design.independence.kept)), freedom
        )
    return _hc3(design) if method == "hc3" else _cosines(design)


def _called_for(design: Design, split: str | None) -> str:
    if not has_scatter(design) or residual_freedom(design) < 5:
        return "classical"
    if in_order(design, split) and runs_in_streaks(
        design, design.residuals(design.least_squares, design.rows)
    ):
        return "serial"
    return "hc3" if _spread_varies(design) else "classical"


def lag_correlation(design: Design, residuals: Floats) -> float:
    """Of each residual with the one before it in time."""
    series = residuals[timeline_of(design).order] - residuals.mean()
    series /= np.abs(series).max() or 1.0
    return float(series[1:] @ series[:-1] / (series @ series or 1.0))


def runs_in_streaks(design: Design, residuals: Floats) -> bool:
    # Fitting a level and a trend leaves independent errors with a correlation of about -2 / n.
    return (lag_correlation(design, residuals) + 2 / design.count) * design.count**0.5 > 2


def _spread_varies(design: Design) -> bool:
    """Whether the residuals' size follows the prediction, or the weight that a row has in a coefficient."""
    whiten, rows = whitener(design), design.rows
    sample = rows.sample(max(_FEWEST_TESTED, _TESTED_CELLS // len(whiten)))
    matrix = design.expansion.matrix(rows, rows.positions(sample))
    residuals, white = matrix @ design.residual_weights(design.least_squares), matrix[:, :-1] @ whiten
    room = 1 - np.einsum("ij,ij->i", white, white)
    sizes = np.where(
        room > 1e-8, np.abs(residuals) / residual_deviation(design) / np.sqrt(room.clip(1e-8)), 0.8
    )
    weights = white @ whiten[design.independence.kept].T
    clues = np.column_stack([matrix[:, -1] - residuals, -room, weights, np.abs(weights)])
    clues /= np.abs(clues).max(axis=0).clip(1e-300)
    clues -= clues.mean(axis=0)
    lengths = np.sqrt(np.einsum("ij,ij->j", clues, clues))
    # The size of a standard normal has this deviation. Rare large misses make the sample's own larger.
    scores = np.abs(sizes @ clues) / lengths.clip(1e-6) / max(sizes.std(), 0.5)
    return bool(scores.max() > -special.ndtri(0.05 / (2 * len(weights.T))))


def _hc3(design: Design) -> Covariance:
    """MacKinnon and White's: each row's variance is its squared residual when it is left out."""
    whiten, deviation = whitener(design), residual_deviation(design)
    both = np.zeros((len(whiten) + 1, whiten.shape[1] + 1), order="F")
    both[:-1, :-1], both[:, -1] = whiten, design.residual_weights(design.least_squares) / (deviation or 1.0)
    meat = np.zeros((whiten.shape[1],) * 2)
    for block in design.expansion.blocks(design.rows):
        product = (both.T @ block.T).T
        white, residuals = product[:, :-1], product[:, -1]
        room = 1 - np.einsum("ij,ij->i", white, white)
        # A row that alone settles a coefficient has no residual to go by, so it gets the usual one.
        white *= np.divide(residuals, room, out=np.ones(len(room)), where=room > 1e-9)[:, None]
        meat += white.T @ white
    sizes, directions = np.linalg.eigh(meat)
    return Covariance("hc3", deviation * directions * np.sqrt(sizes.clip(0)), residual_freedom(design))


def _cosines(design: Design) -> Covariance:
    """The equal-weighted cosine estimator (Lazarus, Lewis, Stock and Watson, 2018)."""
    count, whiten = design.count, whitener(design)
    freedom = int(np.clip(0.4 * count ** (2 / 3), 2, _MOST_COSINES))
    # The slowest cosines barely change over a few rows, so long series are summed in runs first.
    run = min(2 ** max(0, (count // _BINS).bit_length() - 1), BLOCK_ROWS)
    weights, sums = design.residual_weights(design.least_squares), []
    for block in design.expansion.blocks(design.rows.subset(timeline_of(design).order)):
        scores = block[:, :-1] * (block @ weights)[:, None]
        sums.append(np.add.reduceat(scores, np.arange(0, len(block), run)))
    scores = np.concatenate(sums) @ whiten
    waves = np.cos(np.pi * np.outer(np.arange(len(scores)) + 0.5, np.arange(1, freedom + 1)) / len(scores))
    # The fitted level and trend soak up about one of the cosines.
    return Covariance("serial", scores.T @ waves * np.sqrt(2 / (freedom - 1)), freedom)
