from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from linreg.descent.batches import draw_batches
from linreg.descent.loop import MAX_STEPS, descend, step_limit
from linreg.descent.solvers import SOLVERS
from tests.support import L1_SHARES, fit_all, fit_xy, random_frame

STEPPING = [name for name, solver in SOLVERS.items() if solver.rule]
SHAPES = {
    "tall": random_frame(300, 4, seed=1),
    "wide": random_frame(6, 9, seed=2),
    "collinear": random_frame(100, 3, seed=3).assign(twin=lambda frame: 2 * frame["x0"] - frame["x1"]),
}


def scaled_terms(frame):
    x = frame.drop(columns="y").to_numpy()
    return np.column_stack([np.ones(len(x)), (x - x.mean(axis=0)) / x.std(axis=0)])


def textbook_cost(frame, weights, strength=0.0, share=0.0):
    errors, slopes = scaled_terms(frame) @ weights - frame["y"].to_numpy(), weights[1:]
    return errors @ errors / (2 * len(frame)) + strength * (
        share * np.abs(slopes).sum() + (1 - share) * slopes @ slopes / 2
    )


def textbook_slope(frame, weights):
    terms = scaled_terms(frame)
    return terms.T @ (terms @ weights - frame["y"].to_numpy()) / len(frame)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("penalty", L1_SHARES)
@pytest.mark.parametrize("solver", STEPPING)
def test_every_solver_reaches_the_optimum_with_its_defaults(solver, penalty, shape):
    frame = SHAPES[shape]
    exact = fit_all(frame, penalty=penalty, strength=0.2)
    model = exact.refit(solver=solver)
    assert model.run.outcome == "converged"
    if SOLVERS[solver].batch:
        assert model.run.costs[-1] <= 1.01 * exact.run.costs[-1] + 1e-12
    else:
        assert_allclose(model.predict(frame), exact.predict(frame), atol=1e-6)


@pytest.mark.parametrize("penalty", L1_SHARES)
@pytest.mark.parametrize("solver", STEPPING)
def test_recorded_costs_are_the_textbook_costs(solver, penalty):
    frame, strength = SHAPES["tall"], 0.0 if penalty == "none" else 0.7
    run = fit_all(
        frame, solver=solver, penalty=penalty, strength=strength, steps=30, start=[1, -2, 3, 0, 2]
    ).run
    assert_array_equal(run.weights[0], [1, -2, 3, 0, 2])
    assert_allclose(
        run.costs, [textbook_cost(frame, w, strength, L1_SHARES[penalty]) for w in run.weights], rtol=1e-9
    )


@given(seed=st.integers(0, 999), strength=st.floats(0, 3))
def test_slopes_match_finite_differences(seed, strength):
    frame, weights = random_frame(20, 3, seed), np.random.default_rng(seed).normal(size=4)
    nudges = 1e-5 * np.eye(4)
    rises = [
        textbook_cost(frame, weights + h, strength) - textbook_cost(frame, weights - h, strength)
        for h in nudges
    ]
    slope = fit_all(frame, penalty="ridge", strength=strength).problem.slope(weights)
    assert_allclose(slope, np.array(rises) / 2e-5, atol=1e-7)


def test_momentum_follows_polyak():
    frame, weights, velocity = SHAPES["tall"], np.zeros(5), np.zeros(5)
    for ours in fit_all(frame, solver="momentum", learning_rate=0.1, beta=0.8, steps=40).run.weights:
        assert_allclose(ours, weights, atol=1e-12)
        velocity = 0.8 * velocity + textbook_slope(frame, weights)
        weights = weights - 0.1 * velocity


def test_adam_follows_kingma_and_ba():
    frame, weights, m, v = SHAPES["tall"], np.zeros(5), 0, 0
    for t, ours in enumerate(fit_all(frame, solver="adam", learning_rate=0.3, steps=40).run.weights, 1):
        assert_allclose(ours, weights, atol=1e-12)
        g = textbook_slope(frame, weights)
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
        weights = weights - 0.3 * (m / (1 - 0.9**t)) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)


@pytest.mark.parametrize("rows", [50, 200_000])
def test_mini_batches_step_on_the_real_rows_drawn(rows):
    frame = random_frame(rows, 2)
    run = fit_all(
        frame, solver="mini_batch", batch_size=4, learning_rate=0.05, decay=False, steps=9, seed=5
    ).run
    terms, y, weights = scaled_terms(frame), frame["y"].to_numpy(), np.zeros(3)
    for ours, drawn in zip(run.weights, next(draw_batches(rows, 4, 5)), strict=False):
        assert_allclose(ours, weights, atol=1e-10)
        weights = weights - 0.05 * terms[drawn].T @ (terms[drawn] @ weights - y[drawn]) / 4


def test_noisy_runs_repeat_by_seed_and_jitter_without_decay():
    model = fit_all(SHAPES["tall"], solver="stochastic", steps=3000)
    assert_array_equal(model.refit().run.costs, model.run.costs)
    assert model.refit(seed=1).run.costs[5] != model.run.costs[5]
    assert model.refit(decay=False).run.gaps[-200:].mean() > 5 * model.run.gaps[-200:].mean()


@given(seed=st.integers(0, 999), columns=st.integers(1, 4), beta=st.sampled_from([0.0, 0.5, 0.9]))
def test_the_limit_separates_arriving_from_diverging(seed, columns, beta):
    model = fit_all(random_frame(40, columns, seed), beta=beta)
    for solver, limit in (("batch", model.rate_limit), ("momentum", (1 + beta) * model.rate_limit)):
        assert model.refit(solver=solver, learning_rate=0.98 * limit).run.outcome == "converged"
        assert model.refit(solver=solver, learning_rate=1.02 * limit).run.outcome == "diverged"


@pytest.mark.parametrize("solver", [name for name in STEPPING if SOLVERS[name].default_rate])
def test_rates_run_together_as_they_do_alone(solver):
    model = fit_all(SHAPES["tall"], solver=solver, penalty="lasso", strength=0.1, steps=600)
    rates = [1e-4, 0.02, 0.3, 5.0, 1e6]
    for rate, run in zip(
        rates, descend(model.problem, model.descent, rates, np.arange(0, 600, 7)), strict=True
    ):
        alone = model.refit(learning_rate=rate).run
        assert (run.outcome, run.length) == (alone.outcome, alone.length)
        # A large rate amplifies rounding differences, so only the early steps can be compared.
        early = run.steps[run.steps < min(30, alone.length)]
        assert_allclose(run.weights[: len(early)], alone.weights[early], rtol=1e-8, atol=1e-10)
        assert_allclose(run.moves.after[: len(early)], alone.weights[early + 1], rtol=1e-8, atol=1e-10)


@pytest.mark.parametrize("solver", STEPPING)
@pytest.mark.parametrize("rate", [1e-300, 1e300])
def test_absurd_rates_leave_only_finite_numbers(solver, rate):
    model = fit_all(SHAPES["tall"], solver=solver, learning_rate=rate, steps=200)
    assert np.isfinite([*model.run.costs, *model.run.weights.ravel(), *model.coefficients, model.r2]).all()
    assert model.run.outcome != "converged" or not SOLVERS[solver].default_rate


def test_runs_are_bounded_whatever_is_asked():
    model = fit_all(random_frame(20_000, 4))
    greedy = replace(model.descent, steps=10**15, batch_size=10**15)
    assert step_limit(model.problem, replace(greedy, solver="batch")) == MAX_STEPS
    assert step_limit(model.problem, replace(greedy, solver="mini_batch")) == 6000


@pytest.mark.parametrize("solver", STEPPING)
@pytest.mark.parametrize("size", [1e-12, 1e12])
def test_defaults_work_at_any_size_of_number(solver, size):
    frame = SHAPES["tall"] * size
    assert fit_all(frame, solver=solver).run.outcome == "converged"


@pytest.mark.parametrize("penalty", L1_SHARES)
@pytest.mark.parametrize("solver", STEPPING)
def test_every_kind_of_term_works_with_every_solver(solver, penalty):
    frame = random_frame(150, 1).assign(
        group=list("abc") * 50,
        day=pd.date_range("2020-01-01", periods=150),
        y=lambda frame: np.exp(frame["y"] / 4),
    )
    options = {"harmonics": 1, "period": 7, "log": ["y"], "penalty": penalty, "strength": 0.02}
    assert fit_all(frame, solver=solver, **options).run.outcome == "converged"


def test_the_default_rate_takes_some_dozens_of_steps_on_a_round_bowl():
    assert 24 <= fit_xy([1, 2, 3, 5], [2, 3, 7, 8], solver="batch").run.length <= 120
