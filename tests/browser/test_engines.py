"""The exported files in the browsers that their readers have."""

import base64
import io
import os
import shutil

import numpy as np
import pytest
from PIL import Image

from linreg.figures.report import report_page
from linreg.figures.story import story
from linreg.player.offline import offline_page
from tests.browser import engines
from tests.support import fit_all, random_frame

NEEDS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "xvfb-run"]}
# The picture is taken from the link that would download it, since WebKit's driver cannot download.
WALK_AND_SAVE = """async () => {
    const root = document.querySelector('[data-testid=player]'), player = root.linregPlayer;
    const titles = [], errors = [], make = URL.createObjectURL;
    addEventListener('error', ({ message }) => errors.push(message));
    addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
    for (const _ of player.shows) {
        while (!player.panels.every((panel) => panel.area)) await new Promise((go) => setTimeout(go, 50));
        titles.push(root.querySelector('h2').textContent);
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'PageDown', bubbles: true }));
    }
    const blob = await new Promise((resolve) => {
        URL.createObjectURL = (blob) => (blob.type === 'image/png' && resolve(blob), make(blob));
        HTMLAnchorElement.prototype.click = () => {};
        const buttons = [...root.querySelectorAll('button')];
        for (const name of ['Save', 'Save PNG']) buttons.find((one) => one.textContent === name).click();
    });
    const reader = new FileReader();
    await new Promise((resolve) => ((reader.onload = resolve), reader.readAsDataURL(blob)));
    return { titles, errors, picture: reader.result };
}"""
CHART_HEIGHTS = (
    "async () => [...document.querySelectorAll('svg')].map((svg) => svg.getBoundingClientRect().height)"
)


@pytest.mark.parametrize("engine", NEEDS)
def test_the_files_open_and_a_picture_is_saved(engine, tmp_path):
    if not all(map(shutil.which, NEEDS[engine])):
        stop = pytest.fail if os.environ.get("CI") and engine == "firefox" else pytest.skip
        stop(f"This needs {' and '.join(NEEDS[engine])} on PATH")
    model = fit_all(random_frame())
    scenes, report = [*story(model), *story(model, name="learns")[1:4:2]], report_page(model)
    (tmp_path / "story.html").write_text(offline_page("", *scenes), encoding="utf-8")
    (tmp_path / "report.html").write_text(report, encoding="utf-8")
    with getattr(engines, engine)(tmp_path) as run:
        heights = run((tmp_path / "report.html").as_uri(), CHART_HEIGHTS)
        found = run((tmp_path / "story.html").as_uri(), WALK_AND_SAVE)
    assert len(heights) == report.count("<svg")
    assert min(heights) > 150
    assert (found["titles"], found["errors"]) == ([scene["title"] for scene in scenes], [])
    picture = Image.open(io.BytesIO(base64.b64decode(found["picture"].partition("base64,")[2])))
    pixels = np.array(picture.convert("RGB"), int)
    assert picture.format == "PNG"
    assert (np.abs(pixels - [232, 89, 12]).sum(axis=-1) < 30).sum() > 1000, "the ball and its line"
    assert (pixels[..., 2] - pixels[..., 0] > 20).mean() > 0.02, "the surface"
