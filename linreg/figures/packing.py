"""Arrays for the player, whose data may hold neither NumPy arrays nor NaN."""

import base64

import numpy as np

from linreg.arrays import AnyArray
from linreg.figures.style import Json


def pack(array: AnyArray) -> Json:
    """Rows of float32, with a power of two for each column so that any size of number fits."""
    matrix = np.nan_to_num(np.asarray(array, np.float64), posinf=1e300, neginf=-1e300)
    matrix = matrix[:, None] if matrix.ndim == 1 else matrix
    exponents = np.frexp(np.abs(matrix).max(axis=0, initial=0))[1]
    scales = np.ldexp(1.0, np.maximum(exponents - 100, -1000))
    return {
        "scales": scales.tolist(),
        "data": base64.b64encode((matrix / scales).astype("<f4").tobytes()).decode(),
    }
