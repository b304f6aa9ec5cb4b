"""A box that hands over an uploaded file and then empties itself."""

import re
from collections.abc import Callable

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx


def upload_box(label: str, name: str, on_file: Callable[[str, bytes], None]) -> None:
    """Streamlit copies a file on every run for as long as a widget holds it, so a new widget takes over.

    A run can be stopped at any of these lines, so the file is let go only after it has been handed over.
    """
    if name not in st.session_state:
        st.session_state[name] = _turn_on_screen(name)
    turn, place = st.session_state[name], st.empty()
    if file := place.file_uploader(label, key=f"{name} {turn}"):
        on_file(file.name, file.getvalue())
        st.session_state[name] = turn + 1
        # Otherwise every file of a visit would stay in memory until the visitor leaves.
        context = get_script_run_ctx()
        if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
        place.file_uploader(label, key=f"{name} {turn + 1}")


def _turn_on_screen(name: str) -> int:
    """A tab that outlives its session, as after a restart, uploads through the box that it still shows."""
    context = get_script_run_ctx()
    sent = context.session_state.get_widget_states() if context else []
    turns = (re.search(f"-{re.escape(name)} ([0-9]{{1,9}})$", widget.id) for widget in sent)
    return max((int(turn[1]) for turn in turns if turn), default=0)
