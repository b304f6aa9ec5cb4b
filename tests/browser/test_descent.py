import io
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import launch, spot

HOUSES = "area,price\n800,130000\n1200,170000\n1500,200000\n2000,250000\n2600,310000\n"
CAMERA = "player.panels[0].plot._fullLayout.scene._scene.getCamera().eye"
OVERLAYS = "player.panels.map((panel) => panel.canvas.toDataURL())"
COUNT_CONTEXTS = """{
    const own = HTMLCanvasElement.prototype.getContext;
    window.contexts = new Set();
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        const context = own.call(this, kind, ...rest);
        if (context && kind.includes("webgl")) window.contexts.add(context);
        return context;
    };
}"""


def surface(visitor):
    return visitor.player.locator(".lr-body").first


def rotate(visitor):
    visitor.drag(spot(surface(visitor), 0.5, 0.5), spot(surface(visitor), 0.62, 0.51))
    visitor.settle()


def test_it_opens_playing_and_an_upload_plays_to_its_answer(visitor):
    visitor.open()
    expect(visitor.player.get_by_role("button", name="Pause")).to_be_visible()
    expect(visitor.player).not_to_have_attribute("data-step", "0")
    controls = visitor.slider("Learning rate").bounding_box()
    assert controls["y"] + controls["height"] < 768
    visitor.upload(HOUSES)
    visitor.player.get_by_label("Speed").select_option("4")
    expect(visitor.player.locator(".lr-equation")).to_have_text("price = 50000 + 100·area")
    expect(visitor.player.get_by_role("button", name="Play")).to_be_visible()
    expect(visitor.player).to_contain_text(
        f"Arrived at the best fit in {visitor.player.get_attribute('data-step')} steps."
    )


def test_reduced_motion_waits_and_scrubbing_back_restores_the_picture(visit):
    visitor = visit(reduced_motion="reduce").open()
    expect(visitor.player).to_have_attribute("data-step", "0")
    visitor.settle()
    at_first = visitor.ask(OVERLAYS)
    visitor.page.keyboard.press("ArrowRight")
    visitor.click("Forward").click("Forward").click("Back")
    expect(visitor.player).to_have_attribute("data-step", "2")
    expect(visitor.player.locator(".lr-verdict")).to_contain_text("Step 2: rolling downhill")
    expect(visitor.player).not_to_contain_text("Arrived")
    visitor.slider("Step").press("End")
    assert all(now != before for now, before in zip(visitor.ask(OVERLAYS), at_first, strict=True))
    visitor.drag(spot(visitor.slider("Step"), 0.99), spot(visitor.slider("Step"), -0.1))
    assert visitor.ask(OVERLAYS) == at_first
    visitor.player.get_by_label("Misses").check()
    assert visitor.ask(OVERLAYS)[1] != at_first[1]
    surface(visitor).press(" ")
    expect(visitor.player).not_to_have_attribute("data-step", "0")


def test_the_dial_redraws_while_dragged_with_no_server_call(visitor):
    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    dial = visitor.open().slider("Learning rate")
    before = len(sent)
    visitor.drag(spot(dial, 0.6), spot(dial, 0.99), release=False)
    expect(visitor.player).to_have_attribute("data-outcome", "diverged")
    expect(visitor.player).to_contain_text("diverging")
    visitor.page.mouse.move(*spot(dial, 0.75))
    expect(visitor.player).to_have_attribute("data-outcome", "converged")
    assert len(sent) == before > 0
    visitor.page.mouse.up()
    expect(visitor.page).to_have_url(re.compile("learning_rate=0"))


def test_presets_a_typed_rate_and_the_fixes(visitor):
    visitor.open().upload(HOUSES)
    for preset, outcome in (
        ("Too small", "unfinished"),
        ("Too large", "converged"),
        ("Diverges", "diverged"),
    ):
        expect(visitor.click(preset).player).to_have_attribute("data-outcome", outcome)
    expect(visitor.click("Use rate 0.2").player).to_have_attribute("data-outcome", "converged")
    visitor.select("Scaling", "None (raw values)")
    visitor.player.get_by_label("Exact rate").fill("0.01")
    visitor.page.keyboard.press("Enter")
    expect(visitor.player).to_contain_text("the learning rate 0.01 is above this data's limit of 6.6")
    expect(visitor.player).to_contain_text("this run has no equation")
    expect(visitor.player).not_to_contain_text(re.compile("NaN|Infinity|undefined"))
    expect(visitor.click("Turn scaling on").player).to_have_attribute("data-outcome", "converged")
    expect(visitor.select("Solver", "Exact (no steps)").player).to_contain_text("took no steps")


def test_the_view_and_one_webgl_context_survive_30_changes(visitor):
    visitor.page.add_init_script(COUNT_CONTEXTS)
    first = visitor.open().ask(CAMERA)
    rotate(visitor)
    turned = visitor.ask(CAMERA)
    assert turned != pytest.approx(first, abs=0.1)
    for change in range(30):
        shown = visitor.ask("player.show.id")
        visitor.sidebar.get_by_role("slider", name="Degree").press(
            "ArrowRight" if change // 10 % 2 == 0 else "ArrowLeft"
        )
        visitor.page.wait_for_function(
            "id => document.querySelector('.lr-player').linregPlayer.show.id !== id", arg=shown
        )
    visitor.click("Too large").click("Contours").click("3D").go("Data").go("Descent")
    expect(visitor.player).to_be_visible()
    assert visitor.settle().ask(CAMERA) == pytest.approx(turned, abs=1e-6)
    assert visitor.page.evaluate("[...contexts].filter((context) => !context.isContextLost()).length") == 1


def test_the_overlay_is_within_a_pixel_of_a_real_marker(visit):
    visitor, point = visit(reduced_motion="reduce").open(), [0.3, -0.4, 1.1]
    rotate(visitor)
    visitor.page.set_viewport_size({"width": 1500, "height": 860})
    visitor.settle().page.mouse.wheel(0, 120)
    visitor.settle()
    x, y, z = ([value] for value in visitor.ask(f"player.panels[0].placer()({point})"))
    marker = {
        "type": "scatter3d",
        "mode": "markers",
        "x": x,
        "y": y,
        "z": z,
        "marker": {"color": "#ff00ff", "size": 6},
    }
    visitor.ask(f"void await player.Plotly.addTraces(player.panels[0].plot, {marker})")
    pixels = np.array(Image.open(io.BytesIO(visitor.settle().page.screenshot())).convert("RGB"), float)
    rows, columns = np.nonzero(np.abs(pixels - [255, 0, 255]).sum(axis=-1) < 120)
    ours = np.add(spot(surface(visitor), 0, 0), visitor.ask(f"player.panels[0].projector()({point})")[:2])
    assert np.hypot(columns.mean() + 0.5 - ours[0], rows.mean() + 0.5 - ours[1]) < 1


@pytest.mark.parametrize("flat", [False, True])
def test_a_click_drops_the_ball_there(visitor, flat):
    visitor.open()
    if flat:
        visitor.click("Contours")
    x, y, _ = visitor.ask("player.panels[0].spec.mirror")
    place = [-0.6 * x, 0.4 * y]
    wanted = visitor.ask(f"player.panels[0].projector()({[*place, 0.52]})")[:2]
    visitor.page.mouse.click(*np.add(spot(surface(visitor), 0, 0), wanted))
    expect(visitor.player.get_by_role("button", name="Reset start")).to_be_visible()
    assert visitor.ask("[...player.moments[0].frames[0].ball.slice(0, 2)]") == pytest.approx(place, abs=0.06)
    expect(visitor.click("Reset start").player.get_by_role("button", name="Reset start")).to_be_hidden()


def test_a_zoom_stays_with_its_picture_and_a_button_resets_the_view(visit):
    visitor = visit(reduced_motion="reduce").open()
    first, reset = visitor.ask(CAMERA), visitor.player.get_by_role("button", name="Reset view")
    visitor.page.mouse.move(*spot(surface(visitor)))
    visitor.page.mouse.wheel(0, -300)
    expect(reset).to_be_visible()
    assert visitor.select("Data", "Penguin body mass").ask(CAMERA) == pytest.approx(first, abs=1e-6)
    rotate(visitor)
    assert visitor.click("Reset view").ask(CAMERA) == pytest.approx(first, abs=1e-6)
    expect(reset).to_be_hidden()


def test_points_have_names_the_start_can_be_zeros_and_a_new_rate_is_tested(visit):
    visitor = visit(reduced_motion="reduce").open()
    fit = visitor.player.locator(".lr-body").nth(1)
    visitor.page.mouse.move(
        *np.add(spot(fit, 0, 0), visitor.ask("player.panels[1].pixel(player.panels[1].points[0])"))
    )
    expect(fit).to_have_attribute("data-pointed", "Afghanistan")
    expect(visitor.click("Start from zeros").player.locator(".lr-equation")).to_have_text(
        "life expectancy = 0"
    )
    assert visitor.click("Too large").ask("player.tracks[0].unseen.texts.at(-1)").startswith("misses by 7.")


def test_several_features_get_a_cut_a_slice_and_predicted_against_actual(visitor):
    visitor.open("?data=penguins&features=species&features=flipper length (mm)")
    expect(visitor.player).to_contain_text("a cut through 4 dimensions")
    assert visitor.ask("player.panels[1].spec.levels.map((level) => level.name)") == [
        "Adelie",
        "Chinstrap",
        "Gentoo",
    ]
    visitor.select("Slice the surface", "intercept").select("Slice the surface", "flipper length (mm)")
    expect(visitor.player).to_contain_text("a slice")
    expect(visitor.select("Fit panel", "Predicted against actual").player).to_contain_text(
        "Predicted against actual"
    )
    visitor.open("?data=machine&features=load (kN)&features=temperature (°C)")
    expect(visitor.select("Fit panel", "Two features in 3D").player).to_contain_text("Fit in 3D")


def test_without_webgl_the_contours_show(visit, playwright, request):
    browser = launch(playwright, "--disable-3d-apis")
    request.node.parent.addfinalizer(browser.close)
    visitor = visit(browser=browser).open()
    pixels = np.array(Image.open(io.BytesIO(surface(visitor).screenshot())).convert("RGB"), int)
    assert (pixels[..., 2] - pixels[..., 0] > 20).mean() > 0.3
    expect(visitor.player).not_to_have_attribute("data-step", "0")


def test_a_saved_picture_has_the_surface_and_the_path(visitor):
    visitor.open().slider("Step").press("End")
    with visitor.page.expect_download() as download:
        visitor.click("Save").click("Save PNG")
    picture = np.array(Image.open(download.value.path()).convert("RGB"), int)
    left = picture[picture.shape[0] // 6 :, : picture.shape[1] // 2]
    assert (np.abs(left - [232, 89, 12]).sum(axis=-1) < 30).sum() > 300
    assert (left[..., 2] - left[..., 0] > 30).mean() > 0.05


def test_a_run_that_is_slow_to_test_still_gets_its_unseen_line_and_its_doubt(visitor):
    visitor.open("?data=curve&solver=stochastic")
    assert visitor.ask("player.tracks[0].unseen.texts.at(-1)").startswith("misses by")
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(600_000, 2)).round(3), columns=["x", "y"])
    visitor.upload(noise.to_csv(index=False)).slider("Step").press("End")
    expect(visitor.player).to_contain_text("no better than guessing")
