"""Results that are worked out once, on first use."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

T = TypeVar("T")
Owner = TypeVar("Owner")
P = ParamSpec("P")


class lazy(Generic[T]):
    """Before Python 3.12, `cached_property` locks all instances at once, so one visitor would block all."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        return instance.__dict__.setdefault(self.compute.__name__, self.compute(instance))


def kept(compute: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """`lazy` for a function: each result is kept on the first argument, and freed with it."""

    @wraps(compute)
    def recall(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> T:
        results, key = vars(owner).setdefault("_kept", {}), (compute, args, *kwargs.items())
        if key not in results:
            results[key] = compute(owner, *args, **kwargs)
        return results[key]

    return recall
