"""Reading real files from disk, beside pandas."""

import io
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LassoCV
from sklearn.preprocessing import StandardScaler

import linreg
from benchmarks.measuring import LARGE, SMALL, features, heading, ms, row, seconds


def our_lasso(path):
    frame = linreg.read_table(path).frame
    return linreg.fit(frame, "y", features(frame), penalty="lasso").by_strength()


def peer_lasso(path):
    frame = pd.read_csv(path)
    return LassoCV(cv=5).fit(StandardScaler().fit_transform(frame[features(frame)]), frame["y"])


def compare(name, own, peer):
    row(name, ms(own), ms(peer), f"{own / peer:.2f}x")


def ragged(seed):
    """5,000 rows of random lengths under 2,000 names."""
    chance = np.random.default_rng(seed)
    rows = (chance.integers(0, 100, length).astype(str) for length in chance.integers(1, 2_001, 5_000))
    return "\n".join(map(",".join, [[f"c{place}" for place in range(2_000)], *rows])).encode()


def run(seed):
    heading("Files", "Job", "Ours", "pandas", "Our time / theirs")
    with tempfile.TemporaryDirectory() as folder:
        clean, messy = Path(folder, "clean.csv"), Path(folder, "messy.csv")
        SMALL.frame(seed).round(4).to_csv(clean, index=False)
        compare(
            "Read 200 x 4", seconds(lambda: linreg.read_table(clean)), seconds(lambda: pd.read_csv(clean))
        )

        content = ragged(seed)
        compare(
            "Read 5,000 rows of up to 2,000 cells",
            seconds(lambda: linreg.read_table(content), 3),
            seconds(lambda: pd.read_csv(io.BytesIO(content), low_memory=False), 3),
        )

        frame = replace(LARGE, numbers=10).frame(seed).round(4)
        frame.to_csv(clean, index=False)
        euros = frame["y"].astype(str).str.replace(".", ",") + " €"
        frame.assign(y=euros).to_csv(messy, index=False, sep=";", decimal=",")
        assert np.array_equal(linreg.read_table(messy).frame, frame)
        peer = seconds(lambda: pd.read_csv(clean), 3)
        compare("Read a clean 1M x 11", seconds(lambda: linreg.read_table(clean), 3), peer)
        content = clean.read_bytes()
        compare(
            "The same from bytes, as an upload arrives",
            seconds(lambda: linreg.read_table(content), 3),
            seconds(lambda: pd.read_csv(io.BytesIO(content)), 3),
        )
        compare(
            "The same with semicolons, decimal commas and €, against the clean read",
            seconds(lambda: linreg.read_table(messy), 3),
            peer,
        )

        replace(LARGE, numbers=10).frame(seed).to_csv(clean, index=False)
        compare(
            "A clean 1M x 11 with 17 digits a number",
            seconds(lambda: linreg.read_table(clean), 3),
            seconds(lambda: pd.read_csv(clean), 3),
        )

        LARGE.frame(seed).round(4).to_csv(clean, index=False)
        compare(
            "File to cross-validated lasso at 1M x 20, against LassoCV",
            seconds(lambda: our_lasso(clean), 3),
            seconds(lambda: peer_lasso(clean), 3),
        )
