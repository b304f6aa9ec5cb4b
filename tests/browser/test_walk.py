"""A short seeded walk in a real browser, where JavaScript errors show. LINREG_WALK_STEPS lengthens it."""

import os
import random
import re

import pytest

from tests.support import shops

STEPS = 2 * int(os.environ.get("LINREG_WALK_STEPS", 8))
CONTROLS = ":is(button, [role=combobox], input[type=range], input[type=checkbox], summary)"
# These leave the page, or wait for the system.
AVOIDED = re.compile("Upload|Paste|Export|Save|Download|Workbook|CSV|script|Full screen|Help|keyboard_")


def usable(region):
    """The name, role and middle of each control in view that nothing covers."""
    found = region.locator(CONTROLS).evaluate_all(
        """(all) => all.flatMap((one) => {
            const box = one.getBoundingClientRect(), middle = [box.x + box.width / 2, box.y + box.height / 2];
            const free = !one.disabled && one.contains(document.elementFromPoint(...middle));
            return free ? [[`${one.ariaLabel ?? ""} ${one.innerText}`, one.role, middle]] : [];
        })"""
    )
    return [control for control in found if not AVOIDED.search(control[0])]


def act(visitor, chance):
    page, luck = visitor.page, chance.random()
    controls = usable(visitor.sidebar if luck > 0.7 else visitor.main)
    if luck < 0.3 or not controls:
        link = chance.choice(page.get_by_test_id("stTopNavLink").filter(visible=True).all())
        name = link.inner_text()
        link.click()
        return name
    name, role, middle = chance.choice(controls)
    page.mouse.click(*middle)
    if role == "combobox":
        for key in ["ArrowDown"] * chance.randint(1, 4) + ["Enter"]:
            page.keyboard.press(key)
    return name


@pytest.mark.parametrize("data", ["penguins", "upload"])
def test_no_walk_meets_an_error(visit, data):
    visitor, chance, trail, logged = visit(), random.Random(data), [], []
    visitor.page.on("console", lambda message: message.type == "error" and logged.append(message.text))
    visitor.open("?data=penguins")
    if data == "upload":
        visitor.upload(shops().to_csv(index=False))
    for _ in range(STEPS):
        trail.append(act(visitor, chance))
        visitor.settle().page.keyboard.press("Escape")
        assert not visitor.errors + logged, trail
        assert not visitor.page.get_by_test_id("stException").count(), trail
        assert not re.findall(r"\b(?:NaN|nan|undefined|Infinity)\b", visitor.main.inner_text()), trail
