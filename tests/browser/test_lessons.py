from playwright.sync_api import expect

from tests.browser.driving import spot
from tests.browser.test_descent import OVERLAYS
from tests.browser.test_present import downloaded, opened


def test_each_control_redraws_while_held_and_by_keyboard_with_no_server_call(visit, tmp_path):
    visitor, sent = visit(reduced_motion="reduce"), []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    visitor.open("lessons")
    for lesson in "One weight", "Ridge or lasso", "One valley", "One point":
        visitor.click(lesson, "radio")
        control = visitor.player.locator(".lr-movable" if lesson == "One point" else ".lr-knob input")
        control = control.filter(visible=True).first
        visitor.ask("player.transport.seek(3)")
        before, calls = visitor.ask(OVERLAYS), len(sent)
        visitor.drag(spot(control, 0.5), spot(control, 0.9), release=False)
        held = visitor.ask(OVERLAYS)
        visitor.page.mouse.up()
        control.press("ArrowLeft")
        assert before != held != visitor.ask(OVERLAYS), lesson
        assert len(sent) == calls
        box = visitor.player.bounding_box()
        assert box["y"] + box["height"] <= 768

    reader = opened(visit, downloaded(visitor, tmp_path))
    caption = reader.player.locator(".lr-caption")
    expect(caption).to_contain_text("moves the line by up to")
    said = caption.inner_text()
    reader.page.mouse.click(*spot(reader.player.locator(".lr-movable").first, 0.9, 0.7))
    expect(caption).not_to_have_text(said)
