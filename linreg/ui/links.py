"""Choices as query parameters.

Only an example's are written: an upload's column names are the user's data.
"""

import json
from collections.abc import Mapping
from typing import Any

import pandas as pd

from linreg.design.chosen import ChosenTerms, columns_in
from linreg.design.filters import Filters
from linreg.explain.words import Words
from linreg.figures.lab_shows import MAX_RACERS
from linreg.options import Values
from linreg.ui.choices import BOUNDS, OPTIONS, Choices, numeric_columns
from linreg.wording import listed

Link = dict[str, list[str]]
_LINKED = [name for name in Choices.names() if name not in ("start", "seed", "points", *Words.names())]
# Each of these parameters is a JSON list, such as ["product","TV","Radio"].
_LISTS: dict[str, Values] = {"terms": ChosenTerms(), "keep": Filters()}
_LENGTHS = {"pair": (0, 1, 2), "drop": (0, 2), "rates": range(MAX_RACERS + 1)}


def to_link(choices: Choices, starting: Choices) -> Link:
    """The choices that differ from those that the example opens with."""
    link = {}
    for name in _LINKED:
        value = getattr(choices, name)
        if value != getattr(starting, name):
            parts = value if isinstance(value, tuple) else [] if value is None else [value]
            link[name] = [
                part if isinstance(part, str) else json.dumps(part, ensure_ascii=False, separators=(",", ":"))
                for part in parts
            ] or [""]
    return link


def from_link(
    link: Mapping[str, list[str]], starting: Choices, frame: pd.DataFrame
) -> tuple[Choices, list[str]]:
    """The link's choices, and a note if some could not be used."""
    changes, bad = {}, []
    for name in _LINKED:
        if name in link:
            try:
                changes[name] = _value(name, [text for text in link[name] if text], frame)
            except (ValueError, RecursionError):
                bad.append(name)
    notes = [f"This link's {listed(bad, 30)} could not be used, so the usual value was taken."] if bad else []
    return starting.changed(frame, **changes), notes


def _value(name: str, texts: list[str], frame: pd.DataFrame) -> Any:
    default = getattr(Choices, name, "")
    parts = [_part(name, text, frame) for text in texts]
    if isinstance(default, tuple) and len(parts) in _LENGTHS.get(name, [len(parts)]):
        return tuple(parts if name == "drop" else dict.fromkeys(parts))
    if not isinstance(default, tuple) and (parts or default is None):
        return parts[-1] if parts else None
    raise ValueError(name)


def _part(name: str, text: str, frame: pd.DataFrame) -> Any:
    value: Any = text
    if name in _LISTS:
        (value,) = _LISTS[name].checked(name, [json.loads(text)])
        valid = all(column in frame for column in (columns_in(value) if name == "terms" else value[:1]))
    elif name in BOUNDS:
        low, high = BOUNDS[name]
        value = type(low)(text)
        valid = low <= value <= high
    elif isinstance(getattr(Choices, name, None), bool):
        value, valid = text == "true", text in ("true", "false")
    elif name in OPTIONS:
        valid = text in OPTIONS[name]
    else:
        valid = name == "pair" or text in (numeric_columns(frame) if name in ("target", "log") else frame)
    if not valid:
        raise ValueError(name)
    return value
