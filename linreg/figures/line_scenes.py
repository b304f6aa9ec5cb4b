"""How it learns: scenes for people who have never heard of regression, on one straight line."""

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
from linreg.design.design import Design
from linreg.explain import learning, quality
from linreg.explain.runs import too_timid
from linreg.explain.words import Words
from linreg.figures.descent_show import RUN_KEY, dial_parts
from linreg.figures.findings import STORY_POINTS
from linreg.figures.fit_panel import FitView
from linreg.figures.overfit_scene import overfit_scene
from linreg.figures.packing import pack
from linreg.figures.show import Show, Track, scene
from linreg.figures.style import BEST, ZONES, Json
from linreg.figures.surface_panel import surface_panel
from linreg.figures.tracks import LossView, tracks
from linreg.statistics import profiles
from linreg.statistics.patterns import pattern_of, straight_design

_HANDLES = np.array([0.12, 0.88])
_RACE_STEPS = 150


def how_it_learns(model: Analysis, with_points: bool) -> list[Show]:
    design = model.design
    line = straight_design(design, logs=True, label=model.words.label)
    straight = any(
        name in line.recipe.features and design.terms.is_straight(i)
        for i, name in enumerate(design.recipe.features)
    )
    same = design.terms.width == 2 and design.terms.intercept and not model.settings.penalised
    same = same and (straight or not profiles.numeric_places(design))
    scenes = _LineScenes(line, model.words, same, with_points).scenes()
    return [*scenes, *filter(None, [overfit_scene(line, model.words, straight, with_points)])]


class _LineScenes:
    """Scenes 1 to 5. With one feature and an intercept the landscape is exact."""

    def __init__(self, design: Design, words: Words, chosen: bool, with_points: bool) -> None:
        self.design, self.problem, self.with_points = design, Problem(design, CostSettings()), with_points
        self.fit = FitView(design, self.problem.best_working, 0, most=STORY_POINTS)
        target, self.words = design.target, words
        self.x, self.y = words.label(design.recipe.features[0]), words.label(target.name)
        self.best = quality.miss(target, self.problem.best_squared_error**0.5, words=words)
        around = "a factor of 0" if target.logged else words.difference(target.name, "0")
        self.miss_words = {"around": around.split("0", 1), "logged": target.logged}
        # A poor first guess, tilted the wrong way, as the heights of its two handles.
        self.guess = np.array([0.85, 0.3] if self.problem.best_scaled[1] > 0 else [0.3, 0.85])
        start = self.weights(self.guess)
        self.settings = SolverSettings(solver="batch", start=tuple(start.tolist()), steps=1000)
        # The tilt runs across the screen, since that is the way the ball has to go.
        self.surface = surface_of(self.problem, start, pair=(1, 0))

        self.points, self.chosen = self.fit.worded_panel(words, with_points) | {"ghost": False}, chosen
        self.landscape = surface_panel(self.surface, "", ["line's tilt", "line's height", "miss"])

    def weights(self, handles: Floats) -> Floats:
        """The weights of the line through two handles."""
        fit = self.fit
        x, y = fit.x_span[0] + _HANDLES * np.ptp(fit.x_span), fit.y_span[0] + handles * np.ptp(fit.y_span)
        return np.linalg.solve(self.design.terms.expand([x]) @ self.problem.basis.to_working, y)

    def scenes(self) -> list[Show]:
        guess, guessing = self._guess(), learning.guessing(self.y, self.with_points)
        scenes = [
            self._question(),
            scene("Make a guess", guessing, self.points) | {"guess": guess | {"squares": True}},
            scene("A landscape of lines", learning.LANDSCAPE, self.landscape, self.points) | {"guess": guess},
            self._descent(),
            self._race(),
        ]
        return [one | {"missWords": self.miss_words} for one in scenes]

    def _question(self) -> Show:
        (pattern, drawn), rises = pattern_of(self.design), self.problem.best_scaled[1] > 0
        caption = learning.question(
            self.x, self.y, self.design.count, pattern, rises, self.words, self.with_points
        )
        heights = self.fit.up(profiles.along(drawn, {0: self.fit.grid}) @ drawn.least_squares)
        lines = [] if self.with_points else [{"values": pack(heights), "colour": BEST}]
        simplified = "" if self.chosen else "this story uses one straight line; the chosen model differs"
        note = "; ".join(filter(None, [simplified, self.points["note"]]))
        return scene(
            self.words.title or "The question", caption, self.points | {"lines": lines, "note": note}
        )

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
            "best": self.best,
        }

    def _tracks(self, runs: list[Run]) -> list[Track]:
        loss = LossView.of(self.problem, runs[0], runs[0].length)
        return tracks(runs, self.surface, self.fit, loss, miss_as_score=True)

    def _descent(self) -> Show:
        dial, arrival = Dial(self.problem, self.settings), learning.arrival(self.y, self.best)
        found = [
            track | {"zone": dial.zone(run), "ending": arrival * (run.outcome == "converged")}
            for track, run in zip(self._tracks(dial.runs), dial.runs, strict=True)
        ]
        return scene(
            "Roll downhill", learning.ROLLING, self.landscape, self.points | {"ghost": True, "key": RUN_KEY}
        ) | {
            "tracks": found,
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
        colours = [ZONES[zone] for zone in ("slow", "good", "diverging")]
        return scene("How big a step?", learning.RACING, self.landscape, self.points | {"ghost": True}) | {
            "tracks": [
                track | {"label": name, "colour": colour, "ending": too_timid(timid, right)}
                for track, name, colour in zip(self._tracks(runs), rates, colours, strict=True)
            ],
            "shown": [0, 1, 2],
        }
