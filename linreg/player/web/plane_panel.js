// The fit over two features: a sheet that moves through the points in 3D. All three axes run from 0 to 1.

import { clamp } from "./dom.js";
import { curveAt, drawName, pointRadius, watchPointer } from "./fit_panel.js";
import { rowsOf } from "./frames.js";
import { dots, line, polygon } from "./paint.js";
import { ScenePanel } from "./scene_panel.js";

export class PlanePanel extends ScenePanel {
  stretch = [2.2, 2.2, 1.5];
  firstEye = { x: 0.55, y: -0.8, z: 0.24 };

  /** @param {Player} player */
  constructor(player) {
    super(player);
    watchPointer(this);
  }

  // Rows of points, from a height at each place of the curve.
  sheet(heights) {
    const { strands } = this.spec, curve = rowsOf(this.spec.curve), length = curve.length / strands;
    const point = (i) => [curve[i][0], Math.floor(i / length) / (strands - 1), clamp(heights[i], -0.3, 1.3)];
    return Array.from({ length: strands }, (_, row) => Array.from({ length }, (_, i) => point(row * length + i)));
  }

  draw(context, [moment], theme) {
    const project = this.projector(), { colours } = this.player, { spec } = this;
    if (!project) return;
    const best = this.sheet(rowsOf(spec.curve).map((place) => place[1]));
    const sheet = this.sheet(curveAt(spec, moment.now("amounts"))), pixels = sheet.map((row) => row.map(project));
    const edge = (rows) => [...rows[0], ...rows.map((row) => row.at(-1)), ...rows.at(-1).toReversed(), ...rows.map((row) => row[0]).reverse()];
    const points = spec.points ? rowsOf(spec.points) : [], places = points.map(([x, up, depth]) => project([x, depth, up]));
    const nearest = (list, share) => list[Math.round(share * (list.length - 1))];
    const above = points.map(([x, up, depth]) => up > nearest(nearest(sheet, depth), x)[2]), radius = pointRadius(points, theme);

    this.drawEdges(context, project, theme);
    this.drawUpright(context, project, theme, this.floor);
    dots(context, places.filter((_, i) => !above[i]), radius, colours.points, 0.55);
    for (const [j, row] of pixels.slice(1).entries()) {
      polygon(context, [...pixels[j], ...row.toReversed()], `${colours.run}40`);
    }
    const across = pixels[0].map((_, i) => pixels.map((row) => row[i]));
    for (const wire of [pixels, across].flatMap((wires) => wires.filter((_, i) => i % 2 === 0))) line(context, wire, colours.run, 1, { alpha: 0.7 });
    line(context, edge(best).map(project), colours.best, 1.7, { dashed: true });
    dots(context, places.filter((_, i) => above[i]), radius, colours.points, 0.9);
    drawName(context, this, places, theme);
  }
}
