import numpy as np
import pytest

from linreg.cost.problem import Problem
from linreg.cost.settings import CostSettings
from linreg.descent.dial import Dial
from linreg.descent.settings import SolverSettings
from linreg.descent.solvers import SOLVERS
from linreg.descent.watching import frame_steps, watchable, wrong_start
from linreg.explain.runs import remedy
from tests.support import fit_all, random_frame


def dial_of(design, chosen):
    problem = Problem(design, CostSettings.among(chosen))
    return Dial(problem, watchable(problem, SolverSettings.among(chosen | {"start": wrong_start(problem)})))


def dial_for(frame=None, degree=1, **settings):
    model = fit_all(random_frame() if frame is None else frame, degree=degree)
    return dial_of(model.design, vars(model.settings) | vars(model.descent) | settings)


def test_early_steps_come_one_by_one_and_the_tail_is_compressed():
    steps = frame_steps(100_000)
    assert steps[:31].tolist() == list(range(31))
    assert (steps[-1], len(steps) < 110, (np.diff(steps) > 0).all()) == (100_000, True, True)


@pytest.mark.parametrize("solver", ["batch", "momentum"])
def test_the_dial_diverges_exactly_above_its_limit(solver):
    dial = dial_for(solver=solver)
    assert [dial.zone(run) == "diverging" for run in dial.runs] == [rate > dial.limit for rate in dial.rates]


@pytest.mark.parametrize("solver", [name for name, solver in SOLVERS.items() if solver.default_rate])
def test_each_preset_does_what_it_says(solver):
    dial = dial_for(solver=solver)
    zones = [dial.zone(dial.run_at(rate)) for rate in dial.presets.values() if rate]
    assert zones[:3] == ["slow", "good", "overshooting"]
    assert zones[3:] == ["diverging"] or solver == "adam"


def test_marks_appear_only_where_theory_gives_them():
    def marks(**settings):
        dial = dial_for(**settings)
        return dial.limit is not None, dial.quickest is not None

    lasso = {"penalty": "lasso", "strength": 0.1}
    assert marks(solver="batch") == (True, True)
    assert marks(solver="batch", **lasso) == marks(solver="momentum") == (True, False)
    assert (
        marks(solver="momentum", **lasso)
        == marks(solver="adam")
        == marks(solver="stochastic")
        == (False, False)
    )


def test_the_quickest_mark_is_near_the_valley():
    dial = dial_for(solver="batch")
    assert dial.best.learning_rate == pytest.approx(dial.quickest, rel=0.12)


@pytest.mark.parametrize(
    ("options", "label"),
    [
        ({}, "Use rate"),
        ({"scaling": "none", "degree": 2}, "Turn scaling on"),
        ({"steps": 1}, "Allow more steps"),
        ({"degree": 7}, "Use momentum"),
        ({"degree": 14}, "Use the exact solver"),
    ],
)
def test_the_offered_fix_arrives(options, label):
    x = np.linspace(100, 110, 50)
    frame = random_frame(50, 1).assign(x0=x) if "degree" in options else None
    dial = dial_for(frame, solver="batch", **options)
    assert remedy(dial.fix).startswith(label)
    fixed = vars(dial.problem.settings) | vars(dial.settings) | dial.fix.changes
    assert dial_of(dial.problem.design, fixed).run_at(fixed["learning_rate"]).outcome == "converged"
