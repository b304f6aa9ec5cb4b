"""An option is declared once, and everything that lists options follows."""

import inspect

import linreg
from linreg.cost.settings import CostSettings
from linreg.descent.settings import SolverSettings
from linreg.design.recipe import Recipe
from linreg.statistics.validation import Holdout
from linreg.ui.choices import Choices


def test_fit_and_the_app_take_every_option():
    declared = {name for kind in (Recipe, CostSettings, SolverSettings, Holdout) for name in kind.names()}
    assert sorted(inspect.signature(linreg.fit).parameters) == sorted(["frame", *declared])
    assert declared <= set(Choices.names())
