"""The top of the sidebar: a file to upload, and the data sets to switch between."""

import streamlit as st

from linreg.examples import EXAMPLES
from linreg.ui import controls
from linreg.ui.display import aside
from linreg.ui.receiving import receive
from linreg.ui.sources import SAVED, UPLOAD
from linreg.ui.state import forget, kept_for, session, switch_to
from linreg.ui.uploads import upload_box


def uploader() -> None:
    with st.container(key="uploader", gap=None):
        upload_box("Upload a table, or a saved model", "uploads", receive)
        key = f"paste-{(session().waiting or session().source).id}"  # So that it closes once it is used.
        with st.popover("Paste", key=key), st.form("pasting", clear_on_submit=True, border=False):
            st.text_area("Cells copied from a spreadsheet, with their names", key="pasted", height=180)
            st.form_submit_button("Read these cells", on_click=_read_pasted, type="primary")


def _read_pasted() -> None:
    if cells := st.session_state["pasted"]:
        receive("Pasted cells", cells.encode(errors="replace"))


def shelf() -> None:
    current = session()
    own = {UPLOAD: f"Your file: {current.upload[0].name}"} if current.upload else {}
    own |= {SAVED: f"Saved model: {current.saved[0]}"} if current.saved else {}
    names = own | {key: example.title for key, example in EXAMPLES.items()}
    key = SAVED if current.shows_saved else current.source.key
    # The widget's key follows the files' names, since the browser keeps showing an option's old label.
    st.selectbox(
        "Data", list(names), format_func=names.__getitem__, **controls.bound(f"data {own}", key, switch_to)
    )
    if key in EXAMPLES:
        aside(EXAMPLES[key].credit)
    else:
        help = f"They are kept, for this browser only, until {kept_for()} after this tab closes."
        st.button(
            "Forget my files",
            on_click=forget,
            help=help,
            type="tertiary",
            icon=":material/delete:",
            size="small",
        )
