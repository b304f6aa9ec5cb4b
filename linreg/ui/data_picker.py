"""The top of the sidebar: a file to upload, and the data sets to switch between."""

import streamlit as st

from linreg.examples import EXAMPLES
from linreg.ui import controls
from linreg.ui.display import aside
from linreg.ui.sources import UPLOAD, Source
from linreg.ui.state import session, switch_to
from linreg.ui.uploads import upload_box


def uploader() -> None:
    def uploaded(name: str, content: bytes) -> None:
        session().waiting = Source(UPLOAD, name, content)

    upload_box("Upload a CSV, text or Excel file", "uploads", uploaded)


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
