"""How much each feature matters, and whether its effect stands out from chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from linreg.arrays import Floats
from linreg.cost.basis import basis_of
from linreg.cost.problem import Problem
from linreg.design.design import Design
from linreg.statistics import inference
from linreg.statistics.copies import distinct_count
from linreg.statistics.covariance import covariance_of, residual_freedom
from linreg.statistics.validation import FEWEST_ROWS, Fold, Holdout, folds_of

CHANCE = 0.05
_RELATED = 0.7
# Enough to let a term's exact twin step in for it, and too little to matter otherwise.
_NUDGE = 1e-16


@dataclass(frozen=True)
class Standing:
    """One feature's. `importance` is the root of the rise in unseen squared error without it, in deviations
    of the target. `stand_ins` are the places of the features that could do most of its work."""

    importance: float
    clear: bool
    stand_ins: tuple[int, ...]
    clear_together: bool
    certainty: float


def rises(problem: Problem, folds: Sequence[Fold], groups: Sequence[Sequence[int]]) -> Floats:
    """For each fold and group of features, the rise in unseen squared error on refitting without it.

    This is exact with no penalty and for ridge. A lasso is treated as the ridge that it resembles.
    """
    found, spread = [], problem.design.target_deviation or 1.0
    for fold in folds:
        training = fold.training
        fit = Problem(training, problem.settings).best_working
        ridge = problem.strength * (1 - problem.l1_share + problem.l1_share / spread) + _NUDGE
        root = basis_of(training, problem.scaling if problem.penalised else "standard", True).with_ridge(
            ridge
        )[0]
        dropped = (sorted({j for i in group for j in training.terms.columns_of(i)}) for group in groups)
        refits = [fit - root @ np.linalg.lstsq(root[columns], fit[columns])[0] for columns in dropped]
        errors = training.squared_error(np.array([fit, *refits]), fold.unseen)
        found.append(errors[1:] - errors[0])
    return np.array(found) / sum(len(fold.chosen) for fold in folds) / spread**2


def related(design: Design) -> list[tuple[int, ...]]:
    """For each feature, itself and then those that go closely with it, the closest first."""
    places, columns = [*design.terms.straight_columns], [*design.terms.straight_columns.values()]
    centred = design.factor[1:, columns]
    centred = centred / np.linalg.norm(centred, axis=0).clip(1e-12)
    closeness = np.zeros((len(design.terms.inputs),) * 2)
    closeness[np.ix_(places, places)] = np.abs(centred.T @ centred)
    np.fill_diagonal(closeness, 2)
    return [tuple(np.argsort(-row, kind="stable")[: (row >= _RELATED).sum()].tolist()) for row in closeness]


def p_value(design: Design, test: inference.FTest | None) -> float:
    """Copies of a row add no evidence."""
    if test is None:
        return 1.0
    free = distinct_count(design) - len(design.independence.kept)
    statistic = test.statistic * free / residual_freedom(design)
    return (
        float(special.fdtrc(test.model_freedom, min(test.residual_freedom, free), statistic))
        if free > 0
        else 1.0
    )


def standings(problem: Problem, holdout: Holdout) -> list[Standing]:
    design, groups = problem.design, related(problem.design)
    count, covariance = len(groups), covariance_of(design, "auto", holdout.split)
    itself = [Fold(design, design.factor, np.arange(design.count))] if design.count < FEWEST_ROWS else None
    several = [*dict.fromkeys(group for group in groups if len(group) > 1)]
    by_fold = rises(
        problem, itself or folds_of(design, problem.settings, holdout), [(i,) for i in range(count)] + several
    )
    own, together = np.split(by_fold.sum(axis=0).clip(0), [count])

    def test(group: Sequence[int]) -> inference.FTest | None:
        return inference.test_of_columns(
            design, covariance, [j for i in group for j in design.terms.columns_of(i)]
        )

    tests = [test([i]) for i in range(count)]
    # Among many features one will pass by luck, unless the model as a whole is known to hold something.
    bar = CHANCE if p_value(design, inference.test_of_all(design, covariance)) < CHANCE else CHANCE / count
    clear = np.array([p_value(design, one) < bar for one in tests])
    if problem.penalised and 2 * design.terms.width > design.count >= 20:
        # Too few rows for a test without the penalty: the feature must earn its place in every fold.
        clear |= (by_fold[:, :count] > 0).all(axis=0) & (own > 10 / design.count)

    found = []
    for i, (group, one) in enumerate(zip(groups, tests, strict=True)):
        members = list(group)
        shared = max(together[several.index(group)] - own[members].sum(), 0) if len(group) > 1 else 0.0
        # What they can only do together goes to those whose own effect is clear, or else to all.
        heirs = [k for k in members if clear[k]] or members
        stand_ins = group[1:] if shared > own[members].sum() else ()
        jointly = bool(stand_ins) and not clear[i] and p_value(design, test(group)) < bar
        importance = np.sqrt(own[i] + shared / len(heirs) * (i in heirs))
        found.append(
            Standing(
                float(importance), bool(clear[i]), stand_ins, jointly, one.statistic**0.5 if one else 0.0
            )
        )
    return found
