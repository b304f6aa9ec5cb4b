// The data and the line. A step's curve is the best curve plus amounts of a few fixed shapes.

import { clamp, element } from "./dom.js";
import { rowsOf } from "./frames.js";
import { diamond, dot, label, line } from "./paint.js";
import { Panel } from "./panel.js";

// Squares are drawn for the dots nearest to these places across, far enough apart to see each.
const SQUARES_AT = [0.1, 0.37, 0.63, 0.9], MOST_GUESS_STICKS = 100;

export function curveAt(spec, amounts) {
  const shapes = rowsOf(spec.shapes);
  return rowsOf(spec.curve).map((best, i) => shapes[i].reduce((sum, value, k) => sum + value * amounts[k], best[1]));
}

export function pointRadius(points, theme) {
  return theme.em * clamp(1.05 / points.length ** 0.3, 0.11, 0.32);
}

export function watchPointer(panel) {
  const point = (at) => {
    panel.pointed = at;
    if (panel.spec.names) panel.paint(panel.player.moments);
  };
  panel.body.addEventListener("pointermove", (event) => point(panel.pointer(event)));
  panel.body.addEventListener("pointerleave", () => point(null));
}

// Names the row whose dot, at one of `places`, is under the pointer.
export function drawName(context, { pointed, spec, body }, places, theme) {
  const distances = pointed && spec.names ? places.map(([x, y]) => Math.hypot(x - pointed[0], y - pointed[1])) : [];
  const least = Math.min(...distances), i = least < theme.em ? distances.indexOf(least) : -1, name = spec.names?.[i] ?? "";
  if (body.dataset.pointed !== name) body.dataset.pointed = name;
  if (!name) return;
  dot(context, places[i], 0.45 * theme.em, null, theme.text);
  label(context, name, [places[i][0], places[i][1] + (places[i][1] < 2.5 * theme.em ? 1.2 : -1.2) * theme.em], theme, { size: 1 });
}

export class FitPanel extends Panel {
  /** @param {Player} player */
  constructor(player) {
    super(player);
    this.sticks = element("input", { type: "checkbox", onchange: () => player.prefer({ sticks: this.sticks.checked }) });
    this.sticksLabel = element("label", { title: "Draw each point's miss (residual) as a stick" }, this.sticks, "Misses");
    this.tools.append(this.sticksLabel);
    this.body.onpointerdown = (event) => player.guess.grab(event, this);
    watchPointer(this);
  }

  load(spec) {
    super.load(spec);
    const { show, preferences, guess } = this.player;
    this.sticks.checked = Boolean(preferences.sticks);
    this.sticksLabel.hidden = show.shown.length !== 1 || !spec.points || Boolean(show.story);
    this.body.classList.toggle("lr-draggable", guess.active);
    if (guess.active) this.body.append(...guess.handles);
    this.points = spec.points ? rowsOf(spec.points) : [];
    this.curve = rowsOf(spec.curve);
  }

  get radius() {
    return pointRadius(this.points, this.player.theme);
  }

  // A value for each place of the curve, split by level.
  strands(values) {
    const length = values.length / this.spec.strands;
    return Array.from({ length: this.spec.strands }, (_, i) => values.slice(i * length, (i + 1) * length));
  }

  // The height of a curve at a point's position.
  heightUnder(heights, [x, , level = 0]) {
    const first = this.curve[0][0], last = heights.length / this.spec.strands - 1, at = (i) => heights[level * (last + 1) + Math.min(i, last)];
    const place = last && clamp(((x - first) / (this.curve[last][0] - first)) * last, 0, last), below = Math.floor(place);
    return this.spec.form === "levels" ? at(Math.round(place)) : at(below) + (place - below) * (at(below + 1) - at(below));
  }

  drawCurve(context, heights, colour, width, options) {
    const places = heights.map((height, i) => [this.curve[i][0], height]), reach = 0.4 / heights.length;
    const pieces = this.spec.form === "levels" ? places.map(([x, y]) => [[x - reach, y], [x + reach, y]]) : this.strands(places);
    for (const [i, piece] of pieces.entries()) {
      line(context, piece.map((place) => this.pixel(place)), this.spec.levels?.[i].colour ?? colour, width, options);
    }
  }

  drawPoints(context, points, colour) {
    const { radius } = this, unseen = new Set(this.spec.unseen);
    context.globalAlpha = points.length > 500 ? 0.55 : 0.85;
    for (const [i, point] of points.entries()) if (!unseen.has(i)) dot(context, this.pixel(point), radius, this.spec.levels?.[point[2]].colour ?? colour);
    context.globalAlpha = 1;
    for (const i of unseen) diamond(context, this.pixel(points[i]), 1.5 * radius, this.player.colours.unseen);
  }

  drawCloud(context) {
    this.drawStill(context, (own) => this.drawPoints(own, this.points, this.player.colours.points));
  }

  drawSticks(context, points, heightOf, colour) {
    context.beginPath();
    for (const point of points) {
      context.moveTo(...this.pixel(point));
      context.lineTo(...this.pixel([point[0], clamp(heightOf(point), -1, 2)]));
    }
    Object.assign(context, { strokeStyle: colour, lineWidth: 1, globalAlpha: points.length > 300 || this.player.guess.spec?.squares ? 0.25 : 0.55 });
    context.stroke();
    context.globalAlpha = 1;
  }

  draw(context, moments, theme) {
    context.save();
    this.clip(context);
    const points = this.spec.form === "points" ? this.drawPredicted(context, moments, theme) : this.drawAlong(context, moments, theme);
    const batch = moments.length === 1 && !moments[0].ended && this.player.show.lit?.[moments[0].index];
    for (const i of batch || []) dot(context, this.pixel(points[i]), this.radius + 2.5, this.player.colours.run, theme.text);
    context.restore();
    drawName(context, this, this.pointed ? points.map((point) => this.pixel(point)) : [], theme);
  }

  drawPredicted(context, moments, theme) {
    const { colours, preferences } = this.player;
    line(context, [this.pixel([0, 0]), this.pixel([1, 1])], colours.muted, 1.5, { dashed: true });
    context.globalAlpha = 0.3;
    this.drawCloud(context);
    context.globalAlpha = 1;
    let points = this.points;
    for (const { now, track } of moments) {
      const predicted = curveAt(this.spec, now("amounts"));
      points = predicted.map((x, i) => [clamp(x, -1, 2), this.points[i][1]]);
      if (preferences.sticks && moments.length === 1) this.drawSticks(context, points, ([x]) => x, track.colour);
      this.drawPoints(context, points, track.colour);
      if (moments.length === 1 && predicted.every((x) => x < 0 || x > 1)) {
        label(context, "the predictions are off the chart", this.pixel([0.5, 0.06]), theme);
      }
    }
    return points;
  }

  drawAlong(context, moments, theme) {
    const { colours, preferences, guess } = this.player, width = (this.curve.length / this.spec.strands > 400 ? 0.1 : 0.2) * theme.em;
    const curves = moments.map(({ now, track }) => ({ heights: curveAt(this.spec, now("amounts")), colour: track.colour }));
    if (guess.active) curves.push({ heights: this.curve.map(([x]) => guess.heightAt(x)), colour: colours.run });
    if (guess.active || (preferences.sticks && !this.sticksLabel.hidden)) {
      const stride = guess.active ? Math.ceil(this.points.length / MOST_GUESS_STICKS) : 1;
      this.drawSticks(context, this.points.filter((_, i) => i % stride === 0), (point) => this.heightUnder(curves[0].heights, point), curves[0].colour);
    }
    if (guess.spec?.squares) this.drawSquares(context, guess);
    this.drawCloud(context);
    for (const { values, colour } of this.spec.lines ?? []) {
      this.drawCurve(context, rowsOf(values).map(([height]) => height), colour, 0.8 * width, { halo: theme.background });
    }
    if (this.spec.ghost) this.drawCurve(context, this.curve.map((place) => place[1]), colours.best, 0.6 * width, { dashed: true });
    for (const { heights, colour } of curves) this.drawCurve(context, heights, colour, width);
    if (guess.active) guess.placeHandles(this);
    if (this.spec.levels) this.nameLevels(context, theme);
    if (curves.length === 1) this.pointTo(context, curves[0].heights, theme);
    return this.points;
  }

  // At the right end of each best line, moved apart where they would overlap.
  nameLevels(context, theme) {
    const ends = this.strands(this.curve).map((strand, i) => ({ ...this.spec.levels[i], at: this.pixel([1, clamp(strand.at(-1)[1], 0.1, 0.95)]) }));
    let lowest = -Infinity;
    for (const { name, colour, at } of ends.sort((a, b) => a.at[1] - b.at[1])) {
      lowest = Math.max(at[1], lowest + theme.em);
      label(context, name, [at[0], lowest], theme, { colour, align: 1 });
    }
  }

  pointTo(context, heights, theme) {
    if (heights.every((height) => height < 0)) label(context, "▼ the line is below the chart", this.pixel([0.5, 0.06]), theme);
    if (heights.every((height) => height > 1)) label(context, "▲ the line is above the chart", this.pixel([0.5, 0.94]), theme);
  }

  drawSquares(context, guess) {
    const nearest = (x) => this.points.reduce((a, b) => (Math.abs(b[0] - x) < Math.abs(a[0] - x) ? b : a));
    const colour = this.player.colours.run;
    Object.assign(context, { fillStyle: `${colour}30`, strokeStyle: colour, lineWidth: 1.5 });
    for (const point of new Set(this.points.length ? SQUARES_AT.map(nearest) : [])) {
      const [x, y] = this.pixel(point), side = this.pixel([point[0], guess.heightAt(point[0])])[1] - y;
      const square = [x, y, Math.abs(side) * (point[0] > 0.5 ? -1 : 1), side];
      context.fillRect(...square);
      context.strokeRect(...square);
    }
  }
}
