"""Arrays for the player, whose data may hold neither NumPy arrays nor NaN."""

import base64
from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import TypedDict

import numpy as np

from linreg.arrays import AnyArray, Floats


class Packed(TypedDict):
    scales: list[float]
    data: str


class Frames(Packed):
    """A row for each frame. `parts` gives the columns at which each named part starts and stops."""

    parts: dict[str, tuple[int, int]]


def pack(array: AnyArray) -> Packed:
    """Rows of float32, with a power of two for each column so that any size of number fits."""
    matrix = np.nan_to_num(np.asarray(array, np.float64), posinf=1e300, neginf=-1e300)
    matrix = matrix[:, None] if matrix.ndim == 1 else matrix
    exponents = np.frexp(np.abs(matrix).max(axis=0, initial=0))[1]
    scales = np.ldexp(1.0, np.maximum(exponents - 100, -1000))
    return {
        "scales": scales.tolist(),
        "data": base64.b64encode((matrix / scales).astype("<f4").tobytes()).decode(),
    }


def unpack(packed: Packed) -> Floats:
    values = np.frombuffer(base64.b64decode(packed["data"]), "<f4")
    return values.reshape(-1, len(packed["scales"])) * np.array(packed["scales"])


def pack_frames(parts: Mapping[str, AnyArray], lengths: list[int]) -> list[Frames]:
    """The frames of several runs, which lie one after another in each part."""
    widths = [1 if part.ndim == 1 else part.shape[1] for part in parts.values()]
    offsets = dict(zip(parts, pairwise(accumulate(widths, initial=0)), strict=True))
    pieces = np.split(np.column_stack([*parts.values()]), np.cumsum(lengths[:-1], dtype=int))
    return [{**pack(piece), "parts": offsets} for piece in pieces]
