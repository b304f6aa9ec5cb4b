"""Adding the most useful candidate while it earns its place, then dropping those that no longer do."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.searching.candidates import Candidate, Pool
from linreg.searching.judging import NEW, Fit, Judge, gain, sureness
from linreg.stopping import checkpoint

_FAILURES_IN_A_ROW = 6
_MOST_TERMS = 120
# Standard errors by which the misses must fall for a bend or a product, so that no one row decides it.
_SURE = 1.3
# Among many rows, a term must also take this share off the squared error to be worth reading.
_WORTH_READING = 0.001


class Selection:
    """Candidates are ranked by the fall in squared error, and taken if the `judge`'s unseen misses agree."""

    def __init__(self, pool: Pool, y: Floats, judge: Judge) -> None:
        self.pool, self.y, self.judge = pool, y, judge
        self.sizes = Counter(one.family for one in pool.columns)
        self.floor = 1e-16 * float(np.square(y - y.mean()).sum()) + 1e-300
        self.term_price = max(2, _WORTH_READING * len(y))
        self.chosen: list[Candidate] = []
        self.fit = self.fit_of([])

    def fit_of(self, chosen: Sequence[Candidate]) -> Fit:
        return Fit.of_nothing(self.y).with_columns(self.pool.matrix[:, self.pool.of(chosen)])

    def luck(self, family: str, taken: int) -> float:
        """What the best of a family's many candidates gains by chance; less, once several proved real."""
        return 2 * math.log(max(self.sizes[family] / (taken + 1), 1)) + 2 * (family != "feature")

    @property
    def total_luck(self) -> float:
        taken = Counter(one.family for one in self.chosen)
        return sum(self.luck(family, k) for family, count in taken.items() for k in range(count))

    def grow(self) -> None:
        candidates = list(self.pool.columns)
        ranking = _Ranking(self.pool.matrix, [self.pool.of([*one.parents, one]) for one in candidates])
        ranking.absorb(self.fit.directions)
        misses, refused = self.judge(self.fit), set[Candidate]()
        while True:
            checkpoint()
            for best, price in islice(self._offers(candidates, ranking, refused), _FAILURES_IN_A_ROW):
                adding = [one for one in (*best.parents, best) if one not in self.chosen]
                fit = self.fit.with_columns(self.pool.matrix[:, self.pool.of(adding)])
                after, new = self.judge(fit), fit.directions[len(self.fit.directions) :]
                sure = best.family == "feature" or sureness(misses, after) > _SURE
                # Unseen misses already pay about 2 a term.
                if sure and gain(misses, after, self.floor) * len(self.y) / len(after) > price - 2 * len(new):
                    ranking.absorb(new)
                    self.chosen, self.fit, misses = self.chosen + adding, fit, after
                    break
                refused.add(best)
            else:
                return

    def _offers(
        self, candidates: list[Candidate], ranking: "_Ranking", refused: set[Candidate]
    ) -> Iterator[tuple[Candidate, float]]:
        """Those whose fall in the seen rows' error is worth their price, the best first."""
        falls, terms = ranking.falls(self.fit.residuals)
        taken = Counter(one.family for one in self.chosen)
        luck = {family: self.luck(family, taken[family]) for family in self.sizes}
        prices = np.array([luck[one.family] for one in candidates]) + terms * self.term_price
        shares = falls / (self.fit.residuals @ self.fit.residuals + self.floor)
        merits = -len(self.y) * np.log((1 - shares).clip(1e-12)) - prices
        room = min(_MOST_TERMS, max(len(self.y) / 3, 1)) - len(self.fit.directions)
        # A square beside a spline would only fight it, and fly off beyond the data.
        squares = {one.places * 2 for one in self.chosen if one.is_spline}
        for i in np.argsort(-merits, kind="stable")[: (merits > 0).sum()]:
            one = candidates[i]
            if (
                0 < terms[i] <= room
                and one not in refused
                and not any(p.places in squares for p in (one, *one.products))
            ):
                yield one, prices[i]

    def prune(self) -> None:
        self._keep_finest()
        centred = self.y - self.y.mean()
        while self.chosen:
            matrix = self.pool.matrix[:, self.pool.of(self.chosen)]
            inverse = np.linalg.inv(matrix.T @ matrix + NEW / 100 * np.eye(matrix.shape[1]))
            weights = inverse @ (centred @ matrix)
            squares = float(np.square(centred - matrix @ weights).sum()) + self.floor
            needed = {parent for one in self.chosen for parent in one.parents}
            taken, merits, end = Counter(one.family for one in self.chosen), {}, 0
            for one in self.chosen:
                start, end = end, end + len(self.pool.columns[one])
                if one not in needed:
                    own = weights[start:end]
                    rise = max(own @ np.linalg.solve(inverse[start:end, start:end], own), 0)
                    price = self.luck(one.family, taken[one.family] - 1) + len(own) * self.term_price
                    merits[one] = len(self.y) * math.log1p(rise / squares) - price
            weakest = min(merits, key=merits.__getitem__)
            if merits[weakest] > 0:
                break
            self.chosen.remove(weakest)
        self.fit = self.fit_of(self.chosen)

    def _keep_finest(self) -> None:
        """Of several curves in one feature, or of several sets of waves of one period, the finest stays."""

        def subject(one: Candidate) -> object:
            if one.family == "season" and one.chosen:
                return one.chosen[:-1]
            return one.places[0] if one.family == "curve" else one

        finest = {
            subject(one): one for one in sorted(self.chosen, key=lambda one: len(self.pool.columns[one]))
        }
        staying = {*finest.values(), *(product for one in self.chosen for product in one.products)}
        self.chosen = [one for one in self.chosen if one in staying]

    def in_order(self, steps: Sequence[Candidate]) -> tuple[Candidate, ...]:
        """Each time the step that helps most, among those whose features are in."""
        columns = self.pool.of(steps)
        ends = np.cumsum([len(self.pool.columns[one]) for one in steps])
        matrix, groups = self.pool.matrix[:, columns], np.split(np.arange(len(columns)), ends[:-1])
        ranking, fit, order = _Ranking(matrix, groups), Fit.of_nothing(self.y), list[Candidate]()
        waiting = {i: set(one.parents) for i, one in enumerate(steps)}
        while waiting:
            falls = ranking.falls(fit.residuals)[0]
            ready = (i for i, parents in waiting.items() if not parents)
            best, before = max(ready, key=falls.__getitem__), len(fit.directions)
            fit = fit.with_columns(matrix[:, groups[best]])
            ranking.absorb(fit.directions[before:])
            order.append(steps[best])
            taken = {steps[best]}
            waiting = {i: parents - taken for i, parents in waiting.items() if i != best}
        return tuple(order)


class _Ranking:
    """How much each group of columns would lower the squared error, given the directions absorbed so far."""

    def __init__(self, matrix: Floats, groups: Sequence[Indices]) -> None:
        by_size = defaultdict(list)
        for place, group in enumerate(groups):
            by_size[len(group)].append(place)
        self.matrix, self.count = matrix, len(groups)
        self.batches = [
            (places, np.array([groups[place] for place in places])) for places in by_size.values()
        ]
        self.gram = matrix.T @ matrix

    def absorb(self, directions: Floats) -> None:
        shadows = directions @ self.matrix
        self.gram -= shadows.T @ shadows

    def falls(self, residuals: Floats) -> tuple[Floats, Floats]:
        """And how many new terms each group holds."""
        pulls, falls, terms = residuals @ self.matrix, np.zeros(self.count), np.zeros(self.count)
        for places, columns in self.batches:
            sizes, vectors = np.linalg.eigh(self.gram[columns[:, :, None], columns[:, None]])
            parts = np.square(pulls[columns][:, None] @ vectors)[:, 0]
            falls[places] = np.divide(parts, sizes, out=np.zeros(sizes.shape), where=sizes > NEW).sum(axis=1)
            terms[places] = (sizes > NEW).sum(axis=1)
        return falls, terms
