"""The links of the manual's class open what they promise."""

import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from streamlit.testing.v1 import AppTest

from tests.ui.test_walk import SCRIPT

ROOT = Path(__file__).parents[2]
LINKS = re.findall(r"\((http://localhost:8501\S*)\)", (ROOT / "docs/using.md").read_text(encoding="utf-8"))


def test_the_class_has_links():
    assert len(LINKS) >= 8


@pytest.mark.parametrize("link", LINKS)
def test_a_link_opens_a_player_with_no_complaint(link):
    address, app = urlsplit(link), AppTest.from_string(SCRIPT, default_timeout=120)
    app.session_state["page"] = str(ROOT / "pages" / f"{address.path.strip('/') or 'descent'}.py")
    app.query_params.update(parse_qs(address.query))
    app.run()
    assert not (app.exception or app.error or app.info)
    assert len(app.get("bidi_component")) == 1
