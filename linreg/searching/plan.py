"""One search on one set of rows, from the plain features to the steps of a model."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.cost.settings import CostSettings
from linreg.design.design import Design
from linreg.design.inputs import DAY, spans_magnitudes
from linreg.design.recipe import Recipe
from linreg.searching.candidates import LOGGABLE, Candidate, Pool, Stock
from linreg.searching.greedy import Selection
from linreg.searching.judging import Judge, best_ridge, forecasting, gain, leaving_one_out
from linreg.statistics.copies import originals
from linreg.statistics.series import timeline_of
from linreg.statistics.validation import ORIGINS
from linreg.wording import round_within, rounded

SAMPLED_ROWS = 30_000
# How many of the most promising features are tried in curves, in products of two and in products of three.
_CURVED, _PAIRED, _TRIPLED = 30, 10, 4
_SKEWED = 0.9
# A miss of this share of the target's deviation says that its few largest values cannot be predicted.
_HOPELESS = 0.8
# How much of what chance gives a selection is held against it, beside the plain model.
_OPTIMISM = 0.8
# Twice the log-likelihood by which any model must beat the average, beyond its luck.
_SOMETHING = 5


@dataclass(frozen=True)
class Plan:
    """The `steps` of a model, on the columns `names`, the target's last.

    Those at the places `logged` are logarithms. `error` only serves to choose between plans.
    """

    names: tuple[str, ...]
    logged: frozenset[int]
    limits: dict[int, tuple[float, float]]
    target_logged: bool
    target_deviation: float
    steps: tuple[Candidate, ...] = ()
    strength: float = 0.0
    error: float = math.inf
    # Whether misses in the target's units say nothing, so that it was judged by their factor.
    by_factor: bool = False
    # The best plan for the target's logarithm, whether or not it won.
    as_logged: "Plan | None" = None

    def recipe(self, count: int) -> Recipe:
        """Of the first `count` steps. With none it has one feature, which `settings` gives no weight."""
        steps = self.steps[:count] or self.steps[:1] or (Candidate("feature", (0,)),)
        places = list(dict.fromkeys(i for step in steps for i in step.places))
        # A feature that is there only on its other scale is simply taken on that scale.
        flipped = {i for i in places if Candidate("feature", (i,)) not in steps}
        terms = [step.chosen for step in steps if step.chosen and step.places[0] not in flipped]
        fragile = places if self.target_logged else [i for step in steps if step.parents for i in step.places]
        terms += [
            ("within", self.names[i], *self.limits[i]) for i in places if i in self.limits and i in fragile
        ]
        log = [self.names[i] for i in places if i in self.logged ^ flipped] + [
            self.names[-1]
        ] * self.target_logged
        return Recipe(
            self.names[-1], tuple(self.names[i] for i in places), log=tuple(log), terms=tuple(terms)
        )

    def settings(self, count: int) -> CostSettings:
        if not self.steps[:count]:
            return CostSettings(penalty="lasso", strength=rounded(3 * self.target_deviation, 1) or 1.0)
        return CostSettings(penalty="ridge", strength=self.strength) if self.strength else CostSettings()


def searched_rows(design: Design, is_series: bool) -> Indices:
    """A sample of the used rows: in order of time for a series, and else with one of each set of copies."""
    chosen = design.rows.sample(SAMPLED_ROWS)
    if is_series:
        return timeline_of(design).order[chosen]
    groups = originals(design)
    return chosen if groups is None else chosen[np.sort(np.unique(groups[chosen], return_index=True)[1])]


def plan_for(design: Design, is_series: bool, tick: Callable[[], None]) -> Plan:
    """`design` has every usable feature as one straight term. `tick` is called twice, between stages."""
    rows = design.rows.subset(searched_rows(design, is_series))
    stock = Stock(rows, frozenset(), timeline_of(design).place if is_series else None, {})
    plain, y = stock.pool(list(stock.plain())), rows.columns[-1].floats(rows.all_positions)
    seasons, plans = _seasons(design) if is_series else [], []
    for logged in (False, True):
        if not logged or (rows.columns[-1].is_positive and y.max() > LOGGABLE * y.min()):
            heights = np.log(y) if logged else y
            cuts = sorted({max(2, round(share * len(y))) for share in ORIGINS})
            judge = forecasting(heights, cuts) if is_series else leaving_one_out
            plans.append(_plan(stock, plain, heights, logged, judge, seasons))
        tick()
    if (
        spans_magnitudes(y)
        and plans[-1].target_logged
        and plans[-1].steps
        and plans[0].error > _HOPELESS * y.std()
    ):
        return replace(plans[-1], by_factor=True)
    best = min(plans, key=lambda plan: (plan.target_logged and not plan.steps, plan.error))
    return replace(best, as_logged=plans[-1]) if plans[-1].target_logged else best


def _plan(
    stock: Stock, plain: Pool, y: Floats, target_logged: bool, judge: Judge, seasons: list[tuple[float, int]]
) -> Plan:
    first = Selection(plain, y, judge)
    first.grow()
    first.prune()
    stock = _rescaled(stock, first)
    ranked = _by_promise(plain, first)
    candidates = [*stock.plain(), *stock.curves(ranked[:_CURVED], seasons), *stock.pairs(ranked[:_PAIRED])]
    selection = Selection(stock.pool([*candidates, *stock.triples(ranked[:_TRIPLED], candidates)]), y, judge)
    for _ in range(2):
        selection.grow()
        selection.prune()

    def error(misses: Floats, price: float) -> float:
        if target_logged:
            actual = y[len(y) - len(misses) :]
            misses = np.exp(actual) - np.exp(np.minimum(actual - misses, y.max() + 10))
        return float(np.sqrt(np.mean(misses**2))) * math.exp(price / len(y) / 2)

    names = tuple(column.name for column in stock.rows.columns)
    logged = frozenset(i for i, source in enumerate(stock.inputs) if source.logged)
    nothing = Plan(names, logged, dict(stock.limits), target_logged, float(y.std()))
    guessing, plans = judge(selection.fit_of([])), []
    everything = [one for one in selection.pool.columns if one.family == "feature"]
    best_of_many = max(
        2 * math.log(len(selection.pool.columns) or 1), min(selection.total_luck, 6 * _SOMETHING)
    )
    offers = [
        (selection.chosen, best_of_many, _OPTIMISM * selection.total_luck),
        (everything, math.sqrt(2 * len(everything)), 2),
    ]
    for steps, luck, price in offers:
        strength, misses = 0.0, judge(selection.fit_of(steps))
        if steps and stock.time is None:
            strength, misses = best_ridge(selection.pool.matrix[:, selection.pool.of(steps)], y)
        if gain(guessing, misses, selection.floor) > luck + _SOMETHING:
            plans.append(replace(nothing, steps=tuple(steps), strength=strength, error=error(misses, price)))
    if not plans:
        return replace(nothing, error=error(guessing, 0))
    # Among perfect fits, which differ by rounding error alone, the shorter comes first.
    best = min(plans, key=lambda plan: max(plan.error, 1e-7 * error(guessing, 0)))
    return replace(best, steps=selection.in_order(best.steps))


def _skew(values: Floats) -> float:
    return float(np.mean(((values - values.mean()) / values.std()) ** 3))


def _rescaled(stock: Stock, first: Selection) -> Stock:
    """With skewed features as logarithms, unless the `first` selection took them only as they are."""
    scales, features = (
        {one.places[0] for one in first.chosen if one.family == family} for family in ("scale", "feature")
    )
    logged = frozenset(
        i
        for i, values in enumerate(stock.values)
        if stock.is_loggable(i)
        and i not in features - scales
        and _skew(values) > max(_SKEWED, abs(_skew(np.log(values))))
    )
    numbers = (i for i, source in enumerate(stock.inputs) if source.kind == "number" and i != stock.time)
    limits = {i: found for i in numbers if (found := _limits(stock.values[i], i in logged))}
    return Stock(stock.rows, logged, stock.time, limits) if logged or limits else stock


def _limits(raw: Floats, logged: bool) -> tuple[float, float] | None:
    """For a feature with a long tail, a value far along which a curve or a product would blow up."""
    values = np.log(raw) if logged else raw
    low, first, third, high = np.quantile(values, [0.005, 0.25, 0.75, 0.995])
    reach = 1.5 * (third - first)
    if (
        first - reach <= values.min() <= values.max() <= third + reach
        or low == high
        or len(np.unique(values)) < 10
    ):
        return None
    low, high = low - (high - low) / 10, high + (high - low) / 10
    if logged:
        return rounded(math.exp(low), 4), rounded(math.exp(high), 4)
    low = max(low, values.min()) if values.min() >= 0 else low
    span = high - low
    lowest = rounded(low, 6) if low == values.min() else round_within(float(low), span)
    return lowest, round_within(float(high), span)


def _seasons(design: Design) -> list[tuple[float, int]]:
    """Periods in the units that a term takes, each with the pairs of waves that the spacing allows."""
    timeline = timeline_of(design)
    assert timeline.place is not None
    clock = design.terms.inputs[timeline.place].clock
    return [
        (round(length * (clock.seconds / DAY if clock else 1), 6), pairs)
        for length in timeline.seasons
        for pairs in (1, 2, 3, 4, 6)
        if pairs <= length / timeline.step / 2 + 0.1
    ]


def _by_promise(plain: Pool, first: Selection) -> list[int]:
    """The features, from the one most likely to bend or to interact."""
    chosen = list(dict.fromkeys(one.places[0] for one in first.chosen))
    sizes = np.abs(first.fit.residuals) - np.abs(first.fit.residuals).mean()
    clues = np.column_stack([first.y - first.y.mean(), first.fit.residuals, sizes])
    clues /= np.linalg.norm(clues, axis=0).clip(1e-300)

    def promise(one: Candidate) -> float:
        # A feature that acts only through a bend or a product shows in its square.
        own = plain.matrix[:, plain.columns[one]]
        squares = own**2 - (own**2).mean(axis=0)
        squares /= np.linalg.norm(squares, axis=0).clip(1e-9)
        return float(max(np.abs(clues.T @ own).max(), np.abs(clues.T @ squares).max()))

    rest = sorted(
        (one for one in plain.columns if one.family == "feature" and one.places[0] not in chosen),
        key=promise,
        reverse=True,
    )
    return chosen + [one.places[0] for one in rest]
