"""The recipe in docs/architecture.md: a rule and an entry in `SOLVERS` are all that a solver needs."""

import subprocess
import sys
from pathlib import Path

# In a process of its own, since the table is read when the app is imported.
RECIPE = """
from linreg.descent import rates
from linreg.descent.solvers import SOLVERS, Solver

def halfway(step):
    return step.slope / 2, 0.5

SOLVERS["halfway"] = Solver("Half steps", "Steps half as far.", "slope ÷ 2", halfway, rates.batch_default)

from streamlit.testing.v1 import AppTest
from tests.support import fit_all, random_frame
from tests.ui.test_walk import SCRIPT

assert fit_all(random_frame(), solver="halfway").run.outcome == "converged"
for page, link, wanted in [
    ("descent", {"solver": "halfway"}, "Arrived"),
    ("learning_rate", {"solver": "halfway", "lesson": "sweep"}, "Arrived"),
    ("learning_rate", {"lesson": "race", "racers": "solvers"}, "Half steps"),
]:
    app = AppTest.from_string(SCRIPT, default_timeout=120)
    app.session_state["page"] = f"pages/{page}.py"
    app.query_params.update(link)
    app.run()
    assert not app.exception and not app.error, (app.exception, app.error)
    assert "Half steps" in app.selectbox(key="solver").options
    assert app.selectbox(key="solver").value == link.get("solver", "batch")
    assert wanted in str(app.get("bidi_component")[0].proto)
"""


def test_the_app_picks_up_a_new_solver():
    done = subprocess.run(
        [sys.executable, "-c", RECIPE], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
