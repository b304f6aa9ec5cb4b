"""Why a rate crawls, zigzags or explodes on this data."""

import streamlit as st

from linreg.descent.solvers import SOLVERS
from linreg.figures import lab_shows
from linreg.ui import controls, teaching, watching
from linreg.ui.display import table
from linreg.ui.flags import flags
from linreg.ui.pictures import player
from linreg.ui.state import choose, remember, session

flags()
choices, stage = session().choices, watching.stage()
solver = SOLVERS[choices.solver]

with st.container(horizontal=True, vertical_alignment="center"):
    view = controls.tabs("View", "lesson")
    solvers_race = view == "race" and controls.tabs("Race of", "racers") == "solvers"
    rates = watching.race_rates(stage) if view == "race" and not solvers_race and solver.default_rate else ()
    if solvers_race and (
        ravine := remember("ravine", stage, lambda: lab_shows.way_to_a_ravine(stage.problem))
    ):
        st.button("Race in a ravine", on_click=choose, kwargs=ravine)
    no_rate = not (
        solvers_race or solver.default_rate or view == "weight" or (view == "scale" and solver.rule)
    )
    if no_rate:
        st.button("Use batch gradient descent", on_click=choose, kwargs={"solver": "batch"})

if view == "weight":
    teaching.teach("weight")
    st.stop()
if no_rate:
    show = remember("show", (stage, None), lambda: stage.show(None))
    lesson = lab_shows.Lesson(show | {"introduction": f"{solver.title} has no learning rate to explore."})
elif view == "sweep":
    lesson = lab_shows.sweep(stage, choices.learning_rate)
elif view == "scale":
    lesson = remember("why scale", stage, lambda: lab_shows.why_scale(stage))
elif solvers_race:
    lesson = remember("race", stage, lambda: lab_shows.race_solvers(stage))
else:
    lesson = remember("race", (stage, rates), lambda: lab_shows.race_rates(stage, rates))

player(lesson.show, on_choice=watching.hear, outside=155)
if lesson.table is not None:
    table(lesson.table)
if view != "scale":
    with st.container(horizontal=True):
        watching.view_controls(stage, detailed=no_rate)
