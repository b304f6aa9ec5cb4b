"""A file of new rows to predict and score, and the ways to take a model away."""

import mimetypes
import shlex
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from linreg.errors import InputError
from linreg.explain import spreadsheet
from linreg.explain.export import PREDICTIONS_FILE
from linreg.explain.notes import about_fit, about_rows, about_score
from linreg.keeping.new_rows import Predicted, predict_file
from linreg.keeping.saved import Origin, Saved
from linreg.model import Model
from linreg.reading import Doubt
from linreg.statistics.occurring import typical_case
from linreg.ui.display import aside, code, literal, say
from linreg.ui.sources import UPLOAD, Source
from linreg.ui.state import remember, session
from linreg.ui.uploads import upload_box
from linreg.wording import counted, listed

_PREVIEW_ROWS = 200
_COPY = Path(__file__).with_name("copy_button.js").read_text(encoding="utf-8")


def download(label: str, content: Callable[[], str | bytes], name: str, **look: Any) -> None:
    def encoded() -> bytes:
        made = content()
        # Excel reads a CSV as UTF-8 only if it starts with the byte order mark.
        return (
            made
            if isinstance(made, bytes)
            else made.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")
        )

    st.download_button(
        label,
        encoded,
        name,
        mimetypes.guess_type(name)[0],
        on_click="ignore",
        icon=":material/download:",
        **look,
    )


def _copyable(text: str, label: str) -> None:
    code(text)
    st.components.v2.component("linreg_copy", js=_COPY)(data={"text": text, "label": label}, key=label)


def new_rows(model: Model | Saved, origin: Origin, method: str) -> None:
    def uploaded(name: str, content: bytes) -> None:
        session().new_rows = Source(UPLOAD, name, content)

    st.header("Predict new rows", anchor=False)
    target = model.predictor.target.name
    label = f"Upload a file with {listed(model.predictor.features)}. With {target} too, it is scored."
    upload_box(literal(label), "uploads of new rows", uploaded)
    if not (source := session().new_rows):
        return
    try:
        with st.spinner("Predicting…"):
            found = remember(
                "new rows",
                (model, source, method),
                lambda: predict_file(model, source.content, origin, source.overrides, method),
            )
    except InputError as refusal:
        st.error(literal(f"{source.name}: {refusal}"))
        return
    failed = f" {found.failed:,} could not be predicted; the last column says why." if found.failed else ""
    say(f"{source.name} has {counted(len(found.rows), 'row')}.{failed}")
    _doubts(source, found)
    if found.score:
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.info(literal(about_score(found.score, target)))
            sheet = {"sheet": found.table.reading.sheet} if source.sheets[1:] else {}
            refit = replace(source, overrides=source.overrides | sheet)
            st.button("Refit on these rows", on_click=setattr, args=(session(), "waiting", refit))
    st.dataframe(
        found.rows.head(_PREVIEW_ROWS),
        hide_index=True,
        placeholder="",
        alt="The first new rows with their predictions.",
    )
    download("Download the predictions", found.to_csv, "predictions.csv")


def _doubts(source: Source, found: Predicted) -> None:
    def settle(doubt: Doubt) -> None:
        session().new_rows = source.read_with(**{doubt.option: doubt.value})

    answers: dict[str, list[Doubt]] = defaultdict(list, {remark: [] for remark in found.remarks})
    for doubt in found.doubts:
        answers[doubt.text].append(doubt)
    for text, doubts in answers.items():
        st.warning(literal(text))
        with st.container(horizontal=True, gap="xsmall"):
            for doubt in doubts:
                st.button(
                    literal(doubt.label), key=f"new {text} {doubt.label}", on_click=settle, args=(doubt,)
                )


def take_away(model: Model, origin: Origin, method: str) -> None:
    st.header("Take it away", anchor=False)
    sheet, choices = origin.sheet(model.predictor), session().choices

    def saved() -> str:
        found = model.saved(origin)
        watched = {
            name: getattr(choices, name)
            for name in ("solver", "learning_rate", "batch_size", "beta", "decay")
        }
        return replace(found, options=found.options | watched).to_json()

    with st.container(horizontal=True):
        help = "A small file with no rows. Upload it in the sidebar to predict, or with data to carry on."
        download("Save the model", saved, "linreg-model.json", type="primary", help=help)
        download(
            "Workbook",
            lambda: sheet.workbook(typical_case(model.design), about_fit(model.problem)),
            "linreg-model.xlsx",
            help="Cells to type into and live formulas, in any language.",
        )
        download("Coefficients (CSV)", lambda: model.to_csv(method), "coefficients.csv")
        local = st.context.ip_address is None
        script = model.script(
            session().source.loading_code, str(Path(__file__).parents[2]) if local else None
        )
        download("Python script", lambda: script, "fit.py")
    with st.expander("One spreadsheet formula"):
        _formula(model, sheet)
    with st.expander("How to run the script"):
        _running(script, local)


def _formula(model: Model, sheet: spreadsheet.Sheet) -> None:
    languages = spreadsheet.LANGUAGES.titles
    own = (st.context.locale or "en")[:2]
    language = st.selectbox(
        "The spreadsheet's language",
        list(languages.values()),
        list(languages).index(own) if own in languages else 0,
        width=220,
    )
    written = {"%": " (with its % sign)", "minutes": " (as a time, such as 1:15:00)"}
    cells = [
        f"{name} in {spreadsheet.cell_of(i)}{written.get(sheet.units.get(name, ''), '')}"
        for i, name in enumerate(model.predictor.features)
    ]
    try:
        formula = sheet.formula(next(tag for tag, title in languages.items() if title == language))
    except InputError as refusal:
        aside(str(refusal))
        return
    unit = sheet.units.get(model.design.target.name)
    result = {"%": ", and 45 for 45%", None: ""}.get(unit, f", and its answer in {unit}")
    say(
        f"For {listed(cells, len(cells))}. It gives #N/A for a cell that it cannot use{result}. "
        f"{about_rows(model.design)}"
    )
    _copyable(formula, "Copy the formula")


def _running(script: str, local: bool) -> None:
    source = session().source
    beside = f" beside {source.name}" if source.key == UPLOAD else ""
    say(f"Put fit.py in a folder{beside}, and run this there. It saves {PREDICTIONS_FILE}.")
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    _copyable(join([sys.executable if local else "python", "fit.py"]), "Copy the command")
    if not local:
        aside("First run “pip install .” in this project's folder: “pip install linreg” is another package.")
    code(script)
