"""Every job of the Python API from a DataFrame, beside its quickest peer doing the same job."""

import numpy as np
import statsmodels.api as sm
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.linear_model import Lasso, LassoCV, LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

import linreg
from benchmarks.measuring import SHAPES, features, heading, ms, row, seconds


def expanding(shape):
    """The steps that a peer needs to make the same terms: none for plain features."""
    if shape.categories:
        labels = (
            OneHotEncoder(drop="first", sparse_output=False),
            make_column_selector(dtype_include="category"),
        )
        return [make_column_transformer(labels, remainder="passthrough")]
    return (
        [StandardScaler(), PolynomialFeatures(shape.degree, include_bias=False)] if shape.degree > 1 else []
    )


def pipeline(shape, *last):
    steps = [*expanding(shape), *last]
    return make_pipeline(*steps) if len(steps) > 1 else steps[0]


def jobs(shape, frame):
    """For each job: ours, and the peer's or None."""
    x, y, folds = frame[features(frame)], frame["y"], KFold(5, shuffle=True, random_state=0)

    def ours(**options):
        return linreg.fit(frame, "y", features(frame), degree=shape.degree, **options)

    def ols(y=y, errors="nonrobust"):
        terms = make_pipeline(*steps).fit_transform(x) if (steps := expanding(shape)) else x
        return sm.OLS(y, sm.add_constant(terms, has_constant="add")).fit(cov_type=errors)

    def ols_table(*arguments):
        fitted = ols(*arguments)
        return fitted.params, fitted.bse, fitted.pvalues, fitted.conf_int()

    def lasso_cv():
        return pipeline(shape, StandardScaler(), LassoCV(alphas=strengths, cv=folds)).fit(x, y)

    model, peer = ours(), pipeline(shape, LinearRegression()).fit(x, y)
    assert np.allclose(model.predict(frame), peer.predict(x), atol=1e-6)
    middle = model.predict(frame)
    fanned = frame.assign(y=middle + (y - middle) * np.exp((middle - middle.mean()) / middle.std() / 2))
    top = ours(penalty="lasso").by_strength().errors.index[0]
    strengths = np.geomspace(top, top / 1000, 100)
    return {
        "Least squares": (ours, lambda: pipeline(shape, LinearRegression()).fit(x, y)),
        "Ridge": (
            lambda: ours(penalty="ridge", strength=0.1),
            lambda: pipeline(shape, StandardScaler(), Ridge(0.1 * len(x), copy_X=False)).fit(x, y),
        ),
        "Lasso": (
            lambda: ours(penalty="lasso", strength=0.05),
            lambda: pipeline(shape, StandardScaler(), Lasso(0.05, precompute=True, copy_X=False)).fit(x, y),
        ),
        "Fit and summary": (lambda: ours().summary(), ols_table),
        "Fit and summary, uneven spread (HC3)": (
            lambda: linreg.fit(fanned, "y", features(frame), degree=shape.degree).summary(),
            lambda: ols_table(fanned["y"], "HC3"),
        ),
        "Fit and 5-fold validation": (
            lambda: ours().cross_validate().rmse,
            lambda: cross_val_predict(pipeline(shape, LinearRegression()), x, y, cv=folds),
        ),
        "100 lasso strengths x 5 folds": (lambda: ours(penalty="lasso").by_strength(strengths), lasso_cv),
        "Fit and Cook's distance": (
            lambda: ours().cooks_distance(),
            lambda: ols().get_influence().cooks_distance,
        ),
        "Predict": (lambda: model.predict(frame), lambda: peer.predict(x)),
        "Predict with ranges": (lambda: model.predict_range(frame), None),
        "Fit and the first range": (lambda: ours().predict_range(frame[:1]), None),
        "Fit and effects": (lambda: ours().effects(), None),
        "Fit by Adam": (lambda: ours(solver="adam"), None),
        "Fit by mini-batches": (lambda: ours(solver="mini_batch"), None),
        "Resampling": (model.stability, None),
        "Fit and error by degree": (lambda: ours().by_degree(), None),
        "VIF and coefficients as CSV": (lambda: (model.vif(), model.to_csv()), None),
    }


def run(seed):
    cells = {}
    for shape in SHAPES:
        for name, (ours, peer) in jobs(shape, shape.frame(seed)).items():
            own = seconds(ours, 0.6)
            cells.setdefault(name, []).append(
                ms(own) + (f" ({seconds(peer, 0.6) / own:.1f}x)" if peer else "")
            )
    heading(
        "Python API: our time, and how many times quicker than the peer",
        "Job",
        *(shape.name for shape in SHAPES),
    )
    for name, times in cells.items():
        row(name, *times)
