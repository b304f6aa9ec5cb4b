"""What was read, what each column holds, and the overrides for a file that needs them."""

import streamlit as st

from linreg.figures import columns
from linreg.figures.fit_panel import sample_note
from linreg.statistics.profiles import PLOTTED_ROWS
from linreg.ui import current
from linreg.ui.display import aside, bullets, literal, table
from linreg.ui.flags import all_flags
from linreg.ui.pictures import chart
from linreg.ui.reading_controls import overrides
from linreg.ui.sources import UPLOAD
from linreg.ui.state import remember, session
from linreg.wording import counted, listed, number

source, refused, choices = session().source, session().refused, session().choices
frame, target = source.frame, choices.target

if refused or source.key == UPLOAD:
    label = literal(f"Change how {(refused or source).name} is read")
    with st.expander(label, expanded=bool(refused or source.overrides)):
        overrides(refused or source)

st.header(
    literal(f"{source.name}: {counted(len(frame), 'row')}, {counted(frame.shape[1], 'column')}"), anchor=False
)
all_flags()
if choices.keep or choices.leave_out:
    aside("This page shows every row. The model uses only those that you have kept.")
doubts = [doubt.text for doubt in source.table.doubts]
bullets(note for note in source.table.notes if note not in doubts)

st.subheader("Columns", anchor=False)
remarks = {name: f"in {unit}" for name, unit in source.table.units.items()}
remarks |= dict.fromkeys(source.identifiers, "a row number or ID")
remarks |= {
    name: f"{listed(map(number, codes))} may mean missing" for name, codes in source.missing_codes.items()
}
remarks |= current.giveaways()
with st.spinner("Looking at the columns…"):
    overview = remember("overview", target, lambda: columns.overview(frame, target, remarks))
table(overview, digits=2)
aside("The link is the correlation, from −1 to 1 (0 to 1 for a category), on a sample if the file is large.")

if others := [name for name in frame.columns if name != target]:
    first = others.index(choices.features[0]) if choices.features else 0
    name = st.selectbox(literal(f"{target} against"), others, first, width=300)
    chart("column", columns.against_target(frame, name, target), f"{target} against {name}.")
    if note := sample_note(len(frame), PLOTTED_ROWS):
        aside(f"The points are {note}.")

# The grid's code is loaded only for those who open it.
if (
    first_rows := st.expander("First rows, numbered as in the file", key="first rows", on_change="rerun")
).open:
    preview = frame.head(100).set_axis(source.table.row_numbers[:100])
    first_rows.dataframe(preview, placeholder="", alt="The first rows as they were read.")
