"""The data shapes, the stopwatch and the table that every part uses."""

import time
from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Shape:
    name: str
    rows: int
    numbers: int
    categories: int = 0
    degree: int = 1

    def frame(self, seed):
        """Correlated features of unlike sizes, half of which matter, and a noisy target y."""
        generator = np.random.default_rng(seed)
        common, y, columns = generator.normal(size=self.rows), generator.normal(5, 2, self.rows), {}
        for i in range(self.numbers):
            z = generator.normal(size=self.rows) + 0.5 * common
            y += z * generator.normal() * (i % 2 == 0)
            columns[f"x{i}"] = z * generator.uniform(0.5, 20) + generator.normal(0, 10)
        for i in range(self.categories):
            codes = generator.integers(8, size=self.rows)
            y += generator.normal(size=8)[codes]
            columns[f"c{i}"] = pd.Categorical.from_codes(codes, list("abcdefgh"))
        return pd.DataFrame(columns | {"y": y})


SHAPES = [
    Shape("200 x 3", 200, 3),
    Shape("20,000 x 10, categories", 20_000, 7, categories=3),
    Shape("1M x 20", 1_000_000, 20),
    Shape("100,000 x 200", 100_000, 200),
    Shape("1M x 3, degree 5", 1_000_000, 3, degree=5),
]
SMALL, LARGE = SHAPES[0], SHAPES[2]


def features(frame):
    return list(frame.columns[:-1])


def seconds(job, budget=1.5):
    """The best of up to 30 runs within the budget, and of two at least unless one takes over 5 s."""
    times = []
    while not times or (len(times) < 30 and sum(times) < (5 if len(times) == 1 else budget)):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def ms(time_taken):
    return f"{time_taken * 1e3:,.0f} ms" if time_taken >= 0.01 else f"{time_taken * 1e3:.2g} ms"


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
