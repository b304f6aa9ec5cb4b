"""A box that hands over an uploaded file and then empties itself."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx


def upload_box(label: str, name: str, on_file: Callable[[str, bytes], None]) -> None:
    """Streamlit copies a file on every run for as long as a widget holds it, so a new widget takes over."""
    turn = st.session_state.get(name, 0)
    key = f"{name} {turn}"

    def uploaded() -> None:
        file, context = st.session_state[key], get_script_run_ctx()
        if file is None:
            return
        st.session_state[name] = turn + 1
        on_file(file.name, file.getvalue())
        # Otherwise every file of a visit would stay in memory until the visitor leaves.
        if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)

    st.file_uploader(label, key=key, on_change=uploaded)
