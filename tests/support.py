"""Data and independent oracles shared by the tests."""

import re

import numpy as np
import pandas as pd
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import linreg

L1_SHARES = {"none": 0.0, "ridge": 0.0, "lasso": 1.0, "elastic_net": 0.5}
NOISE = np.random.default_rng(0).normal(size=200)
X = np.linspace(1, 9, 200)
AWKWARD = {
    "tiny": (X * 1e-12, (X + NOISE) * 1e-12),
    "huge": (X * 1e12, (X + NOISE) * 1e12),
    "three rows": ([1, 2, 4], [2, 5, 6]),
    "two rows": ([1, 2], [2, 5]),
    "one x": ([3] * 5, [1, 2, 3, 4, 6]),
    "one y": ([1, 2, 3, 4], [0] * 4),
    "perfect": (X, 3 * X - 15),
    "labels": (list("abcd") * 50, NOISE),
}


def random_frame(rows=200, columns=3, seed=0, noise=1.0):
    """Mildly correlated features of unlike sizes, x0, x1, ..., and a target y."""
    generator = np.random.default_rng(seed)
    z = generator.normal(size=(rows, columns)) + 0.5 * generator.normal(size=(rows, 1))
    slopes = generator.normal(size=columns) * 2
    frame = pd.DataFrame(
        z * generator.uniform(0.5, 20, columns) + generator.normal(size=columns) * 10
    ).add_prefix("x")
    return frame.assign(y=5 + z @ slopes + noise * generator.normal(size=rows))


def fit_all(frame, **options):
    return linreg.fit(frame, "y", [name for name in frame if name != "y"], **options)


def fit_xy(x, y, **options):
    return linreg.fit(pd.DataFrame({"x": x, "y": y}), "y", ["x"], **options)


def sklearn_regressor(rows, penalty, strength, intercept=True):
    if penalty == "none":
        return LinearRegression(fit_intercept=intercept, tol=0)
    if penalty == "ridge":
        return Ridge(alpha=rows * strength, fit_intercept=intercept, solver="svd")
    return ElasticNet(
        strength, l1_ratio=L1_SHARES[penalty], fit_intercept=intercept, tol=1e-14, max_iter=1_000_000
    )


def sklearn_fit(frame, penalty="none", strength=0.0, degree=1):
    """The pipeline that the default scaling is defined by."""
    steps = StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler()
    pipeline = make_pipeline(*steps, sklearn_regressor(len(frame), penalty, strength))
    return pipeline.fit(frame.drop(columns="y"), frame["y"])


def calculate(equation, **values):
    """The displayed equation's right side, as typed into a calculator."""
    right = equation.split(" = ", 1)[1].replace("−", "-").replace("·", "*")
    digits = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
    return eval(
        re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: "**" + power[0].translate(digits), right),
        {"ln": np.log},
        values,
    )


CHOSEN_TERMS = [
    ("log", "a"),
    ("power", "a", 0.5),
    ("spline", "a", 4),
    ("spline", "day", 3),
    ("waves", "day", 7, 2),
    ("within", "a", 2, 7),
    ("product", "a", "b"),
    ("product", "a", "kind"),
    ("product", "kind", "open"),
    ("triple", "a", "a", "kind"),
    ("ratio", "a", "b"),
]


def shops(rows=120):
    """A column of each kind, for `CHOSEN_TERMS`."""
    generator = np.random.default_rng(0)
    a, b = generator.uniform(1, 9, (2, rows)).round(3)
    kind, day = generator.choice(list("pqr"), rows), pd.date_range("2020-01-01 06:00", periods=rows)
    y = (20 + a * b / 2 + 3 * (kind == "q") + generator.normal(size=rows)).round(3)
    return pd.DataFrame(
        {"a": a, "b": b, "kind": kind, "open": generator.choice(["yes", "no"], rows), "day": day, "y": y}
    )
