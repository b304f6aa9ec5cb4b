"""What to make of a table's columns: sensible defaults, and columns to be wary of."""

from linreg.advice.codes import missing_codes
from linreg.advice.columns import kind_of
from linreg.advice.defaults import default_features, default_target
from linreg.advice.identity import identifiers
from linreg.advice.leaks import giveaways
from linreg.advice.strength import relations

__all__ = [
    "default_features",
    "default_target",
    "giveaways",
    "identifiers",
    "kind_of",
    "missing_codes",
    "relations",
]
