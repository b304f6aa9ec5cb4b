"""Tables as programs hold them."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose

import linreg
from tests.support import fit_all, random_frame

FRAME = random_frame(40, 2).assign(group=list("ab") * 20, day=pd.date_range("2020-01-01", periods=40))


@pytest.mark.parametrize("convert", [pl.from_pandas, pa.Table.from_pandas])
def test_polars_and_arrow_tables_fit_and_predict_as_pandas_does(convert):
    model, expected = linreg.fit(convert(FRAME), "y", ["x0", "x1", "group", "day"]), fit_all(FRAME)
    assert_allclose(model.predict(convert(FRAME)), expected.predict(FRAME))
    assert model.predict_range(convert(FRAME)).equals(expected.predict_range(FRAME))
    with pytest.raises(linreg.InputError, match=r"no column named z\. The columns are x0"):
        linreg.fit(convert(FRAME), "y", ["z"])


@pytest.mark.parametrize(
    "x",
    [
        pd.Series(
            [Decimal("1.5"), None, Decimal("2.5"), Decimal(4)], dtype=pd.ArrowDtype(pa.decimal128(5, 2))
        ),
        pd.Series([Decimal("1.5"), pd.NA, 2.5, 4], dtype=object),
    ],
)
def test_decimals_are_numbers(x):
    model = fit_all(pd.DataFrame({"x": x, "y": [4, 0, 6, 9]}))
    assert model.coefficients.to_dict() == pytest.approx({"x": 2})


def test_every_call_accepts_columns_named_by_numbers():
    frame = FRAME.drop(columns="day").assign(x1=np.exp(FRAME["x1"] / 50)).set_axis(range(4), axis=1)
    model = linreg.fit(frame, 2, [0, 1, 3], log=[1], degree=2, penalty="lasso", strength=0.01)
    assert list(model.coefficients.index[:3]) == ["0", "ln(1)", "[3 = b]"]
    assert set(model.effects().index) == {0, 1, 3}
    assert model.predict_range(frame)["prediction"].notna().all()
    assert "target=2" in model.to_script()
    for call in (
        "summary",
        "vif",
        "stability",
        "by_degree",
        "by_strength",
        "simplest",
        "to_csv",
        "to_formula",
    ):
        assert getattr(model, call)() is not None


@pytest.mark.parametrize(
    "call",
    [
        lambda: linreg.fit(FRAME[["x0"]].to_numpy(), "y", ["x0"]),
        lambda: linreg.fit(FRAME["x0"], "y", ["x0"]),
        lambda: linreg.fit(FRAME, FRAME["y"], ["x0"]),
        lambda: linreg.fit(FRAME, FRAME["y"].to_numpy(), ["x0"]),
        lambda: linreg.fit(FRAME, "y", FRAME[["x0", "x1"]].to_numpy()),
        lambda: linreg.fit(FRAME, "y", FRAME["x0"]),
        lambda: linreg.fit(FRAME, "y", [FRAME["x0"]]),
        lambda: fit_all(FRAME).predict(np.ones((3, 4))),
        lambda: fit_all(FRAME).predict_range(FRAME.iloc[0]),
    ],
)
def test_values_in_the_place_of_names_or_tables_are_refused(call):
    with pytest.raises(linreg.InputError, match="name"):
        call()
