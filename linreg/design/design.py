"""The one pass over the rows, and the least-squares answer that follows from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from linreg.arrays import Floats, Indices
from linreg.design import filters
from linreg.design.factor import (
    BLOCK_ROWS,
    Independence,
    factor_blocks,
    independent_columns,
    solve_upper,
    triangular,
)
from linreg.design.inputs import Number, describe_feature, describe_number
from linreg.design.recipe import Recipe
from linreg.design.rows import Block, Narrowing, Rows, take_columns
from linreg.design.terms import Terms
from linreg.errors import InputError
from linreg.lazy import lazy
from linreg.stopping import checkpoint
from linreg.wording import counted, listed

Progress = Callable[[float], None]
NOTHING_TO_FIT = "Every feature is zero throughout and there is no intercept. Choose another feature."


@dataclass(frozen=True, eq=False)
class Expansion:
    """Turns rows into [1 | terms | target - offset]. The target is the last of `rows.columns`."""

    terms: Terms
    target: Number

    @property
    def offset(self) -> float:
        return self.target.mean if self.terms.intercept else 0.0

    def values(self, rows: Rows, block: Block) -> list[Floats]:
        """The encoded values of each input, then the target's."""
        sources = (*self.terms.inputs, self.target)
        return [source.read(column, block) for source, column in zip(sources, rows.columns, strict=True)]

    def matrix(self, rows: Rows, block: Block, buffer: Floats | None = None) -> Floats:
        values = self.values(rows, block)
        if buffer is None or len(buffer) != len(values[-1]):
            buffer = np.empty((len(values[-1]), self.terms.width + 1), order="F")
        self.terms.expand(values, buffer[:, :-1])
        np.subtract(values[-1], self.offset, out=buffer[:, -1])
        return buffer

    def blocks(self, rows: Rows) -> Iterator[Floats]:
        """Each block is valid until the next one is asked for."""
        buffer = None
        for block in rows.blocks(BLOCK_ROWS):
            checkpoint()
            buffer = self.matrix(rows, block, buffer)
            yield buffer

    def factor(self, rows: Rows) -> Floats:
        return factor_blocks(lambda: self.blocks(rows), self.terms.width + 1)


@dataclass(frozen=True, eq=False)
class Design:
    """All that a solver needs to know of the rows.

    `factor` is R of [1 | terms | target - offset], and `ranges` each column's maximum less its
    minimum. A training fold or a resample has the same terms, with its own rows and factor.
    """

    recipe: Recipe
    expansion: Expansion
    rows: Rows
    factor: Floats
    ranges: Floats

    @property
    def terms(self) -> Terms:
        return self.expansion.terms

    @property
    def target(self) -> Number:
        return self.expansion.target

    @lazy
    def count(self) -> int:
        return round(float(self.factor[0, 0]) ** 2)

    @lazy
    def means(self) -> Floats:
        """The mean of each column of the factor."""
        return self.factor[0] / self.factor[0, 0]

    @lazy
    def target_deviation(self) -> float:
        return 0.0 if self.target.constant else float(np.linalg.norm(self.factor[1:, -1])) / self.count**0.5

    @lazy
    def independence(self) -> Independence:
        """Which working columns an unpenalised fit can use."""
        if self.terms.intercept:
            return independent_columns(self.factor[:-1, :-1], self.terms.noise)
        found = independent_columns(triangular(self.factor[:, 1:-1]), self.terms.noise[1:])
        return Independence(found.kept + 1, {j + 1: mix for j, mix in found.combinations.items()})

    @lazy
    def reduced(self) -> Floats:
        """The factor of the independent columns and the target."""
        kept = self.independence.kept
        return self.factor if len(kept) == self.terms.width else triangular(self.factor[:, [*kept, -1]])

    @lazy
    def has_constant(self) -> bool:
        """Whether the terms can make a constant: by an intercept, or by all the levels of a category."""
        if self.terms.intercept:
            return True
        return abs(triangular(self.factor[:, [*self.independence.kept, 0]])[-1, -1]) < 1e-10 * self.count**0.5

    @lazy
    def least_squares(self) -> Floats:
        """The working coefficients with no penalty."""
        coefficients = np.zeros(self.terms.width)
        coefficients[self.independence.kept] = solve_upper(self.reduced[:-1, :-1], self.reduced[:-1, -1])
        coefficients[0] += self.expansion.offset
        return coefficients

    def residual_weights(self, coefficients: Floats) -> Floats:
        """What turns a row of the expansion, or of a factor, into its residual.

        Takes one model or a stack.
        """
        weights = np.concatenate([-coefficients, np.ones((*coefficients.shape[:-1], 1))], axis=-1)
        weights[..., 0] += self.expansion.offset
        return weights

    def squared_error(self, coefficients: Floats, factor: Floats | None = None) -> Floats:
        """The sum of squared residuals on the rows behind `factor`, by default this design's."""
        residuals = self.residual_weights(coefficients) @ (self.factor if factor is None else factor).T
        return np.square(residuals).sum(axis=-1)

    def residuals(self, coefficients: Floats, rows: Rows) -> Floats:
        weights = self.residual_weights(coefficients)
        return np.concatenate([block @ weights for block in self.expansion.blocks(rows)])

    def heights(self) -> Floats:
        """The target of each used row, on the model's scale."""
        return self.target.read(
            self.rows.columns[-1], slice(None) if self.rows.index is None else self.rows.index
        )

    def part(self, chosen: Indices, factor: Floats) -> "Design":
        """The same terms on the `chosen` of these rows, whose factor is known."""
        return replace(self, rows=self.rows.subset(chosen), factor=factor)

    def lowered(self, degree: int) -> tuple["Design", Indices]:
        """This design at a lower degree, and which columns of the factor remain."""
        if degree == self.recipe.degree:
            return self, np.arange(len(self.factor))
        recipe = replace(self.recipe, degree=degree)
        # A fold may share its terms with all the rows, so what was learned from rows is not listed again.
        still = recipe.listed(self.terms.inputs, self.rows).columns
        kept = [j for term, j in self.terms.columns.items() if term.placed or term in still]
        terms = replace(self.terms, terms=tuple(self.terms.terms[j - 1] for j in kept[1:]))
        columns = np.array([*kept, self.terms.width])
        factor = triangular(self.factor[:, columns])
        return Design(recipe, Expansion(terms, self.target), self.rows, factor, self.ranges[kept]), columns


def prepare(frame: pd.DataFrame, recipe: Recipe, progress: Progress | None = None) -> Design:
    """Read the rows of `frame` that the recipe keeps and that are complete in its columns."""
    columns = take_columns(frame, [*recipe.features, recipe.target])
    if columns[-1].labels is not None or columns[-1].is_date:
        kind = "dates" if columns[-1].is_date else "text"
        raise InputError(f"The target {recipe.target} holds {kind}. Choose a column of numbers to predict.")
    rows = Rows.complete(columns, _narrowing(frame, recipe))
    if len(rows) < 2:
        gappy = [column.name for column in columns if column.gaps is not None]
        remedy = f"Fill the gaps in {listed(gappy)}, or choose other columns." if gappy else "Add more rows."
        remedy = "Keep more of the rows." if rows.narrowing else remedy
        raise InputError(f"A fit needs 2 complete rows or more, and there {_are(len(rows))}. {remedy}")
    design = design_of(rows, recipe, progress)
    if not (recipe.intercept or design.factor[:, 1:-1].any()):
        raise InputError(NOTHING_TO_FIT)
    return design


def _narrowing(frame: pd.DataFrame, recipe: Recipe) -> Narrowing | None:
    if not (recipe.keep or recipe.leave_out):
        return None
    pairs = list(zip(take_columns(frame, [name for name, *_ in recipe.keep]), recipe.keep, strict=True))
    wanted = np.ones(len(frame), bool)
    for column, kept in pairs:
        wanted &= filters.passing(column, kept[1:])
    left_out = [position for position in set(recipe.leave_out) if position < len(frame) and wanted[position]]
    wanted[left_out] = False
    return Narrowing(wanted, [filters.described(column, kept[1:]) for column, kept in pairs], len(left_out))


def _are(count: int) -> str:
    return f"is only {counted(count, 'row')}" if count else "are none"


def _check_defined(expansion: Expansion, rows: Rows) -> None:
    for block in rows.blocks(8 * BLOCK_ROWS):
        for undefined, reason in expansion.terms.undefined(expansion.values(rows, block)):
            if undefined.any():
                raise InputError(f"In some rows {reason}. Remove that term, or those rows.")


def terms_of(rows: Rows, recipe: Recipe) -> Terms:
    limits = {name: (min(ends), max(ends)) for kind, name, *ends in recipe.terms if kind == "within"}
    inputs = [describe_feature(c, rows, c.name in recipe.log, limits.get(c.name)) for c in rows.columns[:-1]]
    return recipe.listed(inputs, rows)


def design_of(rows: Rows, recipe: Recipe, progress: Progress | None = None) -> Design:
    terms = terms_of(rows, recipe)
    expansion = Expansion(terms, describe_number(rows.columns[-1], rows, recipe.target in recipe.log))
    if recipe.terms:
        _check_defined(expansion, rows)
    spans = [
        (source.high - source.low) / scale
        for source, scale in zip(terms.inputs, terms.scales.tolist(), strict=True)
    ]
    extents = [1.0, *(term.extent(spans) for term in terms.terms), None]
    # From the first curved term on, only the pass can find the extremes.
    tail = slice(extents.index(None), terms.width)
    lows, highs = np.full(terms.width - tail.start, np.inf), np.full(terms.width - tail.start, -np.inf)

    def blocks() -> Iterator[Floats]:
        for count, block in enumerate(expansion.blocks(rows)):
            if len(lows):
                np.minimum(lows, block[:, tail].min(axis=0), out=lows)
                np.maximum(highs, block[:, tail].max(axis=0), out=highs)
            if progress:
                progress(count * BLOCK_ROWS / len(rows))
            yield block

    factor = factor_blocks(blocks, terms.width + 1)
    return Design(recipe, expansion, rows, factor, np.array([*extents[: tail.start], *(highs - lows)]))
