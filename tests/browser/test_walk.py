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


def usable(visitor, region):
    """Those in view that nothing covers."""
    found = region.locator(CONTROLS)
    names = found.evaluate_all(
        """(all) => all.map((one) => {
            const { x, y, width, height } = one.getBoundingClientRect();
            const top = document.elementFromPoint(x + width / 2, y + height / 2);
            return !one.disabled && one.contains(top) ? `${one.ariaLabel ?? ""} ${one.innerText}` : null;
        })"""
    )
    return [(name, found.nth(i)) for i, name in enumerate(names) if name and not AVOIDED.search(name)]


def act(visitor, chance):
    page, luck = visitor.page, chance.random()
    controls = usable(visitor, visitor.sidebar if luck > 0.7 else visitor.main)
    if luck < 0.3 or not controls:
        link = chance.choice(page.get_by_test_id("stTopNavLink").filter(visible=True).all())
        name = link.inner_text()
        link.click()
        return name
    name, control = chance.choice(controls)
    control.click()
    if options := page.get_by_role("listbox").get_by_role("option").all():
        chance.choice(options[:5]).click()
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
