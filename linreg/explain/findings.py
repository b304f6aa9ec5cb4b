"""What to tell a room about a model, in the presenter's words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.cost.problem import Problem
from linreg.explain import notes, quality
from linreg.explain.effects import Effect, ranked
from linreg.explain.equation import Equation
from linreg.explain.words import Words
from linreg.lazy import lazy
from linreg.statistics.series import counting_place
from linreg.statistics.validation import Holdout, Validation
from linreg.wording import counted, listed, round_within, spoken

TOP = 3
# Two features matter about equally if one has this share of the other's importance.
_LEVEL = 0.85
_FEWEST_TESTED, _LONGEST_EQUATION, _MOST_NOTES = 20, 320, 8
# A heading and its sentences.
Item = tuple[str, str]


@dataclass(frozen=True, eq=False)
class Findings:
    problem: Problem
    holdout: Holdout
    validation: Validation
    words: Words

    @lazy
    def effects(self) -> list[Effect]:
        return ranked(self.problem, self.holdout, self.words)

    @lazy
    def telling(self) -> list[Effect]:
        """The features that stand out from chance, alone or with their stand-ins."""
        return [effect for effect in self.effects if effect.clear or effect.clear_together]

    @lazy
    def top(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.clear][:TOP]

    @property
    def target(self) -> str:
        return self.words.label(self.problem.design.target.name)

    @property
    def time(self) -> int | None:
        """The place of the feature that a series runs along."""
        design = self.problem.design
        return counting_place(design) if self.holdout.is_series(design) else None

    def label(self, place: int) -> str:
        return self.words.label(self.problem.design.recipe.features[place])

    def _named(self, effects: list[Effect], most: int = 4) -> str:
        return listed((self.label(effect.place) for effect in effects), most)

    @property
    def title(self) -> str:
        return self.words.title or f"Predicting {self.target}"

    @property
    def question(self) -> str:
        design, count = self.problem.design, len(self.effects)
        source = self._named(self.effects) if count <= 4 else f"{count} other columns"
        return (
            f"Can we predict {self.words.heading(design.target.name)} from {source}? "
            f"We looked at {self.words.rows(design.count)}."
        )

    @property
    def answer(self) -> list[Item]:
        gain, validation = quality.gain(self.validation), self.validation
        verdict = "Not reliably" if self.doubts or not self.telling else "Yes" if gain >= 0.5 else "Partly"
        verdict = "Only a little" if gain < quality.WEAK_GAIN else verdict
        verdict = verdict if quality.is_useful(validation) else "No"
        reason = self.doubts[:1] if verdict == "Not reliably" else []
        found = [(verdict, " ".join([self.accuracy, *reason]))]
        if len(self.effects) > 1 or not self.top:
            found.append(("What matters", self._leaders))
        return found + [("By how much", self.effect(effect, briefly=True)) for effect in self.top[:1]]

    @property
    def _leaders(self) -> str:
        if not self.telling:
            return f"No link with {self.target} stands out from chance."
        first, *rest = self.telling
        level = [effect for effect in rest if effect.importance >= _LEVEL * first.importance]
        lead = f"{self._named([first, *level])} " + (
            "matter most, about equally" if level else "matters most"
        )
        following = rest[len(level) :][:2]
        return lead + (f", followed by {self._named(following)}." if following else ".")

    @property
    def ranking(self) -> str:
        unclear = [effect for effect in self.effects if effect not in self.telling]
        rest = f" We found no clear effect of {self._named(unclear)}, given the rest."
        return self._leaders + rest * bool(unclear and self.telling)

    def effect_title(self, effect: Effect) -> str:
        if effect.place == self.time:
            return f"{self.target} over time"
        return f"The link with {self.label(effect.place)}"

    def effect(self, effect: Effect, briefly: bool = False) -> str:
        text = effect.sentence + (", other things being equal." if len(self.effects) > 1 else ".")
        if briefly or not effect.changes_with:
            return text
        return f"{text} The size of this depends on {listed(map(self.label, effect.changes_with), 3)}."

    def miss(self, error: float) -> str:
        return quality.miss(self.problem.design.target, error, words=self.words)

    @property
    def accuracy(self) -> str:
        return quality.headline(self.validation, self.words)

    @property
    def accuracy_in_full(self) -> str:
        misses, parts = np.abs(self.validation.residuals), [self.accuracy]
        if len(misses) >= _FEWEST_TESTED and not quality.is_perfect(self.problem):
            within = self.miss(float(np.quantile(misses, 0.8)))
            parts.append(f"About 8 in 10 of its predictions came within {within}.")
        if (target := self.problem.design.target).logged:
            plainly = self.words.difference(target.name, quality.figure(self.validation.in_units.rmse))
            parts.append(f"As an amount, the typical miss is {plainly}.")
        if repeating := quality.best_repeat(self.validation):
            parts.append(f"Repeating the last {repeating[0]} misses by {self.miss(repeating[1])}.")
        return " ".join(parts)

    @lazy
    def doubts(self) -> list[str]:
        return quality.warnings(self.problem, self.validation, self.words, advise=False)

    @property
    def limits(self) -> list[Item]:
        design, words = self.problem.design, self.words
        cause = f"It shows what goes with {self.target}, and not what would happen if we changed something."
        found = [("Cause", cause), ("Beyond the data", self._reach)]
        used = self._named(self.effects) if len(self.effects) <= 3 else f"these {len(self.effects)} columns"
        found.append(("Other things", f"It knows only {used}. Something else may matter as much, or more."))
        total = design.rows.in_frame
        wanted = int(design.rows.narrowing.wanted.sum()) if design.rows.narrowing else total
        gaps = f"We left out {words.rows(wanted - design.count)} for a missing value." * (
            wanted > design.count
        )
        if left_out := f"{notes.about_rows(design)} {gaps}".strip():
            found.append(("Left out", f"{left_out} The findings may not hold for the others."))
        if shared := next((effect for effect in self.telling if effect.stand_ins), None):
            names = listed(map(self.label, (shared.place, *shared.stand_ins)), 4)
            found.append(("Overlap", f"{names} go together, so their effects are hard to tell apart."))
        doubts = [*self.doubts, *filter(None, [quality.about_search(self.holdout, self.validation, words)])]
        if design.count < _FEWEST_TESTED:
            doubts.append(f"With only {words.rows(design.count)}, every figure here is rough.")
        return found + [("Take care", " ".join(doubts))] * bool(doubts)

    @property
    def _reach(self) -> str:
        inputs, words = self.problem.design.terms.inputs, self.words
        sources = [inputs[effect.place] for effect in (self.telling or self.effects)[:TOP]]
        spans = [
            f"{words.label(source.name)} from {words.value(source, source.low, 5)} "
            f"to {words.value(source, source.high, 5)}"
            for source in sources
            if not source.levels
        ]
        known = f"The model covers {listed(spans)}. " * bool(spans)
        if self.time is not None:
            return f"{known}A forecast assumes that the past pattern goes on."
        return f"{known}It may be far off for {words.plural} unlike ours."

    def what_if(self, asked: dict[int, float], heights: Floats, unusual: bool) -> str:
        """`heights` are the prediction and the ends of its range, on the model's scale."""
        design, words = self.problem.design, self.words
        case = listed(
            f"{self.label(place)} is {words.value(design.terms.inputs[place], value)}"
            for place, value in asked.items()
        )
        middle, low, high = design.target.decode(heights).tolist()
        if not math.isfinite(middle):
            return f"If {case}, the model has no prediction."
        has_range = high - low > 1e-8 * max(abs(middle), design.target_deviation)

        def amount(value: float) -> str:
            doubt = min(high - low, value) if design.target.logged else high - low
            text = spoken(round_within(value, doubt, 2), 12) if has_range else spoken(value, 4)
            return words.amount(design.target.name, text)

        text = f"If {case}, expect {self.target} of about {amount(middle)}"
        text += f" (likely {amount(low)} to {amount(high)})." if has_range else "."
        if middle < 0 <= design.target.low and not design.target.logged:
            return f"{text} In the data it is never below zero, so the model fails here."
        return text + f" Hardly any of our {words.plural} are like this, so don't rely on it." * unusual

    @property
    def method(self) -> str:
        design, settings, rows = self.problem.design, self.problem.settings, self.words.plural
        fitted = f"the logarithm of {self.target}" if design.target.logged else self.target
        penalty = f", with a penalty ({settings.penalty.replace('_', ' ')})" * self.problem.penalised
        test = (
            f"It was tested by fitting earlier {rows} and predicting the next ones."
            if self.validation.split == "last"
            else f"It was tested on each of {len(self.validation.folds)} parts of the data in turn, "
            "after a fit to the others."
        )
        return (
            f"A least-squares regression of {fitted} on {counted(len(design.terms.terms), 'term')}"
            f"{' chosen by a search' * self.holdout.searched}{penalty}. {test} The typical miss is the root "
            "of the mean squared miss (RMSE)."
            + " A column matters as much as the test gets worse without it."
            * (len(self.effects) > 1)
        )

    @property
    def equation(self) -> str:
        """Nothing if it is too long to read."""
        text = Equation(self.problem.design, self.problem.best_working).text
        return text * (len(text) <= _LONGEST_EQUATION)

    def receipt(self, source: str, reading: Sequence[str], with_points: bool) -> str:
        """Where the rows came from. Notes on the `reading` can quote cells, so they go with the points."""
        design = self.problem.design
        total = design.rows.in_frame
        used = f"The model uses {design.count:,} of {self.words.rows(total)}{f' in {source}' * bool(source)}."
        shown = reading[: _MOST_NOTES * with_points]
        more = f"{counted(len(reading) - len(shown), 'note')} on how the file was read"
        hidden = [f"Not shown here: {more}."] * (len(shown) < len(reading))
        return " ".join([used, *shown, *hidden, *["This copy holds no data points."] * (not with_points)])
