"""Counting how often ranges and intervals hold. The benchmarks use this too, with more trials."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from tests.support import fit_all

SLOPE = 2.0


def well_behaved(generator, rows):
    x, z = generator.normal(size=(2, rows))
    return pd.DataFrame({"x": x, "z": z, "y": SLOPE * x + z + generator.normal(size=rows)})


def fan(generator, rows):
    x = generator.uniform(0, 3, rows)
    return pd.DataFrame({"x": x, "y": SLOPE * x + (0.1 + x**2) * generator.normal(size=rows)})


def long_tailed_fan(generator, rows):
    x = generator.lognormal(0, 0.8, rows)
    return pd.DataFrame({"x": x, "y": SLOPE * x + x * generator.normal(size=rows)})


def streaky_trend(generator, rows):
    """Monthly, in decimal years, with errors whose lag-1 correlation is 0.8."""
    x = 1990 + np.arange(rows) / 12
    errors = lfilter([1], [1, -0.8], generator.normal(size=rows + 50))[50:]
    return pd.DataFrame({"x": x, "y": SLOPE * x + errors})


def slope_coverage(make, rows, trials, errors="auto", seed=0):
    generator = np.random.default_rng(seed)
    intervals = (fit_all(make(generator, rows)).summary(errors).loc["x"] for _ in range(trials))
    return np.mean([interval["low"] <= SLOPE <= interval["high"] for interval in intervals])


def judged(ranges, actual):
    """Whether each row is covered, and its interval score: the width plus 40 times any distance outside."""
    outside = np.maximum(ranges["low"] - actual, 0) + np.maximum(actual - ranges["high"], 0)
    score = ranges["high"] - ranges["low"] + 40 * outside
    return ranges.assign(covered=outside == 0, score=score).dropna()


def worst_fifth(rows):
    return rows.groupby(pd.qcut(rows["prediction"].rank(method="first"), 5))["covered"].mean().min()


def on_fresh_rows(make, rows, trials, method="auto", seed=0, **options):
    generator = np.random.default_rng(seed)
    frames = (make(generator, rows + 300) for _ in range(trials))
    return pd.concat(
        judged(fit_all(frame[:rows], **options).predict_range(frame[rows:], method=method), frame["y"][rows:])
        for frame in frames
    )
