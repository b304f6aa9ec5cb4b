"""The choices that decide the way down a cost, and never where its lowest point is."""

from dataclasses import dataclass

from linreg.options import Between, Options, Several, option

MAX_BATCH = 10_000
MOST_WATCHED_STEPS = 100_000
RATES = Between(1e-300, 1e300)


@dataclass(frozen=True)
class SolverSettings(Options):
    # One of `solvers.SOLVERS`, which is checked where that table is known.
    solver: str = "exact"
    learning_rate: float | None = option(None, RATES)
    steps: int | None = option(None, Between(0, offered=(1, MOST_WATCHED_STEPS)))
    start: tuple[float, ...] | None = option(None, Several(Between(-1e100, 1e100)))
    seed: int = option(0, Between(0))
    batch_size: int = option(32, Between(1, offered=(1, MAX_BATCH)))
    beta: float = option(0.9, Between(0.0, 0.9999, offered=(0.0, 0.99)))
    decay: bool = True
