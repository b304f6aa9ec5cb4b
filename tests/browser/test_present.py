import base64
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driving import spot
from tests.support import random_frame

NAME = "</script><b>x"
FRAME = random_frame(80, 1).round(3).rename(columns={"x0": NAME})
FRAME.insert(0, "unused", [f"private{i}" for i in range(80)])


def step_through(visitor):
    """Each scene's caption, reached by keyboard, having checked that the scene fits the window."""
    captions = []
    for scene in range(1, visitor.ask("player.shows.length") + 1):
        expect(visitor.player).to_have_attribute("data-scene", str(scene))
        captions.append(visitor.player.locator(".lr-caption").text_content())
        box = visitor.player.bounding_box()
        assert box["y"] + box["height"] <= visitor.page.viewport_size["height"]
        assert visitor.ask("player.panels.every((panel) => panel.body.clientHeight > 250)")
        visitor.page.keyboard.press("ArrowRight")
    return captions


def downloaded(visitor, folder, name="with data points"):
    visitor.main.get_by_role("button", name="Export").click()
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name=name).first.click()
    visitor.page.keyboard.press("Escape")
    download.value.save_as(folder / "sent.html")
    return folder / "sent.html"


def opened(visit, path):
    reader = visit(address=path.as_uri(), offline=True)
    requests = []
    reader.page.on("request", lambda request: requests.append(request.url))
    reader.page.on("console", lambda message: message.type == "error" and reader.errors.append(message.text))
    reader.page.goto(path.as_uri())
    expect(reader.player).to_be_visible()
    assert requests == [path.as_uri()]
    return reader


@pytest.mark.parametrize(("example", "target"), [("life", "life expectancy"), ("co2", "CO2 (ppm)")])
def test_the_story_of_an_example(visitor, example, target):
    visitor.open(f"?data={example}").go("Present")
    expect(visitor.sidebar).to_be_hidden()
    captions = step_through(visitor)
    assert len(set(captions)) == 5
    assert all(target in caption for caption in captions[:4])
    visitor.click("How it learns", role="radio")
    assert len(set(step_through(visitor))) == 6


def test_the_dragged_line_moves_the_score_and_the_ball(visitor):
    visitor.open("present?story=learns").click("Scene 3")
    score, before = visitor.player.locator(".lr-score"), visitor.ask("player.guess.ball")
    expect(score).to_contain_text("Typical miss: 20.1")
    left, right = visitor.slider("Left end of the line"), visitor.slider("Right end of the line")
    visitor.drag(spot(left), (spot(left)[0], spot(right)[1] + 20))
    for _ in range(29):
        right.press("ArrowUp")
    assert 7.07 <= float(re.search(r"[\d.]+", score.inner_text())[0]) < 7.5
    assert visitor.ask("player.guess.ball")[2] < before[2] / 20
    visitor.click("Full screen")
    assert visitor.ask("document.fullscreenElement === player.root")


def test_the_story_of_an_upload_plays_from_a_file(visit, tmp_path):
    visitor = visit().open().upload(FRAME.to_csv(index=False)).go("Present")
    captions, path = step_through(visitor), downloaded(visitor, tmp_path)
    assert NAME in captions[0]
    assert path.stat().st_size < 7_000_000
    assert "private" not in path.read_text(encoding="utf-8").split('id="programme"')[1].split("</script>")[0]
    reader = opened(visit, path)
    assert step_through(reader) == captions
    assert reader.page.locator("b").count() == 0


@pytest.mark.parametrize("with_points", [True, False])
def test_a_run_plays_from_a_file_with_rotation_and_the_dial(visit, tmp_path, with_points):
    visitor = visit().open().upload(FRAME.to_csv(index=False))
    points = visitor.ask("player.show.panels[1].points.data")
    path = downloaded(visitor, tmp_path, "Run with data" if with_points else "Run without data")
    assert np.frombuffer(base64.b64decode(points), "<f4").size == 160
    assert (points in path.read_text(encoding="utf-8")) == with_points
    reader = opened(visit, path)
    expect(reader.player).not_to_have_attribute("data-step", "0")
    corner, body = "player.panels[0].projector()([1, 1, 1])", reader.player.locator(".lr-body").first
    before = reader.ask(corner)
    reader.drag(spot(body), spot(body, 0.7))
    reader.slider("Learning rate").press("End")
    expect(reader.player).to_have_attribute("data-outcome", "diverged")
    assert reader.ask(corner) != pytest.approx(before, abs=5)


def test_own_words_reach_the_scenes_and_a_report_with_no_rows_that_prints_on_two_pages(visit, tmp_path):
    visitor = visit().open('present?data=penguins&keep=["species","Gentoo"]').click("Your words")
    visitor.page.get_by_label("One row is").fill("a <b>penguin")
    visitor.page.get_by_label("Unit").first.fill("grams")
    visitor.page.keyboard.press("Tab")
    expect(visitor.player).to_contain_text("We looked at 123 <b>penguins.")
    visitor.page.keyboard.press("Escape")
    path = downloaded(visitor, tmp_path, "Report without data points")
    visitor.page.keyboard.press("ArrowRight")
    expect(visitor.player).to_have_attribute("data-scene", "2")
    reader = visit(address=path.as_uri(), offline=True).page
    reader.goto(path.as_uri())
    expect(reader.locator("body")).to_contain_text(
        re.compile(r"Using 124 of 344 rows.*\d grams higher", re.S)
    )
    assert reader.locator("circle, b, script").count() == 0
    assert 1 <= len(re.findall(rb"/Type /Page\b", reader.pdf(format="A4"))) <= 2
    for page in ("Descent", "Lessons"):
        sent = downloaded(visitor.go(page), tmp_path, "without data points")
        assert "Using 124 of 344 rows" in sent.read_text(encoding="utf-8")
