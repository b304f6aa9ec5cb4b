// A chart of marks that Python placed (figures/diagram.py), and the knob that swaps them.

import { element, numeral, setText } from "./dom.js";
import { rowsOf, trailOf } from "./frames.js";
import { arrow, diamond, dot, dots, label, line, polygon } from "./paint.js";
import { Panel } from "./panel.js";
import { PULL_MARKS } from "./pull.js";

const WAVE_POINTS = 240;

// Each draws one kind of mark, at `places` in pixels.
const STILL = {
  line: (context, places, { colour, width = 2, dashed }) => line(context, places, colour, width, { dashed }),
  area: (context, places, { colour, solid, edged = true }) => polygon(context, places, solid ? colour : `${colour}30`, edged ? colour : null),
  dots: (context, places, { colour, size = 0.35, alpha = 1 }, theme) => dots(context, places, size * theme.em, colour, alpha),
  diamonds: (context, [at], { colour, size }, theme) => diamond(context, at, size * theme.em, colour, theme.background),
  text: (context, [at], { colour, text, align }, theme) => label(context, text, at, theme, { colour, align }),
};

// Each draws from one part of a playing track's frames.
const MOVING = {
  trail(context, panel, moment, { part, numbered }, theme, number) {
    const { travelled, whole } = trailOf(moment, part), { colour } = moment.track, way = travelled.map((place) => panel.pixel(place));
    if (!numbered) line(context, whole.map((place) => panel.pixel(place)), colour, 1, { alpha: 0.35 });
    line(context, way, colour, 1.5);
    dots(context, way.slice(0, -1), 0.2 * theme.em, colour, 1);
    dot(context, way.at(-1), 0.6 * theme.em, colour, theme.background);
    if (numbered) label(context, String(number), way.at(-1), theme, { colour: "white", halo: null });
    if (travelled.at(-1)[1] > 1) label(context, "▲ the ball is above the chart", panel.pixel([0.5, 0.84]), theme);
  },
  segment: (context, panel, { frame }, { part, dashed }, theme) => line(context, panel.ends(frame[part]), theme.text, 1.5, { dashed }),
  arrow(context, panel, { frame, ended }, { part }, theme) {
    const [from, to] = panel.ends(frame[part]);
    if (!ended) arrow(context, from, to, 0.55 * theme.em, theme.text, theme.background);
  },
  sum(context, panel, { frame }, { part, text }, theme) {
    label(context, text.replace(/\{(\d)\}/g, (_, i) => numeral(frame[part][i]).replace(/^-/, "−")), panel.pixel([0.5, 0.94]), theme, { size: 1.1 });
  },
  wave(context, panel, { now, track }, { part }) {
    const [middle, height, pace, shift] = now(part), at = (x) => panel.pixel([x, middle + height * Math.cos(pace * x + shift)]);
    line(context, Array.from({ length: WAVE_POINTS + 1 }, (_, i) => at(i / WAVE_POINTS)), track.colour, 2);
  },
};

export class DiagramPanel extends Panel {
  /** @param {Player} player */
  constructor(player) {
    super(player);
    this.body.addEventListener("pointerdown", (event) => this.draggable && player.pull.grab(event, this));
    this.body.addEventListener("keydown", (event) => this.draggable && player.pull.press(event));
    this.body.setAttribute("role", "group");
  }

  load(spec) {
    super.load(spec);
    this.draggable = spec.marks.some(({ kind }) => kind === "held");
    this.body.classList.toggle("lr-movable", this.draggable);
    this.body.tabIndex = this.draggable ? 0 : -1;
    this.body.setAttribute("aria-label", this.draggable ? "The point. Arrow keys move it." : spec.title);
  }

  get source() {
    return [this.spec.axes, this.spec.square];
  }

  figure() {
    const figure = super.figure(), { margin } = figure.layout;
    if (!this.spec.square) return figure;
    margin.l = 4 * this.player.theme.em;
    margin.b = 3.2 * this.player.theme.em;
    const spare = this.size.height - margin.t - margin.b - (this.size.width - margin.l - margin.r);
    for (const side of spare > 0 ? "tb" : "lr") margin[side] += Math.abs(spare) / 2;
    return figure;
  }

  ends(part) {
    return [this.pixel([part[0], part[1]]), this.pixel([part[2], part[3]])];
  }

  draw(context, moments, theme) {
    this.clip(context);
    for (const mark of [...this.spec.marks, ...(this.player.show.marks?.[this.number] ?? [])]) {
      if (mark.kind in STILL) {
        STILL[mark.kind](context, rowsOf(mark.points).map((place) => this.pixel(place)), { ...mark, colour: mark.colour ?? theme.text }, theme);
      } else if (mark.kind in MOVING) {
        const own = moments.filter(({ frame }) => mark.part in frame);
        for (const [i, moment] of own.entries()) MOVING[mark.kind](context, this, moment, mark, theme, i + 1);
      } else {
        PULL_MARKS[mark.kind](context, this, this.player.pull, mark, theme);
      }
    }
  }
}

export class Knob {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.name = element("span", { class: "lr-name" });
    this.slider = element("input", { type: "range", min: 0, oninput: () => this.turn(), onchange: () => player.transport.restart() });
    this.text = element("span", { class: "lr-value" });
    this.element = element("div", { class: "lr-knob" }, this.name, this.slider, this.text);
  }

  load(spec) {
    // The same control in a new show, such as with momentum switched on, stays where it was put.
    const same = spec && spec.name === this.spec?.name && spec.stops.length === this.spec.stops.length;
    this.spec = spec;
    this.element.hidden = !spec;
    if (!spec) return;
    setText(this.name, spec.name);
    this.slider.setAttribute("aria-label", spec.name);
    this.slider.max = String(spec.stops.length - 1);
    if (!same) this.slider.valueAsNumber = spec.first;
    this.apply();
  }

  apply() {
    const { text, changes } = this.spec.stops[this.slider.value];
    Object.assign(this.player.show, changes);
    setText(this.text, text);
    this.slider.setAttribute("aria-valuetext", text);
  }

  get setting() {
    return `${this.spec.name}: ${this.text.textContent}`;
  }

  turn() {
    this.apply();
    this.player.select(...this.player.show.shown);
  }
}
