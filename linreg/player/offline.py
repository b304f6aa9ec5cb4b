"""The player and its shows as one HTML file that needs neither a network nor Python."""

import json

from linreg.figures.page import html_page
from linreg.figures.show import Show, programme
from linreg.player import assets

_ALLOWED = "script-src 'unsafe-inline' 'unsafe-eval'; img-src data: blob:"
_PAGE_STYLE = """
:root { color-scheme: light dark; --st-font: system-ui, sans-serif;
  --st-text-color: light-dark(#22252b, #f2f3f5); --st-background-color: light-dark(#ffffff, #14161b); }
body { margin: 1rem 3vw; background: var(--st-background-color); }
"""


def offline_page(title: str, *shows: Show) -> str:
    # With no "<" left in the data, no column name can end the script element.
    data = json.dumps(programme(*shows), allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")
    body = f"""<main></main>
<script type="application/json" id="programme">{data}</script>
<script>{assets.PLOTLY.read_text(encoding="utf-8")}</script>
<script type="module">{assets.script("in_a_file.js")}</script>"""
    return html_page(title, _PAGE_STYLE + assets.styles(), body, _ALLOWED)
