"""The fold-out of files to take away."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from linreg.analysis import Analysis
from linreg.figures.report import report_page
from linreg.figures.show import Show
from linreg.player.offline import offline_page
from linreg.ui.state import session

# Makes a page of HTML, with or without data points. It runs only when its button is pressed.
Maker = Callable[[bool], str]


def played(shows: Callable[[bool], list[Show]]) -> Maker:
    title = session().choices.title or f"{session().choices.target}"
    return lambda with_points: offline_page(title, *shows(with_points))


def report(model: Analysis) -> Maker:
    source = session().source
    return partial(report_page, model, source=source.name, receipt=source.table.notes)


def menu(**files: Maker) -> None:
    """Two buttons for each file. A switch beside one button could be read before its change had arrived."""
    with st.popover("Export", icon=":material/download:"):
        for name, make in files.items():
            for with_points in (True, False):
                st.download_button(
                    f"{name.capitalize()} {'with' if with_points else 'without'} data points",
                    partial(make, with_points),
                    f"linreg-{name}{'' if with_points else '-no-points'}.html",
                    "text/html",
                    on_click="ignore",
                    width="stretch",
                )
        st.caption("Each is one HTML file that opens offline.")
