"""The model file: one JSON object that holds no rows, and whose loading runs no code."""

import hashlib
import json
import os
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.cost.settings import CostSettings
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import solver_names
from linreg.design.kinds import ONE, Term
from linreg.design.recipe import MAX_TERMS, Recipe
from linreg.errors import InputError
from linreg.explain.export import write_file
from linreg.explain.spreadsheet import Sheet
from linreg.explain.words import Words
from linreg.keeping.codec import decoded, encoded
from linreg.reading import Reading
from linreg.reading.overrides import Overrides
from linreg.statistics.prediction import Predictor
from linreg.statistics.ranges import check_range
from linreg.statistics.scoring import Predicting
from linreg.statistics.spread import Spread
from linreg.statistics.validation import Holdout

FORMAT, VERSION = "linreg model", 1
MAX_BYTES = 25_000_000
OPTIONS = Recipe, CostSettings, SolverSettings, Holdout, Words
_MOST_FACTORS, _MOST_KNOTS = 15, 20


@dataclass(frozen=True)
class Origin:
    """How the training file was read: what was found, the `overrides` given, and the columns' units."""

    reading: Reading = field(default_factory=Reading)
    overrides: dict[str, Any] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)

    def sheet(self, predictor: Predictor) -> Sheet:
        return Sheet(predictor, self.units, self.overrides.get("missing") or {})


@dataclass(frozen=True, eq=False, repr=False)
class Saved(Predicting):
    """A model with none of its rows. `options` are the arguments of `fit`, and the presenter's words.

    `ranges` are keyed like "case auto". `scores` has `rows`, `table`, `r2`, `rmse` and `unseen_rmse`.
    """

    equation: str
    notes: tuple[str, ...]
    scores: dict[str, float]
    options: dict[str, Any]
    origin: Origin
    typical: tuple[float, ...]
    fit: Predictor
    ranges: dict[str, Spread]

    def __repr__(self) -> str:
        return f"<Saved model {self.equation}>"

    @property
    def predictor(self) -> Predictor:
        return self.fit

    def spread(self, of: str = "case", method: str = "auto") -> Spread:
        check_range(of, method, penalised=len(self.ranges) == 1)
        return self.ranges[f"{of} {method}"]

    @property
    def unseen_rmse(self) -> float:
        return self.scores["unseen_rmse"]

    @property
    def words(self) -> Words:
        return Words.among(self.options)

    @property
    def intercept(self) -> float:
        return float(self.fit.terms.in_user_units(self.fit.working)[0])

    @property
    def coefficients(self) -> "pd.Series[float]":
        terms = self.fit.terms
        return pd.Series(terms.in_user_units(self.fit.working)[1:], terms.names[1:], name="coefficient")

    def to_json(self) -> str:
        model = encoded(self)
        text = json.dumps(model, allow_nan=False)
        head = json.dumps({"format": FORMAT, "version": VERSION, "checksum": _checksum(text)})
        return f'{head[:-1]},\n"model": {text}}}\n'

    def save(self, path: str | os.PathLike[str]) -> None:
        write_file(path, self.to_json())


def _checksum(text: str) -> str:
    """Of the content, so that a program may lay the file out anew."""
    return hashlib.sha256(json.dumps(json.loads(text, parse_int=float), sort_keys=True).encode()).hexdigest()


def fingerprint(targets: Floats) -> float:
    """Tells the training table from others, so that rows left out by position are the same rows."""
    return float(zlib.crc32(np.nan_to_num(targets).tobytes()))


def is_model_file(content: bytes) -> bool:
    return (
        content[:40].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
        and FORMAT.encode() in content[:MAX_BYTES]
    )


def load(source: str | os.PathLike[str] | bytes | BinaryIO) -> Saved:
    """Open a model that `save` wrote. It predicts, gives ranges and scores. Raises only InputError."""
    content = _content(source)
    if len(content) > MAX_BYTES:
        raise InputError(
            f"This file is over {MAX_BYTES // 10**6} MB, which is too large to be a saved model."
        )
    if not is_model_file(content):
        raise InputError("This is not a saved linreg model. Choose the JSON file that saving a model gave.")
    try:
        whole = json.loads(content)
        if whole["version"] > VERSION:
            raise _Newer(whole["version"])
        if (whole["format"], whole["version"], whole["checksum"]) != (
            FORMAT,
            VERSION,
            _checksum(json.dumps(whole["model"])),
        ):
            raise ValueError("checksum")
        saved: Saved = decoded(whole["model"], Saved)
        _check(saved)
    except _Newer as newer:
        raise InputError(
            f"This model was saved by a newer linreg, in format {newer}. Upgrade to open it."
        ) from None
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        raise InputError(
            "This model file is damaged or was edited. Use another copy, or save the model again."
        ) from None
    return saved


class _Newer(Exception):
    pass


def _content(source: Any) -> bytes:
    if isinstance(source, bytes):
        return source
    try:
        if hasattr(source, "read"):
            return bytes(source.read(MAX_BYTES + 1))
        with Path(source).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, TypeError, ValueError):
        raise InputError(f"There is no file to open at {str(source)[:200]}. Check the path.") from None


def _check(saved: Saved) -> None:
    """Refuse what could not have come from a fit, and use the model once, so that nothing fails later."""
    for kind in OPTIONS:
        kind.among(saved.options)
    solver_names().checked("solver", saved.options["solver"])
    Overrides(**saved.origin.overrides)
    terms, recipe, listed = saved.fit.terms, Recipe.among(saved.options), set[Term]([ONE])
    sound = (
        (tuple(saved.fit.features), saved.fit.target.name) == (recipe.features, recipe.target)
        and len(terms.terms) <= 2 * MAX_TERMS
        and len(saved.typical) == len(terms.inputs) == len(terms.centres) == len(terms.scales)
        and np.isfinite([*saved.fit.working, *saved.typical, *terms.centres, *terms.scales]).all()
        and saved.scores.keys() >= {"rows", "table", "r2", "rmse", "unseen_rmse"}
        and "case auto" in saved.ranges
        and len(saved.ranges) in (1, 4)
    )
    for term in terms.terms if sound else ():
        small = len(term.factors) <= _MOST_FACTORS and len(getattr(term, "knots", ())) <= _MOST_KNOTS
        sound = sound and small and min(term.factors) >= 0 and listed.issuperset(term.needs)
        listed.add(term)
    if not sound:
        raise ValueError("not a fit")
    row = pd.DataFrame(
        {s.name: s.cells(np.array([value])) for s, value in zip(terms.inputs, saved.typical, strict=True)}
    )
    with np.errstate(all="ignore"):
        for key in saved.ranges:
            saved.predict_range(row, *key.split())
        _ = terms.names, saved.fit.target.text(saved.fit.target.mean)
