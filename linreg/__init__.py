"""Linear regression whose steps you can watch. See docs/api.md."""

from linreg.errors import InputError
from linreg.examples import load_example
from linreg.explain.export import save_predictions
from linreg.keeping.saved import load
from linreg.model import Model, fit
from linreg.reading import Table, read_table
from linreg.searching.found import search

__all__ = [
    "InputError",
    "Model",
    "Table",
    "fit",
    "load",
    "load_example",
    "read_table",
    "save_predictions",
    "search",
]
