"""What the labels of a table's rows suggest about them. They are never proof."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.reading.cells import Grid, Mask, matches, trimmed
from linreg.reading.values.columns import Typed

_SUM = (
    "(?:grand |sub[- ]?)?(?:totals?|sum)|totale|totaal|totaux|(?:gesamt|zwischen)?summe"
    "|(?:ins)?gesamt|somme|suma|итого|合计|合計"
)
_EDGE = "[[:punct:] \u00a0]"
_SAYS_TOTAL = f"(?i)^{_EDGE}*(?:{_SUM}){_EDGE}*$"
_MENTIONS_TOTAL = f"(?i)(?:^|{_EDGE})(?:{_SUM}|all|overall)(?:{_EDGE}|$)"
STATISTICS = {
    "mean": re.compile(
        r"(?i)\b(averages?|avg|mean|overall|mittelwert|durchschnitt|moyenne|(pro)?medi[ao])\b"
    ),
    "median": re.compile(r"(?i)\bmedian[ae]?\b"),
    "min": re.compile(r"(?i)^min(imum)?\W*$"),
    "max": re.compile(r"(?i)^max(imum)?\W*$"),
    "std": re.compile(r"(?i)^(sd|std|st(d|andard)?\.? ?dev(iation)?)\W*$"),
    "count": re.compile(r"(?i)^(count|n)\W*$"),
}


class Hints:
    """For each row: whether its label says or mentions a total, is out of place, or is missing."""

    def __init__(self, grid: Grid, columns: Mapping[str, Typed]) -> None:
        count = len(grid.row_numbers)
        self.says_total, mentions, self.misplaced, unlabelled = np.zeros((4, count), bool)
        has_labels, recurring = False, np.zeros(count, bool)
        for place, column in enumerate(columns.values()):
            if column.kind == "category":
                texts, codes = pa.array(column.values.categories.array, pa.string()), column.values.codes
                has_labels = True
                # The one label that recurs among names that don't, as that of subtotals does in any language.
                if 2 * len(texts) > count and (again := np.bincount(codes[codes >= 0]) > 1).sum() == 1:
                    recurring |= codes == again.argmax()
            elif column.strays.any():
                texts = trimmed(grid.cells.column(place).filter(column.strays))
                codes = np.where(column.strays, np.cumsum(column.strays) - 1, -1)
                self.misplaced |= column.strays & (place == 0)
            else:
                texts = pa.array([], pa.string())
            if matches(texts, _MENTIONS_TOTAL).any():
                said, mentioned = (
                    np.append(matches(texts, each), False)[codes] for each in (_SAYS_TOTAL, _MENTIONS_TOTAL)
                )
                if mentioned.sum() <= count / 2 + 1:  # A word that most rows bear is just a category.
                    self.says_total |= said
                    mentions |= mentioned
                    self.misplaced |= said & column.strays
            if place == 0 and 3 * (gaps := np.asarray(pd.isna(column.values))).sum() <= count + 1:
                unlabelled = gaps
        set_apart = self.says_total | self.misplaced | unlabelled
        self.points = np.zeros(count, np.int8)
        self.points[recurring], self.points[mentions], self.points[set_apart] = 3, 4, 5
        self.mentions_total: Mask = mentions
        self.may_be_labelled: Mask = (self.points > 0) | has_labels
