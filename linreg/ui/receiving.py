"""What becomes of an uploaded file: a table that takes over the model if it can, or a saved model."""

from dataclasses import replace

import numpy as np
import streamlit as st

from linreg.errors import InputError
from linreg.keeping.saved import OPTIONS, Saved, fingerprint, is_model_file, load
from linreg.ui.choices import Choices
from linreg.ui.sources import UPLOAD, Source
from linreg.ui.state import Session, session

_OUTDATED = "{} has changed, so {} no longer apply. See the Data page."


def receive(name: str, content: bytes) -> None:
    """A file that was uploaded before is read in the way that was chosen then."""
    current = session()
    same = current.upload and content == current.upload[0].content
    current.waiting = (
        replace(current.upload[0], name=name) if current.upload and same else Source(UPLOAD, name, content)
    )


def read_waiting() -> None:
    """Read the file that waits. If that fails, the previous data and choices stay."""
    source = session().waiting
    if source is None:
        return None
    with st.spinner("Reading the file…", show_time=True):
        if is_model_file(source.content):
            return _open_model(source)
        current = session()
        if current.shows_saved and current.saved:
            found = _restored(current.saved[1], source)
        elif source.content is current.source.content:
            found = _read_anew(current, source)
        else:
            found = _taking_over(current, source)
        readable = bool(found) or _is_readable(source)
        opened, choices, notice = found or (
            source,
            source.starting if readable else current.choices,
            _overrides_lost(current, source),
        )
    current = session()
    current.waiting, current.refused = None, source
    if readable:
        displaced = not found and source.content is current.source.content
        current.displaced = (current.displaced or current.choices) if displaced else None
        current.open(opened, choices.changed(opened.frame))
        current.notices += [notice] * bool(notice)
    return None


Opening = tuple[Source, Choices, str] | None


def _is_readable(source: Source) -> bool:
    with source.being_read:
        return not isinstance(source.reading, InputError)


def _overrides_lost(current: Session, source: Source) -> str:
    """For a new version of the upload that could not take over its model."""
    earlier = current.upload[0] if current.upload else source
    lost = earlier.overrides and earlier.name == source.name and earlier.content is not source.content
    return _OUTDATED.format(source.name, "your overrides") if lost else ""


def _read_anew(current: Session, source: Source) -> Opening:
    """The open file under other overrides. Rows that were left out keep their numbers in it."""
    for choices in (current.displaced, current.choices):
        if choices and _is_readable(source) and choices.fits(source.frame):
            before = current.source.table.row_numbers
            numbers = before[[row for row in choices.leave_out if row < len(before)]]
            return (
                source,
                replace(
                    choices,
                    leave_out=tuple(np.flatnonzero(np.isin(source.table.row_numbers, numbers)).tolist()),
                ),
                "",
            )
    return None


def _kinds(source: Source, names: tuple[str, ...]) -> list[str]:
    return [source.frame[name].dtype.kind for name in names if name in source.frame]


def _taking_over(current: Session, source: Source) -> Opening:
    """A file with a model's columns keeps that model, less what suited only the earlier rows."""
    for earlier, choices in filter(None, [current.upload, (current.source, current.choices)]):
        if source.content is earlier.content:
            return source, choices, ""
        used = choices.target, *choices.features
        for reading in [source] if source.overrides else source.like(earlier.overrides):
            if _is_readable(reading) and _kinds(reading, used) == _kinds(earlier, used):
                lost = earlier.overrides.keys() - reading.overrides.keys() or choices.leave_out
                notice = f"{source.name} is read like {earlier.name}, with the same overrides." * (
                    bool(reading.overrides) and source.name != earlier.name
                )
                if lost:
                    what = (
                        "your overrides"
                        if earlier.overrides and not reading.overrides
                        else "the rows that you picked"
                    )
                    notice = _OUTDATED.format(source.name, what)
                return reading, replace(choices, learning_rate=None, rates=(), drop=(), leave_out=()), notice
    return None


def _restored(saved: Saved, source: Source) -> Opening:
    """The saved model's whole analysis, on a file that has its columns."""
    options = {name: value for kind in OPTIONS for name, value in vars(kind.among(saved.options)).items()}
    # The app watches a descent even where the saved model took no steps.
    options["solver"] = Choices.solver if options["solver"] == "exact" else options["solver"]
    strength = options["strength"] if options["penalty"] != "none" else None
    choices = replace(Choices(**options), start=None, steps=None, strength=strength)
    exact = replace(source, overrides=saved.origin.overrides)
    for reading in (exact, *source.like(saved.origin.overrides)):
        if _is_readable(reading) and choices.fits(reading.frame):
            if fingerprint(reading.frame[choices.target].to_numpy()) == saved.scores["table"]:
                return (
                    reading,
                    choices,
                    f"The saved analysis is restored, and fitted afresh to {source.name}.",
                )
            if reading is not exact:
                notice = (
                    f"The saved analysis is fitted afresh to {source.name}, which has other rows than before."
                )
                return reading, replace(choices, leave_out=()), notice
    return None


def _open_model(source: Source) -> None:
    try:
        saved = load(source.content)
    except InputError as refusal:
        session().waiting, session().notices = None, [f"{source.name}: {refusal}"]
        return
    upload = session().upload
    found = _restored(saved, upload[0]) if upload else None
    current = session()
    current.waiting, current.saved, current.notices, current.refused = None, (source.name, saved), [], None
    if found:
        current.open(found[0], found[1].changed(found[0].frame))
        current.notices.append(f"{found[2]} The saved model itself is under Data, in the sidebar.")
    current.shows_saved = not found
