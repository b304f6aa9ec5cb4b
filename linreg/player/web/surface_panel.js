// The cost surface, as a bowl or as contours. Its height runs from 0 at the optimum to 1 at the rim.

import { button, setText } from "./dom.js";
import { rowsOf, trailOf } from "./frames.js";
import { arrow, diamond, dot, label, line, polygon } from "./paint.js";
import { ARROWS, HAS_WEBGL, ScenePanel, TICK, TITLE } from "./scene_panel.js";

const CLICK_PIXELS = 4;
// Every so many of the mesh's rings is drawn as a contour.
const CONTOUR = 2, OPACITY = 0.72;
// The surface is pale in both themes, so what is written on it is dark in both.
const INK = "#1B2A41", ON_SURFACE = { colour: INK, halo: "white" };

// A path with whatever rises above the rim left out, as separate pieces. `left` says that it ends up there.
function belowRim(path) {
  const pieces = [], above = (point) => point[2] > 1.001;
  // Height grows with the square of the distance from the optimum, at most.
  const atRim = (point) => [point[0] / Math.sqrt(point[2]), point[1] / Math.sqrt(point[2]), 1];
  for (const [i, point] of path.entries()) {
    const before = path[i - 1];
    if (!above(point) && (!before || above(before))) pieces.push(before ? [atRim(before)] : []);
    if (!above(point)) pieces.at(-1).push(point);
    else if (before && !above(before)) pieces.at(-1).push(atRim(point));
  }
  const left = above(path.at(-1));
  return { pieces, left, end: left ? (pieces.at(-1)?.at(-1) ?? atRim(path.at(-1))) : path.at(-1) };
}

export class SurfacePanel extends ScenePanel {
  stretch = [1, 1, 0.85];

  /** @param {Player} player */
  constructor(player) {
    super(player);
    this.resetStart = button("Reset start", () => player.report({ drop: [] }));
    this.zeros = button("", () => player.report({ zeros: !player.show.start.zeros }));
    this.switch = button("", () => player.prefer({ flat: this.plotted }));
    this.tools.append(this.resetStart, this.zeros, ...(HAS_WEBGL ? [this.switch] : []));
    this.element.classList.add("lr-surface");
    this.body.setAttribute("aria-label", "Surface. Shift with arrow keys turns it; Alt with arrow keys moves the start.");
    this.body.addEventListener("pointerdown", (event) => (this.pressedAt = this.pointer(event)), true);
    // Plotly covers the page while it tracks a drag, so the release may land on any element.
    this.release = (event) => this.click(event);
    window.addEventListener("pointerup", this.release, true);
  }

  get plotted() {
    return HAS_WEBGL && !this.player.preferences.flat;
  }

  get movable() {
    return Boolean(this.player.show.start) && this.player.online;
  }

  load(spec) {
    super.load(spec);
    const { start } = this.player.show, points = rowsOf(spec.rings);
    this.rings = Array.from({ length: points.length / spec.spokes }, (_, i) => points.slice(i * spec.spokes, (i + 1) * spec.spokes));
    this.resetStart.hidden = !this.movable || !start.dropped;
    this.zeros.hidden = !this.movable || start.dropped;
    setText(this.zeros, start?.zeros ? "Start from a wrong line" : "Start from zeros");
  }

  get source() {
    return [this.spec.axes, this.spec.rings, this.spec.mirror];
  }

  get outline() {
    const rim = this.rings.at(-1);
    return [...rim, ...[...rim, ...this.crosshairs.flat()].map((point) => this.shadow(point))];
  }

  // The ends of the floor's two axes, which cross under the optimum. A box around them would shrink the bowl.
  get crosshairs() {
    return [0, 1].map((axis) => this.spec.axes[axis].range.map((end) => this.shadow([0, 0].with(axis, end))));
  }

  get contours() {
    return this.rings.filter((_, i) => i && i % CONTOUR === 0).map((ring) => [...ring, ring[0]]);
  }

  shadow(point) {
    return [point[0], point[1], this.spec.axes[2].range[0]];
  }

  render() {
    setText(this.switch, this.plotted ? "Contours" : "3D");
    return super.render();
  }

  // A mesh and not Plotly's "surface", which resamples the grid on every change and is several times slower.
  traces() {
    // Every other spoke is as smooth to the eye, and twice as quick to turn.
    const spokes = this.spec.spokes / 2, points = this.rings.flat().filter((_, i) => i % 2 === 0);
    const cells = [...Array(points.length - spokes).keys()];
    const next = (corner) => corner - (corner % spokes) + ((corner + 1) % spokes);
    const bowl = {
      type: "mesh3d",
      ...this.coordinates(points),
      i: cells.flatMap((corner) => [corner, next(corner)]),
      j: cells.flatMap((corner) => [next(corner), next(corner) + spokes]),
      k: cells.flatMap((corner) => [corner + spokes, corner + spokes]),
      intensity: points.map((point) => Math.sqrt(Math.max(point[2], 0))),
      colorscale: this.spec.colours,
      opacity: OPACITY,
      lighting: { ambient: 0.85, diffuse: 0.25, specular: 0 },
      showscale: false,
      hoverinfo: "skip",
    };
    return [bowl];
  }

  projector() {
    if (this.plotted) return super.projector();
    const { width, height } = this.size, { em } = this.player.theme, [x, y] = this.spec.axes.map((axis) => axis.range);
    const scale = Math.min((width - 4 * em) / (x[1] - x[0]), (height - 3.5 * em) / (y[1] - y[0]));
    return (point) => [width / 2 + em + scale * (point[0] - (x[0] + x[1]) / 2), height / 2 - 1.2 * em - scale * (point[1] - (y[0] + y[1]) / 2), 0];
  }

  draw(context, moments, theme) {
    const project = this.projector(), { guess, colours } = this.player, radius = 0.5 * theme.em;
    if (!project) return;
    this.drawStill(context, (own) => this.drawSetting(own, project, theme));
    const own = moments.filter((moment) => moment.track.surface === this.number);
    const balls = own.map((moment) => this.drawPath(context, moment, project, theme, own.length === 1));
    const [x, y] = project([0, 0, 0]);
    diamond(context, [x, y], 1.15 * radius, colours.best, "white");
    label(context, "best fit", [x, y + 1.2 * theme.em], theme, ON_SURFACE);
    if (guess.active) balls.push({ ...belowRim([guess.ball]), colour: colours.run });
    for (const [i, { end, left, colour }] of balls.entries()) {
      const at = project(end), numbered = balls.length > 1;
      if (this.plotted) {
        line(context, [at, project(this.shadow(end))], colour, 1, { dashed: true });
        dot(context, project(this.shadow(end)), 0.45 * radius, colour);
      }
      dot(context, at, numbered ? 1.2 * radius : radius, colour, "white");
      if (numbered) label(context, String(i + 1), at, theme, { colour: "white", halo: null });
      if (left && balls.findIndex((ball) => ball.left) === i) label(context, "off the chart", [at[0], at[1] - 1.2 * theme.em], theme, ON_SURFACE);
    }
    if (this.movable && !this.saving) {
      label(context, "click to drop the ball", [0, this.size.height - 0.6 * theme.em], theme, { size: 0.8, weight: 400, colour: colours.muted });
    }
  }

  drawSetting(context, project, theme) {
    if (this.plotted) {
      this.drawContours(context, project);
      this.labelCrosshairs(context, project, theme);
      this.drawUpright(context, project, theme, this.rings.at(-1).map((point) => this.shadow(point)));
    } else {
      shade(context, this.contours.map((ring) => ring.map(project)), this.spec.colours);
      this.drawEdges(context, project, theme);
    }
    for (const crease of this.spec.creases) line(context, rowsOf(crease).map(project), INK, 1.5, { dashed: true });
  }

  // Painted here, since as 3D lines they would cost software WebGL a third of its frames.
  drawContours(context, project) {
    const { colours } = this.player, { contours } = this;
    for (const ends of this.crosshairs) line(context, ends.map(project), colours.muted, 1);
    for (const ring of contours) line(context, ring.map((point) => project(this.shadow(point))), this.spec.colours[1][1], 1);
    // The floor fades where the bowl stands in front of it.
    context.save();
    context.beginPath();
    for (const ring of this.rings) {
      for (const [i, point] of ring.entries()) context[i ? "lineTo" : "moveTo"](...project(point));
    }
    Object.assign(context, { globalCompositeOperation: "destination-out", globalAlpha: OPACITY });
    context.fill();
    context.restore();
    for (const ring of contours) line(context, ring.map(project), colours.points, 1, { alpha: 0.6 });
  }

  // Only the near half of each, since the bowl stands in front of the rest.
  labelCrosshairs(context, project, theme) {
    const centre = project(this.shadow([0, 0]));
    for (const [axis, ends] of this.crosshairs.entries()) {
      const near = ends.reduce((a, b) => (project(a)[1] > project(b)[1] ? a : b)), [x, y] = project(near);
      const { title, tickvals, ticktext } = this.spec.axes[axis];
      for (const [i, value] of tickvals.entries()) {
        if (value / near[axis] > 0.2) label(context, ticktext[i], project(near.with(axis, value)), theme, TICK);
      }
      label(context, title.text, [x, y + 1.1 * theme.em], theme, { ...TITLE, align: x < centre[0] ? 0.7 : -0.7 });
    }
  }

  drawPath(context, moment, project, theme, alone) {
    const { travelled, whole } = trailOf(moment, "ball"), { colour } = moment.track, way = belowRim(travelled);
    for (const piece of alone ? belowRim(whole).pieces : []) line(context, piece.map(project), colour, 1.5, { alpha: 0.4 });
    for (const piece of way.pieces) {
      if (this.plotted) line(context, piece.map((point) => project(this.shadow(point))), colour, 1.5, { alpha: 0.45 });
      line(context, piece.map(project), colour, (alone ? 0.17 : 0.12) * theme.em, { halo: alone ? "white" : null });
    }
    for (const point of travelled.slice(0, -1).slice(0, 31)) if (point[2] <= 1) dot(context, project(point), 0.18 * theme.em, colour);
    if (alone && !way.left && !moment.ended) {
      arrow(context, project(way.end), project(belowRim([way.end, moment.now("next")]).end), 0.55 * theme.em, INK, "white");
    }
    return { ...way, colour };
  }

  click(event) {
    const from = this.pressedAt, [x, y] = this.pointer(event);
    this.pressedAt = null;
    if (from && event.button === 0 && Math.hypot(x - from[0], y - from[1]) < CLICK_PIXELS) this.drop(this.placeUnder(x, y));
  }

  // The mesh's point under the pointer. Where two walls lie behind each other, the far one, whose inside shows.
  placeUnder(x, y) {
    const project = this.projector();
    const near = this.rings
      .flat()
      .map((point) => ({ point, at: project(point) }))
      .map(({ point, at }) => ({ point, depth: at[2], away: Math.hypot(at[0] - x, at[1] - y) }))
      .filter(({ away }) => away < this.size.height / 30);
    const back = Math.max(...near.map(({ depth }) => depth));
    return near.filter(({ depth }) => depth > back - 0.25).sort((a, b) => a.away - b.away)[0]?.point;
  }

  drop(point) {
    if (point && this.movable) this.player.report({ drop: [point[0], point[1]].map((value) => Math.max(-1, Math.min(value, 1))) });
  }

  press(event) {
    const move = ARROWS[event.key], start = this.player.moments[0]?.frames[0].ball;
    if (move && event.altKey && start) {
      event.preventDefault();
      this.drop(move.map((way, axis) => start[axis] + 0.2 * way * this.spec.axes[axis].range[1]));
    } else {
      super.press(event);
    }
  }

  destroy() {
    window.removeEventListener("pointerup", this.release, true);
    super.destroy();
  }
}

// Contours from the lowest outwards, filled in the colours of height.
export function shade(context, rings, colours) {
  const [deep, pale] = [colours[0][1], colours.at(-1)[1]];
  for (const [i, ring] of [...rings.entries()].reverse()) {
    polygon(context, ring, `color-mix(in srgb, ${pale} ${(100 * (i + 1)) / rings.length}%, ${deep})`, "#ffffff99");
  }
}
