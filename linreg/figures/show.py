"""What the player is given. A show is one screen: its panels, and for each run a track of frames."""

from typing import Literal, NotRequired, Required, TypedDict
from uuid import uuid4

from linreg.descent.dial import Zone
from linreg.descent.runs import Outcome
from linreg.explain.formulas import Formula
from linreg.figures.packing import Frames
from linreg.figures.style import BEST, MUTED, POINTS, RUN, UNSEEN, ZONES, Json


class Panel(TypedDict):
    """`kind` names the class in the player that draws it. Each kind adds what that class reads."""

    kind: str
    title: str
    note: str
    # For a screen reader.
    summary: str
    axes: list[Json]
    key: NotRequired[list[Json]]


class Track(TypedDict, total=False):
    frames: Required[Frames]
    outcome: Required[Outcome]
    rate: Required[float | None]
    colour: Required[str]
    # Which of the show's surfaces the ball is on.
    surface: Required[int]
    zone: Zone
    # Said once the run has ended.
    verdict: str
    # The error on unseen rows, frame by frame.
    unseen: Json
    # Takes the caption's place once every run has ended.
    ending: str
    label: str
    result: str


class Show(TypedDict, total=False):
    # The player starts afresh when this changes, and carries on when only the rate does.
    id: Required[str]
    layout: Required[Literal["main", "row", "pair"]]
    panels: Required[list[Panel]]
    tracks: Required[list[Track]]
    # The tracks that play.
    shown: Required[list[int]]
    # A scene of a story: large type, keys that turn scenes, and nothing sent back to Python.
    story: bool
    # The player keeps its place in a story while this stays the same.
    storyName: str
    title: str
    introduction: str
    caption: str
    # Takes the tick away from an arrival.
    doubt: str
    # The headline at step 0, and then for each motion; or, in a race, before and after it is decided.
    opening: str
    motions: list[str]
    standings: Json
    key: list[Json]
    score: str | None
    equation: Json | None
    lit: list[list[int]] | None
    dial: Json | None
    fix: Json | None
    # Set if the viewer may move the start.
    start: Json | None
    formulas: list[Formula]
    # What to write `around` a typical miss, and whether it is `logged` and so given as a factor.
    missWords: Json
    guess: Json
    whatIf: Json
    # A lesson's one control: a slider, or a point to drag.
    knob: Json
    pull: Json


def scene(title: str, caption: str, *panels: Panel) -> Show:
    """A still scene of a story."""
    return Show(
        id=uuid4().hex,
        layout="row",
        story=True,
        title=title,
        caption=caption,
        panels=[*panels],
        tracks=[],
        shown=[],
    )


def noting(show: Show, note: str) -> Show:
    """The show with one more remark in the small print above it."""
    return show | {"introduction": f"{show.get('introduction', '')} {note}".strip()}


def programme(*shows: Show) -> Json:
    """One show, or the scenes of a story, with the colours that they share."""
    colours = {"run": RUN, "best": BEST, "points": POINTS, "unseen": UNSEEN, "muted": MUTED}
    return {"shows": list(shows), "colours": colours | ZONES}
