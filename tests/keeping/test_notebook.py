import subprocess
import sys

import linreg
from tests.support import fit_all, random_frame


def test_importing_loads_neither_streamlit_nor_plotly():
    code = "import sys, linreg; assert not {'streamlit', 'plotly'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_model_displays_as_its_summary_with_names_as_text():
    page = fit_all(random_frame().rename(columns={"x0": "<b>"}))._repr_html_()
    assert "typically misses y" in page
    assert "std_error" in page
    assert "<b>" not in page


def test_the_charts_are_plotly_figures():
    model = linreg.fit(linreg.load_example("co2").frame, "CO2 (ppm)", ["date"])
    charts = model.charts()
    assert list(charts) == ["fit", "importance", "time", "residuals", "qq", "forecast"]
    assert list(charts["forecast"].data[-1].y) == list(model.forecast(12)["prediction"])


def test_the_player_is_within_the_8_mb_that_marimo_shows():
    frame = random_frame(20_000, 10).rename(columns={"x0": "面积 🏠"})
    assert sys.getsizeof(fit_all(frame).show()._repr_html_()) < 8_000_000
