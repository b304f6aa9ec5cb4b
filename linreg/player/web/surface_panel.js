// The cost surface, in 3D or as contours. Its box runs from -1 to 1 across and from 0 to 1 up.

import { button, clamp, element, setText } from "./dom.js";
import { rowsOf, trailOf } from "./frames.js";
import { arrow, diamond, dot, label, line } from "./paint.js";
import { Panel } from "./panel.js";
import { afterEachRender, cameraOf, projectorOf, releaseWebGL } from "./plotly_internals.js";

const HAS_WEBGL = (() => {
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
})();
const FIRST_CAMERA = { eye: { x: 0.62, y: -1.5, z: 1.25 }, center: { x: -0.04, y: 0, z: -0.16 } };
const CLICK_PIXELS = 4;
// The surface is pale in both themes, so what is written on it is dark in both.
const INK = "#1B2A41", ON_SURFACE = { colour: INK, halo: "white" };

// The part of a path before it first leaves the box: the overlay has no clipping of its own.
function insideBox(path) {
  for (const [i, point] of path.entries()) {
    if (point.every((value) => Math.abs(value) <= 1.001)) continue;
    if (i === 0) return { path: [point.map((value) => clamp(value, -1, 1))], left: true };
    const from = path[i - 1];
    const reach = (value, axis) => (Math.abs(value) > 1.001 ? (Math.sign(value) - from[axis]) / (value - from[axis]) : 1);
    const share = Math.min(...Array.from(point, reach));
    return { path: [...path.slice(0, i), from.map((value, axis) => value + share * (point[axis] - value))], left: true };
  }
  return { path, left: false };
}

function coordinates(points) {
  return Object.fromEntries(["x", "y", "z"].map((name, axis) => [name, points.map((point) => point?.[axis] ?? null)]));
}

// A mesh and not Plotly's "surface", which resamples the grid on every change and is several times slower.
function triangles(grid) {
  const size = grid.length, cells = [...Array(size * (size - 1)).keys()].filter((corner) => (corner + 1) % size);
  const corners = (first, second) => cells.flatMap((corner) => [corner + first, corner + second]);
  return { type: "mesh3d", ...coordinates(grid.flat()), i: corners(0, 1), j: corners(1, size + 1), k: corners(size, size) };
}

function wires(grid) {
  const across = grid.map((_, i) => grid.map((row) => row[i])), some = (rows) => rows.filter((_, i) => i % 4 === 0);
  const points = [...some(grid), ...some(across)].flatMap((row) => [...row.map(([x, y, z]) => [x, y, 0.992 * z + 0.007]), null]);
  return { type: "scatter3d", mode: "lines", ...coordinates(points), line: { color: "#F2F6FB", width: 1.5 }, hoverinfo: "skip" };
}

export class SurfacePanel extends Panel {
  /** @param {Player} player */
  constructor(player) {
    super(player);
    this.contours = this.plot;
    this.scene = element("div", { class: "lr-plot", "aria-hidden": "true" });
    this.body.prepend(this.scene);
    this.reset = button("Reset start", () => player.report({ drop: [] }));
    this.switch = button("", () => player.prefer({ flat: !this.flat }));
    this.tools.append(this.reset, ...(HAS_WEBGL ? [this.switch] : []));
    this.body.tabIndex = 0;
    this.body.setAttribute("role", "group");
    this.body.setAttribute("aria-label", "Surface. Shift with arrow keys turns it; Alt with arrow keys moves the start.");
    this.body.onkeydown = (event) => this.press(event);
    this.body.addEventListener("pointerdown", (event) => (this.pressedAt = this.pointer(event)), true);
    // Plotly covers the page while it tracks a drag, so the release may land on any element.
    this.release = (event) => this.click(event);
    window.addEventListener("pointerup", this.release, true);
  }

  get flat() {
    return !HAS_WEBGL || Boolean(this.player.preferences.flat);
  }

  load(spec) {
    const { show } = this.player, hint = show.droppable && this.player.online ? "click to drop the ball" : "";
    super.load({ ...spec, note: spec.note || hint });
    this.note.classList.toggle("lr-hint", !spec.note);
    this.reset.hidden = !show.dropped || !this.player.online;
  }

  get source() {
    return [this.spec.axes, this.spec.heights, this.spec.mirror];
  }

  // Rows of [x, y, height].
  get grid() {
    const lines = rowsOf(this.spec.lines);
    return rowsOf(this.spec.heights).map((row, j) => Array.from(row, (height, i) => [lines[i][0], lines[j][1], height]));
  }

  render() {
    this.plot = this.flat ? this.contours : this.scene;
    this.scene.hidden = this.flat;
    this.contours.hidden = !this.flat;
    setText(this.switch, this.flat ? "3D" : "Contours");
    return super.render();
  }

  figure() {
    const { spec } = this, lines = rowsOf(spec.lines), shades = rowsOf(spec.shades).map((row) => [...row]);
    const colours = { colorscale: spec.colours, showscale: false, hoverinfo: "skip" };
    if (this.flat) {
      const [x, y] = [0, 1].map((axis) => lines.map((row) => row[axis]));
      const rings = { contours: { start: 0.04, end: 1, size: 0.08 }, line: { color: "rgba(255,255,255,0.6)", width: 1 } };
      return { ...super.figure(), data: [{ ...colours, ...rings, type: "contour", x, y, z: shades, zmin: 0, zmax: 1 }] };
    }
    const mirrored = (values, axis) => values.map((value) => value * spec.mirror[axis]);
    const grid = this.grid.map((row) => row.map((point) => point.map((value, axis) => value * spec.mirror[axis])));
    const sheet = { ...colours, ...triangles(grid), intensity: shades.flat(), lighting: { ambient: 0.95, diffuse: 0.15, specular: 0 } };
    const [xaxis, yaxis, zaxis] = spec.axes.map((axis, i) => ({
      ...this.axis(axis),
      tickvals: mirrored(axis.tickvals, i),
      tickangle: 0,
      gridcolor: this.player.theme.solidGrid,
      showspikes: false,
      showbackground: false,
      zeroline: false,
    }));
    // Plotly fits the scene to the height alone, so a narrow panel gets a shorter scene.
    const spare = Math.round(Math.max(0, this.size.height - this.size.width / (1.25 * spec.width)) / 2);
    const camera = structuredClone(cameraOf(this.scene) ?? this.player.preferences.camera ?? FIRST_CAMERA);
    // The labels keep their size, so in a small scene the box shrinks to leave them room.
    const scale = clamp(1.35 * (1 - (8 * this.player.theme.em) / (this.size.height - 2 * spare)), 0.4, 1);
    const aspectratio = { x: scale * spec.width, y: scale * spec.width, z: scale * 0.7 };
    const scene = { xaxis, yaxis, zaxis, camera, hovermode: false, aspectmode: "manual", aspectratio };
    const layout = this.layout({ scene, margin: { l: 0, r: 0, t: spare, b: spare } });
    return { data: [sheet, wires(grid)], layout, config: { displayModeBar: false, plotGlPixelRatio: devicePixelRatio } };
  }

  rendered() {
    super.rendered();
    if (!this.flat) afterEachRender(this.scene, () => this.paint(this.player.moments));
  }

  /** @returns {(point: ArrayLike<number> | any) => number[]} */
  projector() {
    if (this.flat) return ([x, y]) => this.pixel([(x + 1) / 2, (y + 1) / 2]);
    const project = projectorOf(this.scene);
    return project && ((point) => project(this.spec.mirror.map((sign, axis) => sign * point[axis])));
  }

  draw(context, moments, theme) {
    const project = this.projector(), { guess, colours } = this.player, radius = 0.5 * theme.em;
    if (!project) return;
    for (const crease of this.spec.creases) line(context, rowsOf(crease).map(project), INK, 1.5, { dashed: true });
    const own = moments.filter((moment) => moment.track.surface === this.number);
    const balls = own.map((moment) => this.drawPath(context, moment, project, theme, own.length === 1));
    const [x, y] = project([0, 0, 0]);
    diamond(context, [x, y], 1.15 * radius, colours.best, "white");
    label(context, "best fit", [x, y + 1.2 * theme.em], theme, ON_SURFACE);
    if (guess.active) balls.push({ ...insideBox([[0, 0, 0], guess.ball]), colour: colours.run });
    for (const [i, { path, left, colour }] of balls.entries()) {
      const at = project(path.at(-1)), numbered = balls.length > 1;
      if (!this.flat) line(context, [at, project([...path.at(-1).slice(0, 2), 0])], colour, 1, { dashed: true });
      dot(context, at, numbered ? 1.2 * radius : radius, colour, "white");
      if (numbered) label(context, String(i + 1), at, theme, { colour: "white", halo: null });
      if (left) label(context, "off the chart", [at[0], at[1] - 1.2 * theme.em], theme, ON_SURFACE);
    }
  }

  drawPath(context, moment, project, theme, alone) {
    const { travelled, whole } = trailOf(moment, "ball"), { colour } = moment.track, way = insideBox(travelled);
    if (alone) line(context, insideBox(whole).path.map(project), colour, 1.5, { alpha: 0.5 });
    const pixels = way.path.map(project);
    line(context, pixels, colour, 0.17 * theme.em, { halo: "white" });
    for (const at of pixels.slice(0, Math.min(pixels.length - 1, 31))) dot(context, at, 0.18 * theme.em, colour);
    if (alone && !way.left && !moment.ended) {
      const next = insideBox([travelled.at(-1), moment.now("next")]).path.at(-1);
      arrow(context, pixels.at(-1), project(next), 0.55 * theme.em, INK, "white");
    }
    return { ...way, colour };
  }

  click(event) {
    const from = this.pressedAt, [x, y] = this.pointer(event);
    this.pressedAt = null;
    if (!from || event.button !== 0 || Math.hypot(x - from[0], y - from[1]) >= CLICK_PIXELS) return;
    const place = this.flat ? this.share(event).map((share) => 2 * share - 1) : this.placeUnder(x, y);
    if (place?.every((value) => Math.abs(value) <= 1)) this.drop(place);
  }

  // The grid point under the pointer, on the side of the surface that faces the viewer.
  placeUnder(x, y) {
    const project = this.projector();
    const near = this.grid
      .flat()
      .map((point) => ({ point, at: project(point) }))
      .map(({ point, at }) => ({ point, depth: at[2], away: Math.hypot(at[0] - x, at[1] - y) }))
      .filter(({ away }) => away < this.size.height / 40);
    const front = Math.min(...near.map(({ depth }) => depth));
    return near.filter(({ depth }) => depth < front + 0.1).sort((a, b) => a.away - b.away)[0]?.point.slice(0, 2);
  }

  drop(place) {
    if (this.player.show.droppable) this.player.report({ drop: place });
  }

  press(event) {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (!move || !(event.shiftKey || event.altKey)) return;
    event.preventDefault();
    if (event.altKey) {
      const start = this.player.moments[0]?.frames[0];
      if (start) this.drop(move.map((way, axis) => clamp(start.ball[axis] + 0.2 * way, -1, 1)));
    } else if (!this.flat) {
      const camera = cameraOf(this.scene), { x, y, z } = camera.eye, turn = -0.2 * move[0];
      const eye = { x: x * Math.cos(turn) - y * Math.sin(turn), y: x * Math.sin(turn) + y * Math.cos(turn), z: z + 0.2 * move[1] };
      this.player.Plotly.relayout(this.scene, { "scene.camera": { ...camera, eye } });
    }
  }

  destroy() {
    window.removeEventListener("pointerup", this.release, true);
    this.player.preferences.camera = cameraOf(this.scene) ?? this.player.preferences.camera;
    releaseWebGL(this.scene, this.player.Plotly.purge);
    this.plot = this.contours;
    super.destroy();
  }
}
