"""The choices that decide the cost, given the terms. None needs a new pass over the rows."""

from dataclasses import dataclass

from linreg.options import Between, OneOf, Options, option

_SCALINGS = {"standard": "Standard (z-scores)", "range": "By range", "none": "None (raw values)"}
_PENALTIES = {"none": "None", "ridge": "Ridge", "lasso": "Lasso", "elastic_net": "Elastic net"}
STRENGTHS = Between(0.0, 1e100)


@dataclass(frozen=True)
class CostSettings(Options):
    scaling: str = option("standard", OneOf(_SCALINGS))
    penalty: str = option("none", OneOf(_PENALTIES))
    strength: float = option(0.0, STRENGTHS)
    l1_ratio: float = option(0.5, Between(0.0, 1.0))

    @property
    def l1_share(self) -> float:
        """The r of the cost's formula."""
        return {"lasso": 1.0, "elastic_net": self.l1_ratio}.get(self.penalty, 0.0)

    @property
    def penalised(self) -> bool:
        return self.penalty != "none" and self.strength > 0
