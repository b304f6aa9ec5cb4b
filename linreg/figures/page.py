"""The frame of an HTML file to send: it can load nothing from outside itself."""

import html


def html_page(title: str, style: str, body: str, allowed: str = "") -> str:
    """`allowed` adds to the Content-Security-Policy."""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; {allowed}">
<title>{html.escape(title)}</title>
<style>{style}</style>
</head>
<body>
{body}
</body>
</html>
"""
