"""Each caption, preset, label and winner is checked against the run's own numbers."""

import random
import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg.cost.settings import CostSettings
from linreg.descent.race import tuned_solvers
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.examples import EXAMPLES
from linreg.figures import lab_shows
from linreg.figures.descent_show import Stage, View
from linreg.statistics.replay import unseen_errors
from linreg.statistics.tuning import default_strength
from tests.figures.unpacking import part
from tests.support import AWKWARD, L1_SHARES, fit_all, fit_xy, random_frame

STEPPING = [name for name, solver in SOLVERS.items() if solver.rule]
# A lasso that holds a run in a cycle above the limit, and noisy runs that all hover about the finish.
CLOSE_CALLS = [("machine", "batch", 3, "standard", "lasso"), ("curve", "stochastic", 3)]


@cache
def design_for(example, degree):
    recipe = vars(EXAMPLES[example].recipe) | {"degree": degree}
    return linreg.fit(linreg.load_example(example).frame, **recipe).design


def stage_for(example, solver="batch", degree=1, scaling="standard", penalty="none", zeros=False, **settings):
    design = design_for(example, degree)
    strength = default_strength(design, CostSettings(scaling, penalty, 1.0))
    cost = CostSettings(scaling, penalty, strength)
    return Stage(design, cost, SolverSettings(solver, **settings), View(zeros=zeros))


def cases(count):
    chance = random.Random(0)
    for i in range(count):
        rest = [1, 2, 3, 6], ["standard", "range", "none"], [*L1_SHARES, "none", "none"], [False, False, True]
        yield (list(EXAMPLES)[i % 5], STEPPING[i % len(STEPPING)], *map(chance.choice, rest))


def distances(stage, run):
    """Of each step's predictions from the best fit's, row by row, in standard deviations of the target."""
    design, problem = stage.problem.design, stage.problem
    rows = design.expansion.matrix(design.rows, design.rows.positions(np.arange(design.count)))
    apart = (run.weights @ problem.basis.to_working.T - problem.best_working) @ rows[:, :-1].T
    return np.sqrt(np.square(apart).mean(axis=1)) / rows[:, -1].std()


@pytest.mark.parametrize("case", [*cases(60), *CLOSE_CALLS], ids=str)
def test_every_word_on_the_dial_is_true(case):
    stage = stage_for(*case)
    dial, show = stage.dial, stage.show(None, tested="none")
    for run, track in zip(dial.runs, show["tracks"], strict=True):
        verdict, label = track["verdict"], track["zone"]
        if verdict.startswith("Arrived"):
            assert f" {run.length:,} step" in verdict
            assert distances(stage, run)[-1] <= 0.010001
        elif verdict.startswith("Diverged"):
            assert run.gaps[-1] > run.gaps.min()
            assert stage.settings.solver != "adam"
        else:
            assert run.length == dial.settings.steps
            assert ("higher than at the start" in verdict) == (run.costs[-1] > run.costs[0])
        assert (label == "diverging") == verdict.startswith("Diverged")
        assert label != "good" or verdict.startswith("Arrived")
        if label in ("slow", "overshooting") and dial.rates:
            assert (run.learning_rate < dial.best.learning_rate) == (label == "slow")
            assert run.length > dial.best.length or run.gaps[-1] >= dial.best.gaps[-1]
        said = [show["motions"][int(motion)] for motion in part(track, "motion")[:, 0]]
        falls = np.diff(run.gaps[:31]) < 0
        for words, fell in zip(said, falls, strict=False):
            assert not re.search("lower|removes", words) or fell
            assert "raises" not in words or not fell
    if not dial.rates:
        return
    presets = {preset["label"]: preset["rate"] for preset in show["dial"]["presets"] if preset["rate"]}
    assert list(presets.values()) == sorted(set(presets.values()))
    right = dial.run_at(presets.pop("Just right"))
    assert right is dial.runs[show["shown"][0]]
    assert dial.zone(right) in ("good", "nearest")
    for label, rate in presets.items():
        run = dial.run_at(rate)
        assert (run.outcome == "diverged") == (label == "Diverges")
        assert run.length > right.length or run.gaps[-1] > right.gaps[-1]
    quickest = min((run.length for run in dial.runs if run.outcome == "converged"), default=None)
    caption = lab_shows.sweep(stage, None).show["caption"]
    assert (f"soonest, in {quickest:,} step" if quickest else "No rate") in caption


@pytest.mark.parametrize("case", [*cases(5)], ids=str)
def test_a_race_names_every_winner(case):
    stage = stage_for(case[0], "batch", *case[2:], steps=600)
    rates = [rate for rate in stage.dial.presets.values() if rate]
    for lesson in (
        lab_shows.race_solvers(stage),
        lab_shows.race_rates(stage, rates),
        lab_shows.why_scale(stage),
    ):
        tracks, said = lesson.show["tracks"], lesson.show["standings"]
        steps = {t["label"]: part(t, "step")[-1, 0] for t in tracks if t["outcome"] == "converged"}
        first = [label for label in steps if steps[label] == min(steps.values())]
        assert all(label in said["after"] for label in first)
        assert ["No run", " wins ", " tie "][min(len(first), 2)] in said["after"]
        assert not first or said["step"] == steps[first[0]]


def test_equal_rates_either_side_of_the_quickest_tie():
    after = lab_shows.race_rates(stage_for("life"), [0.2, 1.8]).show["standings"]["after"]
    assert after.startswith("Rate 0.2 and Rate 1.8 tie")


def test_momentum_adds_nothing_in_a_round_bowl_and_wins_in_the_ravine_on_offer():
    bowl = stage_for("life")
    ravine = stage_for("life", **lab_shows.way_to_a_ravine(bowl.problem))
    for stage, reason in (bowl, "nothing to add"), (ravine, "gathers speed"):
        steps = {one.label: one.run.length for one in tuned_solvers(stage.problem, stage.settings)}
        assert (
            steps["Momentum"] == steps["Batch"] if stage is bowl else steps["Momentum"] < steps["Batch"] / 5
        )
        assert reason in lab_shows.race_solvers(stage).show["caption"]
    assert lab_shows.way_to_a_ravine(ravine.problem) is None


@pytest.mark.parametrize("example", ["life", "curve"])
@pytest.mark.parametrize("degree", [1, 3])
def test_plain_descent_has_all_four_presets(example, degree):
    assert all(stage_for(example, degree=degree).dial.presets.values())


def test_a_run_that_comes_back_has_not_diverged():
    frame = linreg.load_example("penguins").frame
    model = linreg.fit(frame, "body mass (g)", ["flipper length (mm)"], degree=2, scaling="none")
    wild = model.refit(solver="adam", learning_rate=1400, steps=4000).run
    assert wild.gaps.max() > 1e8 * wild.gaps[0] > 1e8 * wild.gaps[-1]
    assert wild.outcome != "diverged"
    assert model.refit(solver="adam", learning_rate=1400, steps=10).run.outcome == "unfinished"


def test_a_batch_of_every_row_is_as_precise_as_batch_descent():
    model = fit_all(random_frame(30), solver="mini_batch")
    assert_allclose(model.coefficients, model.refit(solver="exact").coefficients, rtol=1e-6)


def test_an_overfit_gets_no_plain_tick():
    overfit, sound = (stage_for("curve", "exact", degree).show(None) for degree in (12, 3))
    assert "overfits: it misses unseen rows by 382" in overfit["doubt"]
    assert not sound["doubt"]


@pytest.mark.parametrize("scaling", ["standard", "none"])
@pytest.mark.parametrize("name", [*EXAMPLES, "tiny", "huge", "three rows", "perfect", "labels"])
def test_the_start_is_plainly_wrong_yet_inside_the_data(name, scaling):
    design = design_for(name, 3) if name in EXAMPLES else fit_xy(*AWKWARD[name]).design
    stage = Stage(design, CostSettings(scaling), SolverSettings("batch", steps=1), View())
    rows = design.expansion.matrix(design.rows, design.rows.positions(np.arange(design.count)))
    heights = rows[:, :-1] @ stage.problem.basis.to_working @ stage.start
    assert design.target.low <= heights.min() < heights.max() <= design.target.high
    assert distances(stage, stage.dial.runs[0])[0] > 0.5


def test_the_unseen_error_is_that_of_the_same_run_on_each_fold():
    frame = random_frame(60, 2)
    stage = Stage(fit_all(frame).design, CostSettings(), SolverSettings("batch"), View())
    run = stage.dial.run_at(0.11)
    [ours] = unseen_errors(stage.problem, stage.dial.settings, [run], stage.validation)
    for i in (0, 1, 7, -1):
        misses = []
        for fold in stage.validation.folds:
            unseen, training = frame.iloc[fold.chosen], frame.drop(index=fold.chosen)
            steps = int(run.steps[i])
            rate = 0.11 * fit_all(training).rate_limit / stage.dial.limit
            model = fit_all(training, solver="batch", learning_rate=rate, steps=steps, start=stage.start)
            misses.append(unseen["y"] - model.predict(unseen))
        assert ours[i] == pytest.approx(np.square(pd.concat(misses)).mean())
