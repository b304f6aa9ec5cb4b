"""Descent against the textbook loop, the dial against single runs, and growth with the rows."""

import tracemalloc
from dataclasses import replace

import numpy as np

import linreg
from benchmarks.measuring import LARGE, SMALL, features, heading, ms, row, seconds
from linreg.descent.dial import Dial
from linreg.descent.watching import watch, watchable

RATE, STEPS = 0.001, 1000


def textbook(frame):
    x, y = frame[features(frame)].to_numpy(), frame["y"].to_numpy()
    terms = np.column_stack([np.ones(len(x)), (x - x.mean(axis=0)) / x.std(axis=0)])
    weights = np.zeros(terms.shape[1])
    for _ in range(STEPS):
        weights -= RATE * (terms.T @ (terms @ weights - y)) / len(y)
    return weights


def descent(frame):
    found = {}

    def ours():
        found["ours"] = linreg.fit(
            frame, "y", features(frame), solver="batch", learning_rate=RATE, steps=STEPS
        ).run

    own, peer = seconds(ours), seconds(lambda: found.update(peer=textbook(frame)))
    assert np.allclose(found["ours"].weights[STEPS], found["peer"])
    row("1,000 batch steps at 1M x 20, against the NumPy loop", ms(own), ms(peer), f"{peer / own:.0f}x")


def dial(shape, frame, solver):
    model = linreg.fit(frame, "y", features(frame))
    problem, settings = model.problem, watchable(model.problem, replace(model.descent, solver=solver))
    rates = Dial(problem, settings).rates
    together = seconds(lambda: watch(problem, settings, rates))
    apart = seconds(lambda: [watch(problem, settings, [rate]) for rate in rates])
    row(
        f"The dial's rates together, against one by one: {solver}, {shape.name}",
        ms(together),
        ms(apart),
        f"{apart / together:.0f}x",
    )


def growth(seed):
    heading("Growth with the rows, at 20 features", "Rows", "Fit", "Extra memory", "The columns")
    for rows in (1_000_000, 10_000_000):
        frame = replace(LARGE, rows=rows).frame(seed)
        taken = seconds(lambda frame=frame: linreg.fit(frame, "y", features(frame)), 3)
        tracemalloc.start()
        linreg.fit(frame, "y", features(frame))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        row(f"{rows:,}", ms(taken), f"{peak / 1e6:.0f} MB", f"{frame.memory_usage().sum() / 1e6:,.0f} MB")


def run(seed):
    heading("Descent", "Job", "Ours", "Peer", "Quicker by")
    frame = LARGE.frame(seed)
    descent(frame)
    for solver in ("batch", "adam", "mini_batch"):
        dial(SMALL, SMALL.frame(seed), solver)
    dial(LARGE, frame, "batch")
    growth(seed)
