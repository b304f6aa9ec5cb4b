import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from linreg.cost.surface import RINGS, surface_of
from tests.support import L1_SHARES, fit_all, fit_xy, random_frame


@pytest.mark.parametrize("shift", [-3, 40])
@pytest.mark.parametrize("penalty", L1_SHARES)
def test_with_two_weights_each_ring_is_a_contour_of_the_true_cost(penalty, shift):
    x, y, share = np.array([1.0, 2, 4, 7]) + shift, np.array([2.0, 1, 6, 8]), L1_SHARES[penalty]
    strength = 0 if penalty == "none" else 0.8
    problem = fit_xy(x, y, scaling="none", penalty=penalty, strength=strength).problem
    surface = surface_of(problem)
    intercept, slope = np.moveaxis(surface.weights(surface.rings), -1, 0)
    errors = intercept[..., None] + slope[..., None] * x - y
    costs = (errors**2).mean(axis=-1) / 2 + strength * (share * np.abs(slope) + (1 - share) * slope**2 / 2)
    levels = surface.top * np.linspace(0, 1, RINGS + 1)[:, None] ** 2 + 0 * costs
    assert_allclose(costs - problem.best_cost, levels, rtol=0.02 if share else 1e-7, atol=1e-9)
    assert_allclose(surface.project(surface.weights(surface.rings)), surface.rings, atol=1e-9)
    assert len(surface.creases) == (share > 0)
    assert all(np.abs(surface.weights(crease)[:, 1]).max() < 1e-9 for crease in surface.creases)


@pytest.mark.parametrize("columns", [1, 2, 10])
def test_a_worse_ravine_always_looks_narrower(columns):
    generator, drawn, ratios = np.random.default_rng(0), [], np.geomspace(1, 1e6, 25)
    # Uncorrelated columns of mean 0, so that the curvatures are 1 and each column's variance.
    z = np.linalg.qr(np.column_stack([np.ones(50), generator.normal(size=(50, columns))]))[0][:, 1:] * 50**0.5
    for ratio in ratios:
        frame = pd.DataFrame(z * np.geomspace(ratio, 1, columns + 1)[:-1] ** 0.5).add_prefix("x")
        surface = surface_of(fit_all(frame.assign(y=3 + z.sum(axis=1)), scaling="none").problem)
        radii = np.linalg.norm(surface.rings[-1], axis=1)
        drawn.append(radii.max() / radii.min())
        assert drawn[-1] * surface.widened == pytest.approx(ratio**0.5)
    assert (np.diff(drawn) > 0).all()
    assert_allclose(drawn[:7], ratios[:7] ** 0.5)
    assert drawn[-1] < 16


@pytest.mark.parametrize("seed", range(5))
def test_the_plane_holds_the_start_and_the_ball_stays_on_it(seed):
    model = fit_all(random_frame(columns=6, seed=seed), solver="batch")
    surface, run = surface_of(model.problem), model.run
    points = surface.project(run.weights)
    assert surface.kind == "plane"
    assert_allclose(surface.weights(points[0]), 0, atol=1e-10)
    assert_allclose(surface.gaps(points), run.gaps, atol=1e-9)


@pytest.mark.parametrize("scaling", ["standard", "none"])
@pytest.mark.parametrize("columns", [1, 4])
def test_a_stable_run_stays_in_the_bowl_and_a_diverging_one_leaves(columns, scaling):
    model = fit_all(random_frame(columns=columns), scaling=scaling)
    surface = surface_of(model.problem)

    def highest(share):
        run = model.refit(solver="batch", learning_rate=share * model.rate_limit, steps=500).run
        return surface.gaps(surface.project(run.weights)).max() / surface.top

    assert highest(0.98) < 1 < highest(1.02)


@pytest.mark.parametrize("penalty", ["none", "lasso"])
def test_a_slice_moves_only_its_two_weights_and_is_as_high_as_the_start(penalty):
    problem = fit_all(random_frame(), penalty=penalty, strength=0.5).problem
    surface = surface_of(problem, pair=(3, 1))
    moved = surface.weights(np.array([0.5, -0.5])) - problem.best_scaled
    assert np.sign(moved).tolist() == [0, -1, 0, 1]
    assert problem.gap(np.zeros(4)) < surface.top


@pytest.mark.parametrize("penalty", ["none", "lasso"])
def test_a_start_dropped_beside_a_ravine_moves_to_its_rim(penalty):
    surface = surface_of(fit_all(random_frame(), scaling="none", penalty=penalty, strength=0.5).problem)
    assert surface.gaps(surface.within_rim(np.array([0.9, 0.9]))) == pytest.approx(surface.top)
    assert_allclose(surface.within_rim(np.array([0.1, 0.0])), [0.1, 0])


@pytest.mark.parametrize("penalty", ["none", "lasso"])
def test_one_weight_makes_a_trough_with_straight_contours(penalty):
    surface = surface_of(fit_xy([1, 2, 4], [2, 5, 7], intercept=False, penalty=penalty, strength=1).problem)
    side = surface.rings[:, :12]
    assert np.ptp(side[..., 0], axis=1).max() < 1e-9 < np.ptp(side[..., 1], axis=1).min()
    assert_allclose(surface.gaps(side[-1]), surface.top, rtol=0.02)
