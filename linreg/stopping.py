"""Letting whoever asked for long work give it up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_CHECK: ContextVar[Callable[[], object] | None] = ContextVar("check", default=None)


@contextmanager
def stopped_by(check: Callable[[], object]) -> Iterator[None]:
    """Long loops within call `check` now and then. It stops them by raising."""
    token = _CHECK.set(check)
    try:
        yield
    finally:
        _CHECK.reset(token)


def checkpoint() -> None:
    if check := _CHECK.get():
        check()
