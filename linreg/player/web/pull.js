// One point to drag. Python sent each fit at two heights for every place across, and the fits are linear in between.

import { clamp } from "./dom.js";
import { rowsOf } from "./frames.js";
import { arrow, diamond, dot, dots, label, line } from "./paint.js";
import { ARROWS } from "./scene_panel.js";
import { shade } from "./surface_panel.js";

const CURVES = 3, CONTOURS = 7;

export class Pull {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  load(spec) {
    this.spec = spec;
    if (spec) this.place(spec.first[0], spec.first[1]);
  }

  place(index, height) {
    this.index = index;
    this.handle = this.spec.handles[index];
    this.height = clamp(height, 0.02, 0.98);
    this.curves = rowsOf(this.handle.curves).map((row) => row.subarray(0, CURVES).map((low, k) => low + this.height * row[CURVES + k]));
    const before = rowsOf(this.spec.before), moved = (k) => Math.max(...before.map((row, i) => row[1] * Math.abs(this.curves[i][k] - row[2 + k])));
    this.player.show.caption = this.spec.text.replace(/\{(\d)\}/g, (_, k) => (100 * moved(Number(k))).toFixed());
  }

  move(index, height) {
    this.place(index, height);
    this.player.paint();
  }

  get points() {
    return this.spec.points ? rowsOf(this.spec.points) : [];
  }

  // One of the rows moves up and down. Anywhere else, an added point goes wherever it is dragged.
  grab(event, panel) {
    const { places, handles } = this.spec, [x, y] = panel.pointer(event);
    const away = this.points.map((point, i) => panel.pixel(i === this.handle.row ? [point[0], this.height] : point)).map((at) => Math.hypot(at[0] - x, at[1] - y));
    const row = Math.min(...away) < 0.7 * this.player.theme.em ? away.indexOf(Math.min(...away)) : null;
    const follow = (moved) => {
      const [across, up] = panel.share(moved), share = (across - handles[0].x) / (handles[places - 1].x - handles[0].x);
      this.move(row === null ? Math.round(clamp(share, 0, 1) * (places - 1)) : places + row, up);
    };
    panel.body.setPointerCapture(event.pointerId);
    panel.body.onpointermove = follow;
    panel.body.onlostpointercapture = () => (panel.body.onpointermove = null);
    follow(event);
  }

  press(event) {
    const way = ARROWS[event.key], { places } = this.spec;
    if (!way) return;
    event.preventDefault();
    this.move(this.index < places ? clamp(this.index + way[0], 0, places - 1) : this.index, this.height + 0.03 * way[1]);
  }
}

export const PULL_MARKS = {
  pulled(context, panel, pull, { curve, colour }) {
    line(context, rowsOf(pull.spec.before).map(([x], i) => panel.pixel([x, pull.curves[i][curve]])), colour, 3);
  },
  held(context, panel, { points, handle, height, player }, { colour }, theme) {
    const at = panel.pixel([handle.x, height]), home = points[handle.row];
    dots(context, points.filter((point) => point !== home).map((point) => panel.pixel(point)), 0.3 * theme.em, colour, 0.9);
    if (home) line(context, [panel.pixel(home), at], colour, 1, { dashed: true });
    dot(context, at, 0.6 * theme.em, player.colours.run, theme.text);
    const align = handle.x > 0.5 ? 1 : -1;
    label(context, "drag me", [at[0] - align * theme.em, at[1]], theme, { align });
  },
  bowl(context, panel, { handle, height, player }, { colours }, theme) {
    const [low, high] = handle.optimum, centre = low.map((value, i) => value + height * (high[i] - value));
    const ring = (_, i) => rowsOf(handle.rim).map((point) => panel.pixel(centre.map((value, axis) => value + (point[axis] * (i + 1)) / CONTOURS)));
    shade(context, Array.from({ length: CONTOURS }, ring), colours);
    const [before, now] = [panel.pixel([0.5, 0.5]), panel.pixel(centre)];
    diamond(context, before, 0.5 * theme.em, player.colours.muted, "white");
    arrow(context, before, now, 0.5 * theme.em, "#1B2A41", "white");
    dot(context, now, 0.4 * theme.em, player.colours.run, "white");
    label(context, "before", [before[0], before[1] + (now[1] > before[1] ? -1.2 : 1.2) * theme.em], theme);
  },
};
