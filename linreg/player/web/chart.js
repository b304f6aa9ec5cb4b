// A still chart as a Streamlit component. This is called again on every change of data or theme.

import { element } from "./dom.js";
import { releaseWebGL } from "./plotly_internals.js";
import { loadPlotly } from "./plotly_loading.js";
import { themeOf } from "./theme.js";

const charts = new WeakMap();
// Charts in view are drawn first, and the others this many milliseconds later.
const LATER = 700;

function templateOf({ text, background, grid, solidGrid, font, em }) {
  const axis = { gridcolor: grid, zeroline: false, ticklabelstandoff: 4, title: { font: { size: 0.9 * em } } };
  const wall = { ...axis, gridcolor: solidGrid, showbackground: false };
  return {
    layout: {
      font: { color: text, family: font, size: 0.8 * em },
      paper_bgcolor: background,
      plot_bgcolor: background,
      hoverlabel: { bgcolor: background, bordercolor: solidGrid, font: { color: text } },
      xaxis: { ...axis, showgrid: false },
      yaxis: axis,
      scene: { xaxis: wall, yaxis: wall, zaxis: wall },
    },
  };
}

class Chart {
  constructor(parent) {
    this.plot = element("div", { "aria-hidden": "true" });
    this.root = element("div", { class: "lr-chart", role: "img" }, this.plot);
    this.sightings = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && this.change({ due: true }));
    this.timer = setTimeout(() => this.change({ due: true }), LATER);
    this.resizes = new ResizeObserver(() => this.change({}));
    for (const observer of [this.sightings, this.resizes]) observer.observe(this.root);
    parent.append(this.root);
  }

  change(known) {
    const { Plotly, figure, due } = (this.known = { ...this.known, ...known }), width = this.root.clientWidth;
    if (!Plotly || !due || !width) return;
    const template = templateOf(themeOf(this.root)), signature = JSON.stringify([width, template]) + figure;
    if (signature === this.drawn) return;
    this.drawn = signature;
    const { data, layout } = JSON.parse(figure);
    Plotly.react(this.plot, data, { ...layout, width, template }, { displayModeBar: false, typesetMath: false });
  }

  destroy() {
    clearTimeout(this.timer);
    for (const observer of [this.sightings, this.resizes]) observer.disconnect();
    if (this.drawn) releaseWebGL(this.plot, this.known.Plotly.purge);
    this.root.remove();
    this.known = {};
  }
}

export default function render({ parentElement, data }) {
  if (!charts.has(parentElement)) charts.set(parentElement, new Chart(parentElement));
  const chart = charts.get(parentElement);
  chart.root.setAttribute("aria-label", data.summary);
  chart.change({ figure: data.figure });
  loadPlotly(data.plotly).then(
    (Plotly) => chart.change({ Plotly }),
    (error) => chart.root.append(error.message),
  );
  return () => {
    charts.delete(parentElement);
    chart.destroy();
  };
}
