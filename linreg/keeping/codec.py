"""Our own frozen dataclasses as JSON values, and back with every field checked against its annotation.

Their fields' names and the tags below are the stored format: read docs/keeping.md before changing one.
"""

import math
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from linreg.design.curves import Bump, Logarithm, Raised, Ratio
from linreg.design.inputs import Category, Number
from linreg.design.kinds import Indicator, Power, Product, Term, Wave

# The only classes that a file may name.
_TAGS: dict[str, type] = {
    "number": Number,
    "category": Category,
    "power": Power,
    "wave": Wave,
    "indicator": Indicator,
    "product": Product,
    "logarithm": Logarithm,
    "raised": Raised,
    "ratio": Ratio,
    "bump": Bump,
}
_TAG_OF = {kind: tag for tag, kind in _TAGS.items()}
_hints = cache(get_type_hints)


def encoded(value: Any) -> Any:
    if is_dataclass(value):
        tag = {"is": _TAG_OF[type(value)]} if type(value) in _TAG_OF else {}
        return tag | {field.name: encoded(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, np.ndarray):
        return value.tolist() if np.isfinite(value).all() else encoded(value.tolist())
    if isinstance(value, dict):
        return {str(key): encoded(part) for key, part in value.items()}
    if isinstance(value, list | tuple | set | range):
        return [encoded(part) for part in value]
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def decoded(value: Any, kind: Any) -> Any:
    """Raises ValueError, TypeError or KeyError if `value` is not of that kind."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        if value is None and NoneType in parts:
            return None
        kind = _TAGS[value["is"]] if parts[0] in _TAG_OF else parts[0]
        return decoded(value, kind) if kind in parts else _wrong(value)
    if kind is Term:
        kind = _TAGS[value["is"]]
        return decoded(value, kind) if issubclass(kind, Term) else _wrong(value)
    if is_dataclass(kind) and isinstance(kind, type):
        hints = _hints(kind)
        return kind(**{field.name: decoded(value[field.name], hints[field.name]) for field in fields(kind)})
    if origin is np.ndarray:
        return np.array(_of(value, list), np.float64)
    if origin is tuple:
        kinds = [parts[0]] * len(_of(value, list)) if parts[-1] is ... else parts
        return tuple(decoded(part, one) for part, one in zip(value, kinds, strict=True))
    if origin is dict:
        return {key: decoded(part, parts[1]) for key, part in _of(value, dict).items()}
    if kind is float:
        return math.nan if value is None else float(_of(value, float, int))
    # A column's name may be a number.
    return value if kind is Any else _of(value, *((str, int) if kind is str else (kind,)))


def _of(value: Any, *kinds: type) -> Any:
    return value if type(value) in kinds else _wrong(value)


def _wrong(value: Any) -> Any:
    raise TypeError(type(value))
