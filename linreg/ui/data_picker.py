"""The top of the sidebar: a file to upload, and the data sets to switch between."""

import streamlit as st

from linreg.examples import EXAMPLES
from linreg.ui import controls
from linreg.ui.display import aside
from linreg.ui.sources import UPLOAD
from linreg.ui.state import receive, session, switch_to
from linreg.ui.uploads import upload_box


def uploader() -> None:
    with st.container(key="uploader", gap=None):
        upload_box("Upload a CSV, Excel or Parquet file", "uploads", receive)
        key = f"paste-{(session().waiting or session().source).id}"  # So that it closes once it is used.
        with st.popover("Paste", key=key), st.form("pasting", clear_on_submit=True, border=False):
            st.text_area("Cells copied from a spreadsheet, with their names", key="pasted", height=180)
            st.form_submit_button("Read these cells", on_click=_read_pasted, type="primary")


def _read_pasted() -> None:
    if cells := st.session_state["pasted"]:
        receive("Pasted cells", cells.encode(errors="replace"))


def shelf() -> None:
    source, shelved = session().source, session().shelf
    names = {key: example.title for key, example in EXAMPLES.items()}
    if source.key == UPLOAD or UPLOAD in shelved:
        names = {
            UPLOAD: f"Your file: {(source if source.key == UPLOAD else shelved[UPLOAD][0]).name}",
            **names,
        }
    # The key follows the file's name, since the browser keeps showing an option's old label.
    binding = controls.bound(f"data {names.get(UPLOAD)}", source.key, switch_to)
    st.selectbox("Data", list(names), format_func=names.__getitem__, **binding)
    if source.key in EXAMPLES:
        aside(EXAMPLES[source.key].credit)
