"""The player in a room: clickers, small screens, pictures and videos. Exported files need no server."""

import re

import pytest
from playwright.sync_api import expect

from linreg.descent.settings import SolverSettings
from linreg.explain.words import Words
from linreg.figures.descent_show import Stage, View
from linreg.figures.story import story
from linreg.player.offline import offline_page
from tests.support import NOISE, X, fit_all, fit_xy, random_frame

LONG = "2017-2018 Dem Margin Improvement Over Partisan Lean"
RECORD_TEXT = """() => {
    const fill = CanvasRenderingContext2D.prototype.fillText;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const right = x + this.measureText(text).width;
        if (!this.canvas.isConnected) written.push({ text, x, y, right });
        fill.call(this, text, x, y);
    };
}"""


@pytest.fixture
def show(visit, tmp_path):
    def opened(*shows, **options):
        path = tmp_path / "sent.html"
        path.write_text(offline_page("", *shows), encoding="utf-8")
        reader = visit(address=path.as_uri(), offline=True, reduced_motion="reduce", **options)
        reader.page.goto(path.as_uri())
        expect(reader.player).to_be_visible()
        return reader

    return opened


def learns(words=None):
    return story(fit_xy(X, X + NOISE).worded(words or Words()), name="learns")


def flat(scene):
    """Without the 3D surface, which is slow to draw with no graphics card."""
    return scene | {"panels": [panel for panel in scene["panels"] if panel["kind"] != "surface"]}


def saved(reader, name):
    reader.page.get_by_role("button", name="Save", exact=True).click()
    with reader.page.expect_download() as download:
        reader.page.get_by_role("button", name=name).click()
    return download.value


def test_the_what_if_answers_each_slider_and_a_clicker_still_turns_the_scene(show):
    scenes = story(fit_all(random_frame(seed=3)))
    reader = show(*scenes[-2:])
    caption = reader.player.locator(".lr-caption")
    for slider in scenes[-2]["whatIf"]["sliders"]:
        reader.slider(slider["name"]).press("End")
        expect(caption).to_contain_text(f"{slider['name']} is {slider['texts'][-1]}")
    reader.slider(slider["name"]).click()
    reader.page.keyboard.press("ArrowRight")
    expect(reader.player).to_have_attribute("data-scene", "2")


def test_a_clicker_leaves_the_speed_alone_and_the_race_opens_at_its_start(show):
    reader = show(*map(flat, learns()[3:]))
    reader.slider("Step").press("End")
    speed = reader.page.get_by_role("combobox", name="Speed")
    speed.focus()
    speed.dispatch_event("pointerdown")
    reader.page.keyboard.press("ArrowRight")
    expect(reader.player).to_contain_text("Which will reach the bottom?")
    expect(reader.player).to_have_attribute("data-step", "0")
    expect(speed).to_have_value("1")
    reader.slider("Step").press("End")
    expect(reader.player).to_contain_text("After 150 timid steps")
    reader.page.keyboard.press("PageDown")
    expect(reader.player).to_have_attribute("data-scene", "3")


def test_full_screen_on_a_phone_scrolls_to_the_controls_and_long_titles_wrap(show):
    reader = show(*map(flat, learns(Words(labels=(("y", LONG, ""),)))[3:]), width=360, height=420)
    title = reader.player.locator(".ytitle")
    lines = title.locator(".line")
    expect(lines).to_have_count(2)
    assert set(" ".join(lines.all_text_contents()).rstrip("…").split()) <= set(LONG.split())
    assert title.bounding_box()["height"] < reader.player.locator(".lr-body").last.bounding_box()["height"]
    reader.page.get_by_role("button", name="Full screen").click()
    reader.page.wait_for_function("() => document.fullscreenElement")
    reader.page.mouse.move(100, 100)
    reader.page.mouse.wheel(0, 2000)
    expect(reader.slider("Learning rate")).to_be_in_viewport()


def test_a_picture_breaks_lines_as_the_screen_does_and_names_the_step_and_rate(show):
    caption = "a well-to-do-and-up-to-date-" * 9 + "売上は広告費とともに増える傾向があります。" * 6
    reader = show(flat(learns()[3]) | {"caption": caption})
    reader.page.evaluate(RECORD_TEXT)
    assert saved(reader, "Save PNG").path().read_bytes().startswith(b"\x89PNG")
    written = reader.page.evaluate("written")
    lines = [line for line in written if line["text"] and line["text"] in caption]
    assert "".join(line["text"] for line in lines).replace(" ", "") == caption.replace(" ", "")
    assert len({line["y"] for line in lines}) == len(lines) > 2
    assert max(line["right"] for line in lines) < reader.player.bounding_box()["width"] + 20
    assert re.fullmatch(r"Step 0 of \d+  ·  Size of step: [\d.]+ \(good\)", written[-1]["text"])


def test_a_file_explains_a_rate_that_it_lacks_and_records_a_run(show):
    model = fit_xy(X, X + NOISE)
    reader = show(flat(Stage(model.design, model.settings, SolverSettings("batch"), View()).show(None)))
    reader.page.get_by_label("Exact rate").fill("50")
    reader.page.keyboard.press("Enter")
    expect(reader.player).to_contain_text("The nearest to 50 is 4.")
    reader.page.get_by_role("combobox", name="Speed").select_option("4")
    reader.page.evaluate(RECORD_TEXT)
    video = saved(reader, "Save video")
    steps = [line["text"] for line in reader.page.evaluate("written") if "Learning rate" in line["text"]]
    assert steps[0].startswith("Step 0 of")
    assert re.match(r"Step (\d+) of \1 ", steps[-1])
    content = video.path().read_bytes()
    assert len(content) > 20_000
    if reader.page.evaluate("MediaRecorder.isTypeSupported('video/mp4;codecs=avc1')"):
        assert (video.suggested_filename, content[4:8], b"avcC" in content) == ("linreg.mp4", b"ftyp", True)
