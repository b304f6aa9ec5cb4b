"""What holds for any table, tried with labels that are ordinary and yet look like something else."""

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg.reading import read_table
from tests.reading.support import saved

LABELS = [
    "Na",
    "NA",
    "-",
    "+",
    "Total",
    "1B",
    "2M",
    "5+",
    "4-",
    "007",
    "Male",
    "male",
    "AA",
    "Aa",
    "US",
    "Max",
]
FAMILIES = [
    LABELS,
    ["1", "2", "3", "12", "40"],
    ["8.654", "1.250", "12.000", "7"],
    ["8,654", "1,250", "12,000", "7"],
    ["4,5", "12,00", "1.234", "1.234,5"],
    ["0.11", "0.5", "0.07"],
    ["12%", "45%", "7.5%"],
    ["01/02/2023", "03/04/2023", "12/11/2023"],
    ["13/02/2023", "05/18/2023", "01/02/35", "01/02/62"],
    ["01067", "80331", "10115"],
    ["5k", "1.2M", "900", "$4"],
]
CELLS = sorted({cell for family in FAMILIES for cell in family})


@st.composite
def tables(draw):
    """Rows of text under the names n, a, b and so on. The first column holds plain numbers."""
    count = draw(st.integers(4, 14))
    columns = [draw(st.lists(st.integers(1, 60).map(str), min_size=count, max_size=count))]
    for family in draw(st.lists(st.sampled_from(FAMILIES), min_size=1, max_size=3)):
        kinds = draw(st.lists(st.sampled_from(family), min_size=1, max_size=4))
        columns.append(draw(st.lists(st.sampled_from(kinds), min_size=count, max_size=count)))
    return [list("nabc"[: len(columns)]), *map(list, zip(*columns, strict=True))]


def cells_of(table):
    return {
        (int(number) - 1, place): None if pd.isna(value) else value
        for number, row in zip(table.row_numbers, table.frame.itertuples(index=False), strict=True)
        for place, value in enumerate(row)
    }


@settings(max_examples=300)
@given(tables(), st.sampled_from(",;\t"), st.data())
def test_one_cell_never_changes_another_without_a_doubt(rows, separator, data):
    row, place = data.draw(st.integers(1, len(rows) - 1)), data.draw(st.integers(1, len(rows[0]) - 1))
    before = read_table(saved(rows, separator))
    rows[row][place] = data.draw(st.sampled_from(CELLS))
    after = read_table(saved(rows, separator))
    old, new = cells_of(before), cells_of(after)
    changed = {cell for cell in old.keys() | new.keys() if cell[0] != row and old.get(cell) != new.get(cell)}
    for name in {rows[0][column] for _, column in changed}:
        assert any(doubt.affects([name]) for doubt in before.doubts + after.doubts)


@settings(max_examples=100)
@given(tables(), st.sampled_from(",;\t|"))
def test_with_every_override_the_table_comes_back_exactly(rows, separator):
    table = read_table(
        saved([["Title"], *rows, ["Total", "9"]], separator),
        encoding="utf-8",
        separator=separator,
        header_row=2,
        header_rows=1,
        first_row=3,
        last_row=len(rows) + 1,
        put_back=range(3, len(rows) + 2),
        decimal=".",
        types={"n": "number"} | dict.fromkeys(rows[0][1:], "category"),
    )
    assert list(table.frame) == rows[0]
    assert table.frame.to_numpy().tolist() == [[float(number), *labels] for number, *labels in rows[1:]]
    assert not table.doubts


@settings(max_examples=100)
@given(tables(), st.booleans())
def test_undoing_a_guess_restores_what_the_file_holds(rows, with_total):
    if with_total:
        rows.append([str(sum(int(row[0]) for row in rows[1:])), "Total", *[""] * (len(rows[0]) - 2)])
    data = saved(rows)
    guessed, typed = read_table(data), read_table(data, types={"a": "category"})
    dropped = sorted(set(range(2, len(rows) + 1)) - set(typed.row_numbers.tolist()))
    undone = read_table(data, put_back=dropped, types={"a": "category"})
    assert undone.frame[["n", "a"]].to_numpy().tolist() == [[float(row[0]), row[1]] for row in rows[1:]]
    for doubt in guessed.doubts:
        answered = read_table(data, **{doubt.option: doubt.value})
        assert doubt.text not in [other.text for other in answered.doubts]
