"""The player and its shows as one HTML file that needs neither a network nor Python."""

import html
import json

from linreg.figures.show import Show, programme
from linreg.player import assets

_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'unsafe-inline'; img-src data: blob:"
)
_PAGE_STYLE = """
:root { color-scheme: light dark; --st-font: system-ui, sans-serif;
  --st-text-color: light-dark(#22252b, #f2f3f5); --st-background-color: light-dark(#ffffff, #14161b); }
body { margin: 1rem 3vw; background: var(--st-background-color); }
"""


def offline_page(title: str, *shows: Show) -> str:
    # With no "<" left in the data, no column name can end the script element.
    data = json.dumps(programme(*shows), allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{html.escape(title)}</title>
<style>{_PAGE_STYLE}{assets.styles()}</style>
</head>
<body>
<main></main>
<script type="application/json" id="programme">{data}</script>
<script>{assets.PLOTLY.read_text(encoding="utf-8")}</script>
<script type="module">{assets.script("in_a_file.js")}</script>
</body>
</html>
"""
