"""A model as a spreadsheet formula or a workbook. Either gives the model's number or else an error."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from string import ascii_uppercase
from typing import Any

import numpy as np

from linreg.design.inputs import DAY, YEAR, Input
from linreg.design.kinds import Cells, shifted_cell
from linreg.errors import InputError
from linreg.explain.equation import round_origins
from linreg.labels import label_key
from linreg.options import OneOf
from linreg.statistics.prediction import Predictor
from linreg.wording import shifted

LANGUAGES = OneOf({"en": "English", "de": "German", "fr": "French"})
# A spreadsheet holds 45% as 0.45, and 1:15:00 as a share of a day.
STORED_AS = {"%": 100, "minutes": 1440}
_FORMULA_LIMIT, _ARGUMENTS = 8192, 200
_READY_ROWS, _READY_CELLS = 200, 20_000
_FUNCTIONS = {
    "IF": ("WENN", "SI"),
    "AND": ("UND", "ET"),
    "NOT": ("NICHT", "NON"),
    "NA": ("NV", "NA"),
    "ISNUMBER": ("ISTZAHL", "ESTNUM"),
    "TYPE": ("TYP", "TYPE"),
    "EXACT": ("IDENTISCH", "EXACT"),
    "LOWER": ("KLEIN", "MINUSCULE"),
    "SUBSTITUTE": ("WECHSELN", "SUBSTITUE"),
    "DATE": ("DATUM", "DATE"),
    "POWER": ("POTENZ", "PUISSANCE"),
    "MEDIAN": ("MEDIAN", "MEDIANE"),
}


def cell_of(place: int, row: int = 2) -> str:
    """A2, B2, ... AA2: where the formula expects each feature."""
    letters = ascii_uppercase[place % 26]
    return (cell_of(place // 26 - 1, 0)[:-1] if place >= 26 else "") + f"{letters}{row}"


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


@dataclass(frozen=True, eq=False)
class Sheet:
    """`units` and `missing` codes are those that the features' file was read with."""

    predictor: Predictor
    units: Mapping[str, str]
    missing: Mapping[str, Sequence[Any]]

    def _stored(self, source: Input, cell: str) -> str:
        """The value that the reader would make of the cell."""
        if source.clock:
            # Counted from a date and not from a serial number, which differs between workbooks.
            origin, unit = source.clock.origin / DAY, source.clock.seconds / DAY
            return f"(({cell}-DATE(1970,1,1){-origin:+.15G})/{unit:.15G})"
        factor = STORED_AS.get(self.units.get(source.name, ""))
        return f"({factor}*{cell})" if factor else cell

    def _is_level(self, source: Input, cell: str, level: int) -> str:
        label, keys = source.levels[level], [label_key(level) for level in source.levels]
        if keys.count(keys[level]) > 1:
            return f"EXACT({cell},{_quoted(label)})"
        text = (
            f'IF(ISLOGICAL({cell}),IF({cell},"true","false"),{cell})'
            if keys[level] in ("true", "false")
            else cell
        )
        tight = reduce(lambda inner, space: f'SUBSTITUTE({inner},"{space}","")', " \xa0", text)
        wanted = _quoted(re.sub("[ \xa0]", "", label).lower())
        return f"EXACT(LOWER({tight}),{wanted})"

    def _checks(self, source: Input, cell: str) -> list[str]:
        if source.levels:
            known = "+".join(self._is_level(source, cell, level) for level in range(len(source.levels)))
            digits = {"0", "1"} & set(source.levels)
            return [f"{known}=1", *[f"NOT(ISLOGICAL({cell}))"] * bool(digits)]
        value = self._stored(source, cell)
        checks = [f"ISNUMBER({cell})", *[f"NOT(ISLOGICAL({cell}))"] * ((source.low, source.high) != (0, 1))]
        checks += [
            f"{value}<>{code:.15G}" for code in self.missing.get(source.name, ()) if not isinstance(code, str)
        ]
        if value != cell:
            # Far from the data, the cell more likely holds 20221201 for a date, or 45 for 45%.
            low, high = source.decode(np.array([source.low, source.high])).tolist()
            reach = (
                max(50 * YEAR / source.clock.seconds, high - low)
                if source.clock
                else 10 * max(high - low, abs(high))
            )
            checks.append(f"ABS({value}{-(low + high) / 2:+.6G})<{reach + (high - low) / 2:.6G}")
        return checks

    def _parts(self, row: int) -> tuple[str, list[tuple[float, str, str]]]:
        """The test of a row's cells; and each term's coefficient, name and formula, the intercept first."""
        terms = self.predictor.terms
        # A spreadsheet keeps 15 digits, too few for plain powers of a number such as a year.
        origins = round_origins(terms) * (terms.degree > 1)
        cells = [cell_of(i, row) for i in range(len(terms.inputs))]
        raw, plain, checks = [], [], []
        for source, cell in zip(terms.inputs, cells, strict=True):
            value = self._stored(source, cell)
            raw.append(
                f"MEDIAN({source.limits[0]:.15G},{value},{source.limits[1]:.15G})" if source.limits else value
            )
            plain.append(f"LN({raw[-1]})" if source.logged else raw[-1])
            checks += self._checks(source, cell)
        spelling = Cells(
            raw,
            plain,
            [*map(shifted_cell, plain, origins)],
            lambda i, k: self._is_level(terms.inputs[i], cells[i], k),
        )
        labels = replace(terms.labels, shifted=[*map(shifted, terms.labels.plain, origins)])
        intercept, *coefficients = (terms.checked(terms.about(origins)) @ self.predictor.working).tolist()
        pairs = zip(coefficients, terms.terms, strict=True)
        parts = [(weight, term.name(labels), term.formula(spelling)) for weight, term in pairs if weight]
        groups = [",".join(checks[start : start + _ARGUMENTS]) for start in range(0, len(checks), _ARGUMENTS)]
        return "*".join(f"AND({group})" for group in groups), [(intercept, "intercept", "1"), *parts]

    def _guarded(self, test: str, total: str) -> str:
        return f"IF({test},{f'EXP({total})' if self.predictor.target.logged else total},NA())"

    def formula(self, language: str = "en") -> str:
        place = list(LANGUAGES.titles).index(LANGUAGES.checked("language", language))
        test, ((intercept, *_), *parts) = self._parts(2)
        total = f"{intercept:.15G}" + "".join(f"{weight:+.15G}*{formula}" for weight, _, formula in parts)
        text = f"={self._guarded(test, total)}"
        if len(text) > _FORMULA_LIMIT:
            raise InputError("This model is too long for one spreadsheet formula. Take the workbook instead.")
        if not place:
            return text

        def translated(token: re.Match[str]) -> str:
            word = token[0]
            if token[1]:
                # Excel and Calc translate ISLOGICAL differently.
                return f"({_FUNCTIONS['TYPE'][place - 1]}({token[1]})=4)"
            return _FUNCTIONS[word][place - 1] if word in _FUNCTIONS else {",": ";", ".": ","}.get(word, word)

        return re.sub(r'"[^"]*"|ISLOGICAL\((\w+)\)|[A-Z]+(?=\()|[,.]', translated, text)

    def workbook(self, typical: Sequence[float], notes: Sequence[str]) -> bytes:
        """Rows to type into, each with a working column for every term, and a sheet of coefficients."""
        from xlsxwriter import Workbook  # here, so that only its users wait for it

        content, inputs = io.BytesIO(), self.predictor.terms.inputs
        with Workbook(content, {"in_memory": True}) as book:
            rows, weights = book.add_worksheet("Predict"), book.add_worksheet("Coefficients")
            bold = book.add_format({"bold": True, "text_wrap": True, "valign": "top"})
            parts, count = self._parts(2)[1], len(inputs)
            for j, text in enumerate(["term", "coefficient", "notes"]):
                weights.write_string(0, j, text, bold)
            for j, (weight, name, _) in enumerate(parts, 1):
                weights.write_string(j, 0, name)
                weights.write_number(j, 1, weight)
            for j, note in enumerate(notes, 1):
                weights.write_string(j, 2, note)
            weights.set_column(0, 1, 30)
            names = [
                *(f"{source.name}" for source in inputs),
                f"predicted {self.predictor.target.name}",
                "cells are usable",
            ]
            for j, name in enumerate([*names, *(name for _, name, _ in parts)]):
                rows.write_string(0, j, name, bold)
            rows.freeze_panes(1, 0)
            rows.set_column(count, count, 22, book.add_format({"bold": True}))
            rows.set_column(count + 1, count + 1 + len(parts), 14, None, {"level": 1, "hidden": True})
            for i, (source, value) in enumerate(zip(inputs, typical, strict=True)):
                self._typing_column(book, rows, i, source, value)
            for row in range(2, 2 + min(_READY_ROWS, _READY_CELLS // len(parts))):
                test, own = self._parts(row)
                usable, working = (
                    cell_of(count + 1, row),
                    f"{cell_of(count + 2, row)}:{cell_of(count + 1 + len(own), row)}",
                )
                total = self._guarded(usable, f"SUM({working})")
                answer = f'IF(COUNTA(A{row}:{cell_of(count - 1, row)}),{total},"")'
                terms = (f"Coefficients!$B${j}*{formula}" for j, (_, _, formula) in enumerate(own, 2))
                for j, formula in enumerate([answer, test, *terms], count):
                    if len(formula) > _FORMULA_LIMIT:
                        raise InputError(
                            "This model has too many labels for a spreadsheet. Take the script instead."
                        )
                    # With no stored result, every program works the formula out when it opens the file.
                    rows.write_formula(row - 1, j, formula, None, "")
        return content.getvalue()

    def _typing_column(self, book: Any, sheet: Any, place: int, source: Input, typical: float) -> None:
        unit = self.units.get(source.name, "")
        # Labels such as 007 stay as they are typed, but TRUE may be the spreadsheet's own.
        is_text = source.levels and {"true", "false"}.isdisjoint(map(label_key, source.levels))
        style = {"%": "0.0#%", "minutes": "[h]:mm:ss"}.get(unit, "@" if is_text else "General")
        if source.clock:
            style = "yyyy-mm-dd hh:mm" if source.clock.has_hours else "yyyy-mm-dd"
        look = book.add_format({"num_format": style, "bg_color": "#FFF9E5"})
        sheet.set_column(place, place, 18, look)
        if source.levels:
            sheet.write_string(1, place, source.text(typical), look)
        elif source.clock:
            sheet.write_datetime(
                1, place, source.clock.date(source.nearest_shown(typical)).to_pydatetime(), look
            )
        else:
            sheet.write_number(
                1,
                place,
                float(source.decode(np.array(source.nearest_shown(typical)))) / STORED_AS.get(unit, 1),
                look,
            )
