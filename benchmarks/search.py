"""The search beside gradient boosting and, if `interpret` is installed, the Explainable Boosting Machine."""

import time
from importlib.util import find_spec

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor

import linreg
from benchmarks import public
from benchmarks.measuring import LARGE, Shape, features, heading, ms, row, seconds

_MACHINE_ROWS = 600


def unseen(frame, target, seed, fit):
    """The error over five folds, the mean time of a fit, and the fitted models."""
    misses, times, models = [], [], []
    for seen, held in public.five_folds(frame, seed):
        start = time.perf_counter()
        models.append(fit(seen))
        times.append(time.perf_counter() - start)
        misses.append(held[target] - models[-1].predict(held.drop(columns=target)))
    return np.sqrt(np.square(pd.concat(misses)).mean()), np.mean(times), models


def compared(frame, target, seed):
    def peer(kind):
        return unseen(
            frame,
            target,
            seed,
            lambda seen: kind(random_state=0).fit(seen.drop(columns=target), seen[target]),
        )

    error, took, models = unseen(frame, target, seed, lambda seen: linreg.search(seen, target))
    plain = unseen(
        frame, target, seed, lambda seen: linreg.fit(seen, target, list(seen.columns.drop(target)))
    )
    terms = np.median([np.count_nonzero(model.coefficients) for model in models])
    found = {
        "terms": terms,
        "took": took,
        "boosting": error / peer(HistGradientBoostingRegressor)[0],
        "plain": error / plain[0],
    }
    if find_spec("interpret") and len(frame) <= _MACHINE_ROWS:
        from interpret.glassbox import ExplainableBoostingRegressor

        theirs = peer(ExplainableBoostingRegressor)
        found |= {"machine": error / theirs[0], "quicker": theirs[1] / took}
    return found


def show(name, found):
    machine = [f"{found['machine']:.2f}", f"{found['quicker']:.0f}x"] if "machine" in found else ["", ""]
    row(
        name,
        f"{found['terms']:g}",
        ms(found["took"]),
        f"{found['boosting']:.3f}",
        f"{found['plain']:.2f}",
        *machine,
    )


def run(seed):
    heading(
        "Search: unseen error over each peer's",
        "Table",
        "Terms",
        "Time",
        "Boosting",
        "Plain fit",
        "Machine",
        "Quicker than it",
    )
    results = []
    for name, frame, target in public.tables():
        results.append(compared(frame, target, seed))
        show(name, results[-1])
    if results:
        table = pd.DataFrame(results)
        means = {name: public.geometric_mean(column.dropna()) for name, column in table.items()}
        show("Geometric mean; median terms", means | {"terms": table["terms"].median()})

    heading("Search: time", "Rows x features", "Search", "With its tested path", "One boosting fit")
    for shape in (Shape("5,000 x 20", 5000, 17, categories=3), LARGE):
        frame = shape.frame(seed)
        jobs = (
            lambda frame=frame: linreg.search(frame, "y"),
            lambda frame=frame: linreg.search(frame, "y").path,
            lambda frame=frame: HistGradientBoostingRegressor().fit(frame[features(frame)], frame["y"]),
        )
        row(shape.name, *(ms(seconds(job)) for job in jobs))
