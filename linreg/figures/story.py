"""Seven scenes for people who have never heard of regression, each one a show of the player."""

from dataclasses import replace

import numpy as np

from linreg.analysis import Analysis
from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.cost.surface import surface_of
from linreg.descent.dial import Dial
from linreg.descent.loop import default_rate
from linreg.descent.rates import batch_limit
from linreg.descent.runs import Run
from linreg.descent.settings import SolverSettings
from linreg.descent.watching import watch
from linreg.design.design import Design, design_of
from linreg.design.recipe import Recipe
from linreg.design.rows import Rows
from linreg.errors import InputError
from linreg.explain import quality
from linreg.explain.runs import too_timid
from linreg.figures.descent_show import RUN_KEY, dial_parts
from linreg.figures.findings import findings
from linreg.figures.fit_panel import FitView
from linreg.figures.overfit_scene import overfit_scene
from linreg.figures.packing import pack
from linreg.figures.show import Show, Track, scene
from linreg.figures.style import BEST, SERIES, Json
from linreg.figures.surface_panel import surface_panel
from linreg.figures.tracks import LossView, tracks
from linreg.statistics import profiles
from linreg.statistics.inference import r_squared
from linreg.wording import counted

STORY_POINTS = 600
_HANDLES = np.array([0.12, 0.88])
_RACE_STEPS = 150
_WEAK, _NONE = 0.1, 0.01


def story(model: Analysis, with_points: bool = True) -> list[Show]:
    design, settings = model.design, model.settings
    line = straight_design(design)
    richer = (
        len(design.terms.terms) > 1
        or design.target.logged
        or settings.penalised
        or not design.terms.intercept
    )
    return [
        *_LineScenes(line, bool(richer), with_points).scenes(),
        overfit_scene(line, STORY_POINTS // 3, with_points),
        _findings(model, with_points),
    ]


def straight_design(design: Design) -> Design:
    """The same rows with one straight line on the numeric feature that says most about the target."""
    places = profiles.numeric_places(design)
    if not places:
        raise InputError(
            "The story draws a line, so it needs a feature with numbers "
            "or dates that vary. Add one to the features."
        )
    if design.target.constant or design.count < 3:
        raise InputError(
            "The story needs 3 rows or more and a target that varies. Choose other data or another target."
        )
    centred = design.factor[1:, [design.terms.straight_columns[i] for i in places]]
    place = places[int(np.argmax(np.abs(design.factor[1:, -1] @ centred) / np.linalg.norm(centred, axis=0)))]
    feature, target = design.rows.columns[place], design.rows.columns[-1]
    recipe = Recipe(
        target.name, (feature.name,), log=(feature.name,) if feature.name in design.recipe.log else ()
    )
    return (
        design if recipe == design.recipe else design_of(Rows([feature, target], design.rows.index), recipe)
    )


class _LineScenes:
    """Scenes 1 to 5. With one feature and an intercept the landscape is exact."""

    def __init__(self, design: Design, richer: bool, with_points: bool) -> None:
        self.design, self.problem, self.with_points = design, Problem(design, CostSettings()), with_points
        self.fit = FitView(design, self.problem.best_working, 0, most=STORY_POINTS)
        self.x, self.y = design.recipe.features[0], design.target.name
        # A poor first guess, tilted the wrong way, as the heights of its two handles.
        self.guess = np.array([0.85, 0.3] if self.problem.best_scaled[1] > 0 else [0.3, 0.85])
        start = self.weights(self.guess)
        self.settings = SolverSettings(solver="batch", start=tuple(start.tolist()), steps=1000)
        # The tilt runs across the screen, since that is the way the ball has to go.
        self.surface = surface_of(self.problem, start, pair=(1, 0))

        points = self.fit.panel("", with_points)
        simplified = "one straight line for now; the chosen model is richer" if richer else ""
        self.points = points | {"ghost": False, "note": "; ".join(filter(None, [simplified, points["note"]]))}
        self.landscape = surface_panel(self.surface, "", ["line's tilt", "line's height", "miss"])

    def weights(self, handles: Floats) -> Floats:
        """The weights of the line through two handles."""
        fit = self.fit
        x, y = fit.x_span[0] + _HANDLES * np.ptp(fit.x_span), fit.y_span[0] + handles * np.ptp(fit.y_span)
        return np.linalg.solve(self.design.terms.expand([x]) @ self.problem.basis.to_working, y)

    def scenes(self) -> list[Show]:
        guess, best = self._guess(), quality.miss(self.design.target, self.problem.best_squared_error**0.5)
        guessing = (
            f"A line is a guess at {self.y}, and each stick is one of its misses. "
            "Drag the line to shrink the squares: big misses count most."
            if self.with_points
            else f"A line is a guess at {self.y}. Drag it to shrink its typical miss."
        )
        placing = (
            "Every possible line is a place in this landscape, and the higher it lies, the more it misses. "
            "Drag the line and watch the ball."
        )
        return [
            scene("The question", self._question(), self.points),
            scene("Make a guess", guessing, self.points) | {"guess": guess | {"squares": True}},
            scene("A landscape of lines", placing, self.landscape, self.points) | {"guess": guess},
            self._descent(best),
            self._race(),
        ]

    def _question(self) -> str:
        explained = r_squared(self.design, self.problem.best_working)
        drift = "rise" if self.problem.best_scaled[1] > 0 else "fall"
        pattern = (
            "they show almost no steady rise or fall"
            if explained < _NONE
            else f"overall they {drift} from left to right"
            + (", but only weakly" if explained < _WEAK else "")
        )
        cases = counted(self.design.count, "case")
        dots = f"Each dot is one of {cases}" if self.with_points else f"We have {cases}, not shown here"
        return f"Can we predict {self.y} from {self.x}? {dots}, and {pattern}."

    def _guess(self) -> Json:
        """Linear maps of (left handle, right handle, 1), with which the player follows a drag."""
        corners = np.array([self.weights(handles) for handles in np.array([[1.0, 0], [0, 1], [0, 0]])])

        def linear(values: Floats) -> list[list[float]]:
            return np.column_stack([values[0] - values[2], values[1] - values[2], values[2]]).tolist()

        apart = (corners - self.problem.best_scaled) @ self.problem.basis.matrix.T
        return {
            "across": _HANDLES.tolist(),
            "start": self.guess.tolist(),
            "place": linear(self.surface.project(corners)),
            "apart": linear(apart),
            "floor": self.problem.best_squared_error**0.5,
            "top": float(np.sqrt(2 * self.surface.top)),
            "best": quality.miss(self.design.target, self.problem.best_squared_error**0.5),
        }

    def _tracks(self, runs: list[Run]) -> list[Track]:
        loss = LossView.of(self.problem, runs[0], runs[0].length)
        return tracks(runs, self.surface, self.fit, loss, miss_as_score=True)

    def _descent(self, best: str) -> Show:
        dial = Dial(self.problem, self.settings)
        found = self._tracks(dial.runs)
        caption = (
            "The computer feels which way is down, takes a step, and does it again. "
            f"At the bottom is the best straight line, which typically misses {self.y} by {best}."
        )
        return scene(
            "Roll downhill", caption, self.landscape, self.points | {"ghost": True, "key": RUN_KEY}
        ) | {
            "tracks": [track | {"zone": dial.zone(run)} for track, run in zip(found, dial.runs, strict=True)],
            "shown": [dial.runs.index(dial.run_at(None))],
            "score": "Typical miss",
            "dial": dial_parts(dial) | {"simple": True},
        }

    def _race(self) -> Show:
        limit, settings = batch_limit(self.problem, self.settings), replace(self.settings, steps=_RACE_STEPS)
        rates = {
            "Too timid": 0.002 * limit,
            "About right": default_rate(self.problem, settings),
            "Too bold": 1.02 * limit,
        }
        timid, right, _ = runs = watch(self.problem, settings, [*rates.values()])
        return scene(
            "How big a step?", too_timid(timid, right), self.landscape, self.points | {"ghost": True}
        ) | {
            "tracks": [
                track | {"label": name, "colour": colour}
                for track, name, colour in zip(self._tracks(runs), rates, SERIES, strict=False)
            ],
            "shown": [0, 1, 2],
        }


def _findings(model: Analysis, with_points: bool) -> Show:
    problem, found = model.problem, findings(model)
    fit = FitView(model.design, problem.best_working, found.place, most=STORY_POINTS)
    middles, lows, highs = found.heights
    fit.make_room(found.heights)
    places = np.column_stack([fit.across(found.values), fit.up(middles), fit.up(lows), fit.up(highs)])
    line = {"values": pack(fit.up(fit.matrix @ problem.best_working)), "colour": BEST}
    panel = fit.panel("", with_points, found.held)
    return scene("What we found", found.caption, panel | {"ghost": False, "lines": [line]}) | {
        "whatIf": {"places": pack(places), "texts": found.texts},
    }
