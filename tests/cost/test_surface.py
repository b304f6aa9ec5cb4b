import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg.cost.surface import surface_of
from tests.support import L1_SHARES, fit_all, fit_xy, random_frame


@pytest.mark.parametrize("penalty", L1_SHARES)
def test_with_two_weights_the_surface_is_the_true_cost(penalty):
    x, y, share = np.array([1.0, 2, 4, 7]), np.array([2.0, 1, 6, 8]), L1_SHARES[penalty]
    strength = 0 if penalty == "none" else 0.8
    problem = fit_xy(x, y, scaling="none", penalty=penalty, strength=strength).problem
    surface = surface_of(problem)
    intercept, slope = np.meshgrid(*(problem.best_scaled[:, None] + surface.lines * surface.half[:, None]))
    errors = intercept[..., None] + slope[..., None] * x - y
    expected = (errors**2).mean(axis=-1) / 2 + strength * (share * np.abs(slope) + (1 - share) * slope**2 / 2)
    assert_allclose(problem.best_cost + surface.gaps, expected)
    assert (surface.creases[1] is not None) == (share > 0)
    assert not share or np.abs(slope).min() < 1e-12


@pytest.mark.parametrize("seed", range(5))
def test_the_plane_holds_the_start_and_follows_the_runs_cost(seed):
    model = fit_all(random_frame(columns=6, seed=seed), solver="batch")
    surface, run = surface_of(model.problem), model.run
    shadows = surface.weights(surface.project(run.weights))
    assert surface.kind == "plane"
    assert_allclose(shadows[0], 0, atol=1e-10)
    assert np.abs(model.problem.gap(shadows) - run.gaps).max() < 0.1 * np.ptp(run.costs)


@pytest.mark.parametrize("scaling", ["standard", "none"])
@pytest.mark.parametrize("columns", [1, 4])
def test_a_stable_run_stays_in_the_box_and_a_diverging_one_leaves(columns, scaling):
    model = fit_all(random_frame(columns=columns), scaling=scaling)
    surface = surface_of(model.problem)

    def farthest(share):
        run = model.refit(solver="batch", learning_rate=share * model.rate_limit, steps=500).run
        return np.abs(surface.project(run.weights)).max()

    assert farthest(0.98) < 1 < farthest(1.02)


def test_a_slice_moves_only_its_two_weights():
    problem = fit_all(random_frame()).problem
    moved = surface_of(problem, pair=(3, 1)).weights(np.array([0.5, -0.5])) - problem.best_scaled
    assert np.sign(moved).tolist() == [0, -1, 0, 1]
