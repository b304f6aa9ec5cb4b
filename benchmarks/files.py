"""Reading real files from disk, beside pandas, and the memory that it takes."""

import io
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv
from sklearn.linear_model import LassoCV, LinearRegression
from sklearn.preprocessing import StandardScaler

import linreg
from benchmarks.measuring import LARGE, SMALL, features, heading, ms, row, seconds

# In a process of its own, as a peak can't be measured twice. Only Linux reports it so.
PEAK = """
import sys, linreg
def used(kind): return 1024 * int(open("/proc/self/status").read().split(kind)[1].split()[0])
linreg.read_table(b"x,y\\n1,2")
before = used("VmRSS:")
frame = linreg.read_table(sys.argv[1]).frame
print(used("VmHWM:") - before - frame.memory_usage(deep=True).sum())
"""


def our_fit(path):
    frame = linreg.read_table(path).frame
    return linreg.fit(frame, "y", features(frame)).coefficients


def peer_fit(path):
    frame = pd.read_csv(path)
    return LinearRegression().fit(frame[features(frame)], frame["y"]).coef_


def our_lasso(path):
    frame = linreg.read_table(path).frame
    return linreg.fit(frame, "y", features(frame), penalty="lasso").by_strength()


def peer_lasso(path):
    frame = pd.read_csv(path)
    return LassoCV(cv=5).fit(StandardScaler().fit_transform(frame[features(frame)]), frame["y"])


def compare(name, own, peer, source, memory=""):
    own, peer = (seconds(partial(job, source), 3) for job in (own, peer))
    row(name, ms(own), ms(peer), f"{own / peer:.2f}x", memory)


def from_bytes(content):
    return pd.read_csv(io.BytesIO(content), low_memory=False)


def ragged(seed):
    """5,000 rows of random lengths under 2,000 names."""
    chance = np.random.default_rng(seed)
    rows = (chance.integers(0, 100, length).astype(str) for length in chance.integers(1, 2_001, 5_000))
    return "\n".join(map(",".join, [[f"c{place}" for place in range(2_000)], *rows])).encode()


def peak(path):
    if sys.platform != "linux":
        return ""
    beyond = int(subprocess.check_output([sys.executable, "-c", PEAK, path]))
    return f"{beyond / path.stat().st_size:.1f}x"


def shapes(seed):
    """Each as a name, a frame, how it is saved, and what pandas needs to give the same columns."""
    chance, exact = np.random.default_rng(seed), replace(LARGE, numbers=10).frame(seed)
    figures, count = exact.round(4), len(exact)
    y = figures[["y"]]
    yield "1M x 11 with 17 digits a number", exact, {}, {}
    yield "1M x 11, all quoted", figures, {"quoting_style": "all_valid"}, {}
    yield "1M x 11 whole numbers", (100 * figures).astype(int), {}, {}
    towns = pd.Series(["Oslo", "Lima", "New York", "Cape Town", "Kyoto", "Buenos Aires"])
    labels = {f"town{place}": towns.array.take(chance.integers(6, size=count)) for place in range(10)}
    yield "1M x 10 labels", y.assign(**labels), {}, {"dtype": dict.fromkeys(labels, "category")}
    ids = "user" + pd.Series(chance.permutation(count)).astype(str)
    yield "1M different labels", y.assign(id=ids), {}, {"dtype": {"id": "category"}}
    moments = pa.array(np.datetime64("2000-01-01", "s") + chance.integers(7 * 10**8, size=count))
    dates = {"day": moments.cast(pa.date32()), "moment": moments}
    dates = {name: column.cast(pa.string()).to_pandas() for name, column in dates.items()}
    yield "1M x 2 ISO dates", y.assign(**dates), {}, {"parse_dates": list(dates)}
    typed = pc.strftime(moments, "%d/%m/%Y %H:%M").to_pandas()
    yield "1M day-first dates with times", y.assign(at=typed), {}, {"parse_dates": ["at"], "dayfirst": True}


def save(frame, path, quoting_style="none"):
    """Arrow writes a large file many times as quickly as pandas."""
    csv.write_csv(pa.table(frame), path, csv.WriteOptions(quoting_style=quoting_style))


def run(seed):
    heading("Files", "Job", "Ours", "pandas", "Our time / theirs", "Our peak beyond the table / the file")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        save(SMALL.frame(seed).round(4), path)
        compare("Read 200 x 4", linreg.read_table, pd.read_csv, path)

        save(LARGE.frame(seed).round(4), path)
        compare("Read a clean 1M x 20", linreg.read_table, pd.read_csv, path, peak(path))
        compare("The same from bytes, as an upload arrives", linreg.read_table, from_bytes, path.read_bytes())
        compare("File to fit, against LinearRegression", our_fit, peer_fit, path)
        compare("File to cross-validated lasso, against LassoCV", our_lasso, peer_lasso, path)

        for name, frame, saving, reading in shapes(seed):
            save(frame, path, **saving)
            compare(f"Read {name}", linreg.read_table, partial(pd.read_csv, **reading), path, peak(path))

        frame = replace(LARGE, numbers=10).frame(seed).round(4)
        euros = frame["y"].astype(str).str.replace(".", ",") + " €"
        frame.assign(y=euros).to_csv(path, index=False, sep=";", decimal=",")
        assert np.array_equal(linreg.read_table(path).frame, frame)
        peer = partial(pd.read_csv, sep=";", decimal=",")
        compare(
            "Read 1M x 11 with decimal commas and €, which pandas leaves as text",
            linreg.read_table,
            peer,
            path,
            peak(path),
        )
        compare("Read 5,000 rows of up to 2,000 cells", linreg.read_table, from_bytes, ragged(seed))
