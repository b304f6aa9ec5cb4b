"""A page or two to take home: one HTML file with no script, laid out for printing."""

from collections.abc import Iterable, Sequence
from html import escape

from linreg.analysis import Analysis
from linreg.explain import notes
from linreg.explain.findings import Item
from linreg.figures import findings
from linreg.figures.diagram import DiagramPanel
from linreg.figures.page import html_page
from linreg.figures.story import check_tellable
from linreg.figures.svg import svg

_STYLE = """
@page { margin: 14mm; }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 10pt/1.35 system-ui, sans-serif;
  color: #22252b; background: white; overflow-wrap: anywhere; print-color-adjust: exact; }
h1 { margin: 0; font-size: 1.9em; line-height: 1.2; }
h2 { margin: 1em 0 0.3em; font-size: 1.2em; border-bottom: 1px solid #c9ccd1; break-after: avoid; }
p, ul, dl { margin: 0.3em 0; }
dl { display: grid; grid-template-columns: 8.5em 1fr; gap: 0.25em 1em; }
dt { font-weight: 700; }
dd, figure { margin: 0; }
figure, dl, .whole { break-inside: avoid; }
svg { display: block; width: 100%; fill: #22252b; }
.answer { padding: 0.7em 1em; background: #eef6f3; border-radius: 0.4em; }
.charts { display: grid; grid-template-columns: 1fr 1fr; gap: 0.6em 1.6em; }
.charts figure { display: flex; flex-direction: column; justify-content: space-between; }
.charts figure:last-child:nth-child(odd) { grid-column: 1 / -1; }
.entry { display: inline-block; margin-right: 0.6em; }
small, .small { font-size: 0.85em; color: #50555e; }
@media print { body { max-width: none; margin: 0; padding: 0; } }
@media screen and (max-width: 560px) { .charts, dl { grid-template-columns: 1fr; } }
"""
_SIGNS = {"solid": "━", "dashed": "╍", "dot": "●"}


def _figure(panel: DiagramPanel, caption: str, wide: bool) -> str:
    key = " ".join(
        f'<span class="entry"><span style="color:{entry["colour"]}">{_SIGNS[entry["style"]]}</span> '
        f"{escape(entry['label'])}</span>"
        for entry in panel.get("key", [])
    )
    is_bars = not panel["axes"][0]["tickvals"]
    size = (740, 120 if is_bars and len(panel["marks"]) <= 6 else 200) if wide else (360, 215)
    picture = f"<div>{svg(panel, *size)}<small>{key} {escape(panel['note'])}</small></div>"
    return f"<figure><figcaption>{escape(caption)}</figcaption>{picture}</figure>"


def _charts(captioned: list[tuple[DiagramPanel, str]]) -> str:
    """Two to a row. One that is left over takes the whole width."""
    figures = (
        _figure(*pair, wide=i == len(captioned) - 1 and i % 2 == 0) for i, pair in enumerate(captioned)
    )
    return f'<div class="charts">{"".join(figures)}</div>'


def _listing(items: Iterable[Item], style: str = "") -> str:
    rows = "".join(f"<dt>{escape(heading)}</dt><dd>{escape(text)}</dd>" for heading, text in items)
    return f'<dl class="{style}">{rows}</dl>'


def report_page(
    model: Analysis, with_points: bool = True, source: str = "", receipt: Sequence[str] = ()
) -> str:
    """`source` names the data, and `receipt` holds the notes on how it was read."""
    check_tellable(model)
    found = findings.findings_of(model)
    accuracy = [(panel, panel["title"]) for panel in findings.accuracy(found, with_points)]
    drivers = [(findings.importance(found), found.ranking)] * (len(found.effects) > 1)
    drivers += [(findings.effect(found, one.place, with_points), found.effect(one)) for one in found.top]
    section = f"<h2>What goes with {escape(found.target)}</h2>{_charts(drivers)}"
    narrowed = notes.about_rows(model.design)
    data = found.receipt(source, receipt, with_points)
    body = f"""<h1>{escape(found.title)}</h1>
<p>{escape(found.question)} {escape(narrowed)}</p>
{_listing(found.answer, "answer")}
{section * bool(drivers)}
<div class="whole"><h2>How good is it?</h2>
<p>{escape(found.accuracy_in_full)}</p>
{_charts(accuracy)}</div>
<h2>What it can't tell us</h2>
{_listing(found.limits)}
<h2>The data</h2>
<p class="small">{escape(data)}</p>
<h2>The method</h2>
<p class="small">{escape(found.method)}</p>
<p class="small">{escape(found.equation)}</p>"""
    return html_page(found.title, _STYLE, body)
