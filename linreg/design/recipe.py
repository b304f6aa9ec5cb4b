"""The choices that decide a model's terms. Changing one needs a new pass over the rows."""

from collections.abc import Hashable
from dataclasses import dataclass

from linreg.errors import InputError
from linreg.options import Between, Names, Options, option


@dataclass(frozen=True)
class Recipe(Options):
    target: str
    features: tuple[str, ...] = option((), Names())
    degree: int = option(1, Between(1, 15))
    interactions: bool = True
    harmonics: int = option(0, Between(0, 50))
    period: float | None = option(None, Between(1e-100, 1e100))
    log: tuple[str, ...] = option((), Names())
    intercept: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.target, Hashable):
            raise InputError("target must be the name of one column, such as 'price', and not its values.")
        if not self.features:
            raise InputError("No feature is chosen. Choose at least one column to predict from.")
        if self.target in self.features:
            raise InputError(f"{self.target} is both the target and a feature. Remove it from the features.")
        for name in self.log:
            if name != self.target and name not in self.features:
                raise InputError(f"log names {name}, which is neither a feature nor the target. Remove it.")
