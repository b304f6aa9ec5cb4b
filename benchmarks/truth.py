"""Whether 95% means 95%: ranges counted on rows that were held back, and intervals in simulations."""

from itertools import product

import numpy as np
import pandas as pd

import linreg
from benchmarks import public
from benchmarks.measuring import heading, row
from tests import simulating
from tests.simulating import judged, worst_fifth

METHODS = "auto", "classical"
_MANY_ROWS = 390


def held_back(tests):
    """The judged rows by each method, for pairs of a model and the rows that it has not seen."""
    tests = list(tests)
    return [
        pd.concat(
            judged(model.predict_range(unseen, method=method), unseen[model.design.target.name])
            for model, unseen in tests
        )
        for method in METHODS
    ]


def on_tables(seed):
    heading(
        "Ranges on tables, classical in brackets",
        "Table",
        "Rows",
        "Covered",
        "Worst fifth",
        "Score / classical",
    )
    large = []

    def show(name, rows, figures):
        row(
            name,
            rows,
            "{:.1%} ({:.1%})".format(*figures[:2]),
            "{:.1%} ({:.1%})".format(*figures[2:4]),
            f"{figures[4]:.2f}",
        )

    for name, frame, target in public.tables():
        features = list(frame.columns.drop(target))
        both = held_back(
            (linreg.fit(seen, target, features), unseen) for seen, unseen in public.five_folds(frame, seed)
        )
        figures = [
            *(rows["covered"].mean() for rows in both),
            *map(worst_fifth, both),
            both[0]["score"].mean() / both[1]["score"].mean(),
        ]
        show(name, f"{len(frame):,}", figures)
        large += [figures] * (len(frame) >= _MANY_ROWS)
    if large:
        show(
            "Mean",
            f"{_MANY_ROWS} or more",
            [*np.mean(large, axis=0)[:4], public.geometric_mean(np.array(large)[:, 4])],
        )


def forecasts(frame, degree):
    days = frame["date"].diff().dt.days.median()
    waves = {"harmonics": 2 if days < 40 else 1, "period": 365.25} if days < 100 else {}
    for tenth in (6, 7, 8, 9):
        cut, end = len(frame) * tenth // 10, len(frame) * (tenth + 1) // 10
        yield linreg.fit(frame[:cut], "value", ["date"], degree=degree, **waves), frame[cut:end]


def on_series():
    heading("Ranges of forecasts, classical in brackets", "Series", "Degree", "Covered", "Score / classical")
    found = []
    for (name, frame), degree in product(public.series(), (1, 2)):
        both = held_back(forecasts(frame, degree))
        found.append(
            [*(rows["covered"].mean() for rows in both), both[0]["score"].mean() / both[1]["score"].mean()]
        )
        row(name, degree, "{:.0%} ({:.0%})".format(*found[-1]), f"{found[-1][2]:.2f}")
    if found:
        means = np.mean(found, axis=0)
        row(
            "Mean",
            "",
            "{:.1%} ({:.1%})".format(*means),
            f"{public.geometric_mean(np.array(found)[:, 2]):.2f}",
        )


def simulated(seed):
    sizes = 20, 50, 200, 1000
    heading("Simulations, classical in brackets", "What", *(f"{rows} rows" for rows in sizes))
    for make in (
        simulating.well_behaved,
        simulating.fan,
        simulating.long_tailed_fan,
        simulating.streaky_trend,
    ):
        shares = [
            [simulating.slope_coverage(make, rows, 1000, method, seed) for method in METHODS]
            for rows in sizes
        ]
        row(
            f"Slope covered: {make.__name__.replace('_', ' ')}",
            *("{:.1%} ({:.1%})".format(*pair) for pair in shares),
        )
    pairs = [
        [simulating.on_fresh_rows(simulating.well_behaved, rows, 200, method, seed) for method in METHODS]
        for rows in sizes
    ]
    row(
        "New case covered: well behaved",
        *("{:.1%} ({:.1%})".format(*(rows["covered"].mean() for rows in pair)) for pair in pairs),
    )
    row(
        "Its score / classical",
        *(f"{ours['score'].mean() / classical['score'].mean():.3f}" for ours, classical in pairs),
    )


def run(seed):
    on_tables(seed)
    on_series()
    simulated(seed)
