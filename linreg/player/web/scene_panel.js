// A 3D scene that fills its panel. Plotly draws what stands still and turns the camera; the axes are painted above it.

import { filling, lensOf, steadied } from "./camera.js";
import { button } from "./dom.js";
import { label, line } from "./paint.js";
import { Panel } from "./panel.js";
import { afterEachRender, cameraOf, projectorOf } from "./plotly_internals.js";

export const HAS_WEBGL = (() => {
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
})();
// The scene's box reaches this far from its middle on every side, so that nothing is clipped.
const REACH = 3;
export const TICK = { size: 0.8, weight: 400 }, TITLE = { size: 0.9, weight: 400 };
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class ScenePanel extends Panel {
  // How long one unit of each axis is drawn.
  stretch = [1, 1, 1];
  // From well above and half along a ravine, so that both its width and its length show.
  firstEye = { x: 0.56, y: -0.6, z: 0.57 };

  /** @param {Player} player */
  constructor(player) {
    super(player);
    this.resetView = button("Reset view", () => this.look(this.firstEye));
    this.resetView.hidden = true;
    this.tools.append(this.resetView);
    this.body.tabIndex = 0;
    this.body.setAttribute("role", "group");
    this.body.setAttribute("aria-label", "3D view. Shift with arrow keys turns it.");
    this.body.onkeydown = (event) => this.press(event);
  }

  // A WebGL scene is slow to make, so each one outlives its page, with its camera.
  load(spec) {
    super.load(spec);
    window.linregScenes ??= {};
    const kept = (window.linregScenes[`${spec.kind} ${this.number}`] ??= this.plot);
    if (kept !== this.plot) this.plot.replaceWith(kept);
    this.plot = kept;
  }

  get plotted() {
    return HAS_WEBGL;
  }

  get floor() {
    const [[left, right], [near, far], [low]] = this.spec.axes.map((axis) => axis.range);
    return [[left, near, low], [right, near, low], [right, far, low], [left, far, low]];
  }

  // The points that must stay in view.
  get outline() {
    return [...this.floor, ...this.floor.map(([x, y]) => [x, y, 1])];
  }

  // From the spec's coordinates to the scene's, which have their middle at the origin.
  placer() {
    const { axes, mirror = [1, 1, 1] } = this.spec, middles = axes.map(({ range }) => (range[0] + range[1]) / 2);
    return (point) => middles.map((middle, axis) => (point[axis] - middle) * mirror[axis] * this.stretch[axis]);
  }

  coordinates(points) {
    const place = this.placer(), placed = points.map(place);
    return Object.fromEntries(["x", "y", "z"].map((name, axis) => [name, placed.map((point) => point[axis])]));
  }

  /** @returns {object[]} */
  traces() {
    const line = { color: this.player.theme.solidGrid, width: 2 };
    return [{ type: "scatter3d", mode: "lines", ...this.coordinates([...this.floor, this.floor[0]]), line, hoverinfo: "skip" }];
  }

  // The way the viewer turned the scene is kept. Zooming and panning suited one picture, and are not.
  framing() {
    const { theme } = this.player, { width, height } = this.size;
    const camera = steadied(this.wanted ?? cameraOf(this.plot) ?? { eye: this.firstEye });
    const lens = lensOf(camera, height);
    return { camera, lens, ...filling(this.outline.map(this.placer()), lens, Math.max(width - 6 * theme.em, 50), Math.max(height - 2.6 * theme.em, 50)) };
  }

  figure() {
    const { camera, scale, lift } = this.framing(), side = 2 * REACH * scale;
    const [xaxis, yaxis, zaxis] = [0, 0, lift].map((middle) => ({ visible: false, showspikes: false, range: [middle - REACH, middle + REACH] }));
    const scene = { xaxis, yaxis, zaxis, camera, hovermode: false, aspectmode: "manual", aspectratio: { x: side, y: side, z: side } };
    this.wanted = null;
    const layout = this.layout({ scene, margin: { l: 0, r: 0, t: 0, b: 0 } });
    return { data: this.traces(), layout, config: { displayModeBar: false, plotGlPixelRatio: devicePixelRatio } };
  }

  snapshot() {
    const { data, layout, config } = this.figured;
    return { data, config, layout: { ...layout, scene: { ...layout.scene, camera: cameraOf(this.plot) } } };
  }

  look(eye) {
    this.wanted = { eye };
    this.drawn = null;
    this.render();
  }

  rendered() {
    super.rendered();
    if (!this.plotted) {
      this.resetView.hidden = true;
      return;
    }
    afterEachRender(this.plot, () => {
      const { eye } = cameraOf(this.plot), first = steadied({ eye: this.firstEye }).eye;
      this.resetView.hidden = !this.plotted || Math.hypot(eye.x - first.x, eye.y - first.y, eye.z - first.z) < 0.01;
      this.stillAt = null;
      this.paint(this.player.moments);
    });
  }

  /** @returns {((point: any) => number[]) | null} From a point to pixels; null until the scene is drawn. */
  projector() {
    const place = this.placer();
    if (this.plotted) {
      const project = projectorOf(this.plot);
      return project && ((point) => project(place(point)));
    }
    const { lens, scale, lift } = this.framing();
    return (point) => {
      const [x, y, z] = place(point), [right, down] = lens([scale * x, scale * y, scale * (z - lift)]);
      return [this.size.width / 2 + right, this.size.height / 2 + down];
    };
  }

  // The floor's axes, on its two nearest edges.
  drawEdges(context, project, theme) {
    const { floor } = this, corners = floor.map(project);
    const middle = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], centre = middle(corners[0], corners[2]);
    const nearness = (edge) => middle(corners[edge], corners[(edge + 1) % 4]).reduce((x, y) => y - x / 1000);
    for (const axis of [0, 1]) {
      const edge = nearness(axis) > nearness(axis + 2) ? axis : axis + 2, [from, to] = [corners[edge], corners[(edge + 1) % 4]];
      const { title, tickvals, ticktext } = this.spec.axes[axis], at = middle(from, to);
      const angle = Math.atan((to[1] - from[1]) / (to[0] - from[0] || -1e-9 * (to[1] - from[1]))), normal = [-Math.sin(angle), Math.cos(angle)];
      const side = Math.sign(normal[0] * (at[0] - centre[0]) + normal[1] * (at[1] - centre[1])) || 1;
      const beside = (place, ems) => normal.map((value, i) => place[i] + side * ems * theme.em * value);
      line(context, [from, to], this.player.colours.muted, 1);
      for (const [i, value] of tickvals.entries()) {
        const tick = project(floor[edge].with(axis, value));
        line(context, [tick, beside(tick, 0.25)], this.player.colours.muted, 1);
        label(context, ticktext[i], beside(tick, 0.85), theme, { ...TICK, angle });
      }
      label(context, title.text, beside(at, tickvals.length ? 2 : 0.9), theme, { ...TITLE, angle });
    }
  }

  // The upright axis, on whichever of these places on the floor is furthest left.
  drawUpright(context, project, theme, feet) {
    const foot = feet.reduce((a, b) => (project(a)[0] < project(b)[0] ? a : b)), { title, tickvals, ticktext } = this.spec.axes[2];
    const top = project(foot.with(2, 1));
    line(context, [project(foot), top], this.player.colours.muted, 1);
    for (const [i, value] of tickvals.entries()) {
      const [x, y] = project(foot.with(2, value));
      line(context, [[x, y], [x - 0.25 * theme.em, y]], this.player.colours.muted, 1);
      label(context, ticktext[i], [x - 0.45 * theme.em, y], theme, { ...TICK, align: 1 });
    }
    label(context, title.text, [top[0] - theme.em, top[1] - theme.em], theme, TITLE);
  }

  press(event) {
    const move = ARROWS[event.key];
    if (!move || !event.shiftKey || !this.plotted) return;
    event.preventDefault();
    const { x, y, z } = cameraOf(this.plot).eye, turn = -0.2 * move[0];
    this.look({ x: x * Math.cos(turn) - y * Math.sin(turn), y: x * Math.sin(turn) + y * Math.cos(turn), z: z + 0.8 * move[1] });
  }

  // The scene waits for the next panel of its kind.
  discardPlot() {}
}
