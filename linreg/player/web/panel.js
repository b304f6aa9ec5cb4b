// A static Plotly plot, drawn only when it changes, under a canvas that is painted on every frame.

import { element, keyEntries, setText } from "./dom.js";
import { areaOf } from "./plotly_internals.js";

const ruler = element("canvas").getContext("2d");

// At most two lines of this width, broken between words where there are any.
function wrapped(text, width, font) {
  ruler.font = font;
  const fits = (line) => ruler.measureText(line).width <= width;
  const cut = (rest, tail) => {
    if (fits(rest)) return rest;
    const letters = [...rest];
    while (letters.length > 1 && !fits(letters.join("") + tail)) letters.pop();
    const most = letters.join("");
    return rest.slice(0, most.length + 1).match(/^.+(?=[ _])/)?.[0] ?? most;
  };
  const first = cut(text, ""), rest = text.slice(first.length).trim(), second = cut(rest, "…");
  return rest ? `${first}<br>${second}${second === rest ? "" : "…"}` : first;
}

export class Panel {
  // Its place among the show's panels of the same kind.
  number = 0;
  saving = false;
  // Where the pointer is, for a panel that watches it.
  pointed = null;
  still = element("canvas");

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.title = element("strong");
    this.note = element("span", { class: "lr-note" });
    this.key = element("span", { class: "lr-key" });
    this.tools = element("span", { class: "lr-tools" });
    this.plot = element("div", { class: "lr-plot", "aria-hidden": "true" });
    this.canvas = element("canvas", { role: "img" });
    this.body = element("div", { class: "lr-body" }, this.plot, this.canvas);
    const heading = element("div", { class: "lr-heading" }, this.title, this.key, this.note, this.tools);
    this.element = element("div", { class: "lr-panel" }, heading, this.body);
    this.resizes = new ResizeObserver(() => this.render());
    this.resizes.observe(this.body);
  }

  load(spec) {
    this.spec = spec;
    this.stillAt = null;
    setText(this.title, spec.title);
    setText(this.note, spec.note);
    this.key.replaceChildren(...keyEntries(spec.key));
    this.canvas.setAttribute("aria-label", spec.summary);
  }

  // What `figure` depends on, besides size and theme.
  get source() {
    return this.spec.axes;
  }

  /** @returns {any} */
  figure() {
    const { theme } = this.player, [x, y] = this.spec.axes.map((axis) => this.axis(axis));
    // The labels up the side take their room from the axis across.
    const side = 2 + 0.5 * Math.max(6, ...(y.ticktext ?? []).map((text) => text.length));
    for (const [{ title }, room] of [[x, this.size.width - side * theme.em], [y, this.size.height - 3.5 * theme.em]]) {
      title.text = wrapped(title.text ?? "", Math.max(room, 7 * theme.em), `${title.font.size}px ${theme.font}`);
    }
    const margin = { l: 3.4 * theme.em, r: 10, t: 4, b: 2.6 * theme.em };
    return { data: [{ x: [], y: [] }], layout: this.layout({ xaxis: x, yaxis: y, margin }), config: { staticPlot: true, typesetMath: false } };
  }

  axis(axis) {
    const { theme } = this.player, copy = structuredClone(axis);
    return { ...copy, title: { ...copy.title, font: { size: 0.9 * theme.em } }, gridcolor: theme.grid, linecolor: theme.grid };
  }

  layout(own) {
    const { theme } = this.player, clear = "rgba(0,0,0,0)";
    const font = { color: theme.text, family: theme.font, size: 0.8 * theme.em };
    return { ...this.size, font, paper_bgcolor: clear, plot_bgcolor: clear, showlegend: false, ...own };
  }

  // Whether Plotly draws anything here.
  get plotted() {
    return true;
  }

  // The figure as it is on screen, for a saved picture.
  snapshot() {
    return this.figure();
  }

  async render() {
    const { plot, player } = this;
    const size = { width: this.body.clientWidth, height: this.body.clientHeight };
    if (size.width < 20 || size.height < 20) return;
    this.size = size;
    plot.hidden = !this.plotted;
    const signature = JSON.stringify([this.source, this.size, player.readTheme()]);
    if (this.plotted && this.drawn !== signature) {
      this.drawn = signature;
      this.figured = this.figure();
      await player.Plotly.react(plot, this.figured);
    }
    this.rendered();
    this.paint(player.moments);
  }

  rendered() {
    this.stillAt = null;
    this.area = this.plotted ? areaOf(this.plot) : { left: 0, top: 0, ...this.size };
  }

  // From shares of the axes to pixels, and back.
  pixel([x, y]) {
    const { left, top, width, height } = this.area;
    return [left + x * width, top + (1 - y) * height];
  }

  pointer(event) {
    const box = this.body.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  share(event) {
    const [x, y] = this.pointer(event), { left, top, width, height } = this.area;
    return [(x - left) / width, 1 - (y - top) / height];
  }

  clip(context) {
    context.beginPath();
    context.rect(this.area.left, this.area.top, this.area.width, this.area.height);
    context.clip();
  }

  // What stands still from frame to frame is drawn once and then copied, until `stillAt` is cleared.
  drawStill(context, draw) {
    const { width, height } = this.canvas;
    if (this.stillAt !== width) {
      this.stillAt = width;
      const own = Object.assign(this.still, { width, height }).getContext("2d");
      own.setTransform(context.getTransform());
      draw(own);
    }
    context.drawImage(this.still, 0, 0, this.size.width, this.size.height);
  }

  // What moves. Each kind of panel has its own.
  draw(_context, _moments, _theme) {}

  paint(moments, ratio = devicePixelRatio) {
    if (!this.area) return;
    const { canvas, size } = this, context = canvas.getContext("2d");
    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.save();
    context.clearRect(0, 0, width, height);
    context.scale(ratio, ratio);
    this.draw(context, moments, this.player.theme);
    context.restore();
  }

  discardPlot() {
    this.player.Plotly.purge(this.plot);
  }

  destroy() {
    this.resizes.disconnect();
    this.discardPlot();
    this.element.remove();
    this.area = null;
  }
}
