"""The exact minimum of |A w - t|²/2 + l1 |w|₁ + l2 |w|²/2.

Once the non-zero weights and their signs are known, the minimum is one linear solve. The search
for them adds the weights that want to move and removes those that reach zero, lowering the cost
each time, so it ends at the optimum itself and not merely near it.
"""

import numpy as np
from scipy.linalg import lapack

from linreg.arrays import Floats, Indices
from linreg.design.factor import cholesky, column_norms, solve_upper, triangular
from linreg.stopping import checkpoint

# Above this, normal equations keep about 10 digits; below it QR takes over.
_CHOLESKY_RCOND = 1e-6
# Added to the diagonal so that more active terms than rows still give a direction to move in.
_SINGULAR_NUDGE = 1e-13


class PenalisedSquares:
    """Works on columns of unit length, which keeps unscaled terms accurate."""

    def __init__(self, matrix: Floats, target: Floats) -> None:
        self.norms = column_norms(matrix)
        self.matrix, self.target = matrix / self.norms, target
        self.gram, self.pull = self.matrix.T @ self.matrix, target @ self.matrix
        self.rounding = 1e-14 * float(np.linalg.norm(target))

    def path(self, strengths: Floats, l1_share: float) -> Floats:
        """One row of weights for each strength. Falling strengths are quickest."""
        found = np.zeros((len(strengths), len(self.norms)))
        done, weights = 0, found[0]
        while done < len(strengths) and len(self.norms):
            l1 = strengths[done] * l1_share / self.norms
            l2 = strengths[done] * (1 - l1_share) / self.norms**2
            if l1_share:
                weights = self._search(weights.copy(), l1, l2)
            else:
                weights = self._solve(np.arange(len(l2)), l1, l2)[0]
            found[done] = weights
            done += 1
            if l1_share == 1 and done < len(strengths):
                stretch = self._extend(weights, strengths[done:])
                found[done : done + len(stretch)] = stretch
                done += len(stretch)
                weights = found[done - 1]
        return found / self.norms

    def _extend(self, weights: Floats, strengths: Floats) -> Floats:
        """The lasso is linear in the strength for as long as the signs hold: those rows need no search."""
        signs, active = np.sign(weights), np.flatnonzero(weights)
        guesses = np.zeros((len(strengths), len(weights)))
        if len(active):
            free, pushed = self._solve(active, signs / self.norms, np.zeros(len(weights)), apart=True)
            guesses[:, active] = free - strengths[:, None] * pushed
        slopes = guesses @ self.gram - self.pull
        limits = strengths[:, None] / self.norms
        balanced = (np.sign(guesses) == signs) & (np.abs(slopes + signs * limits) <= 1e-9 * limits)
        valid = np.where(signs == 0, np.abs(slopes) <= limits, balanced).all(axis=1)
        return guesses if valid.all() else guesses[: valid.argmin()]

    def _search(self, weights: Floats, l1: Floats, l2: Floats) -> Floats:
        signs, seen = np.sign(weights), set()
        while True:
            checkpoint()
            self._settle(weights, signs, l1, l2)
            slopes = (self.matrix @ weights - self.target) @ self.matrix
            wanting = (signs == 0) & (np.abs(slopes) > l1 * (1 + 1e-10) + self.rounding)
            # A pattern can come back only when rounding error is all that is left to gain.
            if not wanting.any() or signs.tobytes() in seen:
                return weights
            seen.add(signs.tobytes())
            signs[wanting] = -np.sign(slopes[wanting])

    def _settle(self, weights: Floats, signs: Floats, l1: Floats, l2: Floats) -> None:
        """Move to the minimum for these signs, dropping each weight that reaches zero on the way."""
        while len(active := np.flatnonzero(signs)):
            goal, now = self._solve(active, signs * l1, l2)[0], weights[active]
            crossing = goal * signs[active] <= 0
            if not crossing.any():
                weights[active] = goal
                return
            shares = np.divide(now, now - goal, out=np.zeros(len(now)), where=crossing & (now != 0))
            share = shares[crossing].min()
            weights[active] = now + share * (goal - now)
            stopped = active[crossing & (shares <= share)]
            weights[stopped] = signs[stopped] = 0

    def _solve(self, active: Indices, push: Floats, l2: Floats, apart: bool = False) -> Floats:
        """Solve (A'A + l2) w = A't - push on the active weights. `apart` keeps the two parts separate."""
        gram, pull, push = self.gram[active[:, None], active], self.pull[active], push[active]
        gram.flat[:: len(active) + 1] += l2[active]
        upper = cholesky(gram)
        if upper is None or lapack.dpocon(upper, 1.0 + l2[active].min())[0] < _CHOLESKY_RCOND:
            stacked = np.zeros((len(self.matrix) + len(active), len(active) + 1))
            stacked[: len(self.matrix)] = np.column_stack([self.matrix[:, active], self.target])
            stacked[len(self.matrix) :, :-1] = np.diag(np.sqrt(l2[active]) + _SINGULAR_NUDGE)
            factor = triangular(stacked)
            upper, free = factor[:-1, :-1], factor[:-1, -1]
        else:
            free = solve_upper(upper, pull, transposed=True)
        pushed = solve_upper(upper, push, transposed=True)
        return np.array([solve_upper(upper, part) for part in ([free, pushed] if apart else [free - pushed])])
