"""How near predictions come."""

from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats


def explained(error: float, total: float, size: float) -> float:
    """1 - error / total. With nothing to explain it is 1 if the error is negligible beside `size`, else 0."""
    return 1 - error / total if total else float(error <= (1e-10 * size) ** 2)


def root_mean_square(values: Floats) -> float:
    largest = float(np.abs(values).max()) or 1.0
    return largest * float(np.sqrt(np.square(values / largest).mean()))


@dataclass(frozen=True)
class Scores:
    rmse: float
    mae: float
    r2: float

    @classmethod
    def of(cls, actual: Floats, predicted: Floats) -> "Scores":
        rmse, mean = root_mean_square(actual - predicted), float(actual.mean())
        spread = root_mean_square(actual - mean) if np.ptp(actual) else 0.0
        return cls(
            rmse, float(np.abs(actual - predicted).mean()), explained(min(rmse, 1e150) ** 2, spread**2, mean)
        )
