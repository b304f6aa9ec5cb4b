"""The triangular factor R of a tall matrix X, with R'R = X'X, built from blocks of rows."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, lapack

from linreg.arrays import Floats, Indices

BLOCK_ROWS = 8192
# X'X squares the condition number, so at this one it still leaves about 11 digits.
_GRAM_CONDITION = 300.0
_WIDE = 50


def triangular(matrix: Floats) -> Floats:
    """R of a matrix that fits in memory, square whatever its number of rows."""
    width = matrix.shape[1]
    return _absorb(np.zeros((width, width), order="F"), np.array(matrix, order="F"))


def merge(factors: Iterable[Floats]) -> Floats:
    """The factor of all the rows behind the given factors."""
    stacked = np.vstack(list(factors))
    factor = _safe_cholesky(stacked.T @ stacked) if stacked.shape[1] > _WIDE else None
    return triangular(stacked) if factor is None else factor


def repeating(pieces: Floats) -> Callable[[Indices], Floats]:
    """What merges a stack of factors, or of single rows, taking each a given number of times."""
    grams = pieces.mT @ pieces if pieces.shape[1] > _WIDE else None

    def merged(times: Indices) -> Floats:
        factor = None if grams is None else _safe_cholesky(np.tensordot(times, grams, 1))
        if factor is not None:
            return factor
        drawn = pieces[times > 0] * np.sqrt(times[times > 0])[:, None, None]
        return merge([drawn.reshape(-1, pieces.shape[-1])])

    return merged


def factor_blocks(blocks: Callable[[], Iterator[Floats]], width: int) -> Floats:
    """R of the stacked column-major blocks, which may be overwritten.

    Summing X'X is three times as quick as QR, and is used where it loses nothing that matters.
    The first block shows whether to try it, and the result whether to keep it.
    """
    gram = np.zeros((width, width))
    for count, block in enumerate(blocks()):
        if count == 0 and len(block) < BLOCK_ROWS:
            return _absorb(np.zeros((width, width), order="F"), block)
        gram += block.T @ block
        if count == 0 and _safe_cholesky(gram) is None:
            break
    factor = _safe_cholesky(gram)
    if factor is None:
        factor = np.zeros((width, width), order="F")
        for block in blocks():
            factor = _absorb(factor, block)
    return factor


def _absorb(factor: Floats, block: Floats) -> Floats:
    return lapack.dtpqrt(0, min(8, len(factor)), factor, block, overwrite_a=True, overwrite_b=True)[0]


def _safe_cholesky(gram: Floats) -> Floats | None:
    norms = np.sqrt(gram.diagonal())
    if not norms.all():
        return None
    squares = np.linalg.eigvalsh(gram / norms / norms[:, None])
    return cholesky(gram) if squares[-1] < _GRAM_CONDITION**2 * squares[0] else None


# NumPy and SciPy each bring their own threads, and alternating between them makes each wait on the
# other's. So these two use NumPy's, like the products around them, or none.
def cholesky(gram: Floats) -> Floats | None:
    try:
        return np.asarray(np.linalg.cholesky(gram).T, np.float64)
    except np.linalg.LinAlgError:
        return None


def solve_upper(upper: Floats, right: Floats, transposed: bool = False) -> Floats:
    return blas.dtrsv(upper, right, trans=int(transposed)) if upper.size else right


def column_norms(matrix: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->j", matrix, matrix))


@dataclass(frozen=True, eq=False)
class Independence:
    """The columns to keep, and each other column as a combination of earlier kept ones."""

    kept: Indices
    combinations: dict[int, Floats]


def independent_columns(upper: Floats, noise: Floats) -> Independence:
    """Keep, from left to right, each column that adds more than rounding error could.

    `noise` is each column's relative error. A combination of columns carries their errors too,
    so the kept set can always be solved.
    """
    width, norms = len(upper), column_norms(upper)
    errors = noise * norms
    with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):
        if (errors @ np.abs(np.linalg.inv(upper)) < 1).all():
            return Independence(np.arange(width), {})

    kept: list[int] = []
    combinations = {}
    basis, inverse = np.zeros((width, width)), np.zeros((width, width))
    for j in range(width):
        k, rest, shadow = len(kept), upper[:, j], np.zeros(len(kept))
        for _ in range(2):  # the second round removes what rounding left in the first
            part = basis[:k] @ rest
            rest, shadow = rest - part @ basis[:k], shadow + part
        combination, length = inverse[:k, :k] @ shadow, np.linalg.norm(rest)
        if length <= errors[j] + errors[kept] @ np.abs(combination):
            combinations[j] = combination
        else:
            basis[k], inverse[:k, k], inverse[k, k] = rest / length, -combination / length, 1 / length
            kept.append(j)
    return Independence(np.array(kept, np.intp), combinations)
