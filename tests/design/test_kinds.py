"""A kind of term is one class, and any list of terms makes a model."""

import numpy as np
from numpy.testing import assert_allclose

from linreg.design.kinds import Power, Term
from linreg.design.recipe import Recipe
from linreg.design.terms import Terms
from tests.support import calculate, fit_all, random_frame


class Size(Term):
    def expand(self, rows, out):
        np.abs(rows.values[self.factors[0]], out=out)

    def name(self, labels):
        return f"abs({labels.plain[self.factors[0]]})"

    def formula(self, cells):
        return f"ABS({cells.plain[self.factors[0]]})"


def test_a_new_kind_and_a_lone_product_work_everywhere(monkeypatch):
    wanted = [Size((2,)), Power((0, 1))]
    monkeypatch.setattr(Recipe, "listed", lambda _, inputs, rows: Terms.of(inputs, wanted, True))
    frame = random_frame().assign(y=lambda f: 1 + 3 * f["x2"].abs() + 2 * f["x0"] * f["x1"])
    model = fit_all(frame, solver="momentum")
    assert list(model.coefficients.index) == ["abs(x2)", "x0", "x1", "x0·x1"]
    assert_allclose(model.coefficients, [3, 0, 0, 2], atol=1e-5)
    assert_allclose(calculate(model.equation, **frame), frame["y"], atol=0.5)
    assert "*ABS(C2)" in model.to_formula()
    assert model.cross_validate().rmse < 1e-9
