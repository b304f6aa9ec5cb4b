// The loss curve, and the sweep of steps against learning rate.

import { trailOf } from "./frames.js";
import { cross, dot, label, line } from "./paint.js";
import { Panel } from "./panel.js";

export class LossPanel extends Panel {
  draw(context, moments, theme) {
    const pixels = (places) => places.map((place) => this.pixel(place)), { floor } = this.spec;
    this.clip(context);
    line(context, pixels([[0, floor], [1, floor]]), this.player.colours.best, 1.5, { dashed: true });
    for (const moment of moments) {
      const { travelled, whole } = trailOf(moment, "loss"), { colour } = moment.track;
      line(context, pixels(whole), colour, 1.5, { alpha: 0.3 });
      line(context, pixels(travelled), colour, 2);
      dot(context, this.pixel(travelled.at(-1)), 0.28 * theme.em, colour, theme.background);
    }
    if (moments.length === 1 && moments[0].now("loss")[1] > 1) label(context, "▲ the cost is above the chart", this.pixel([0.5, 0.8]), theme);
  }
}

export class SweepPanel extends Panel {
  /** @param {Player} player */
  constructor(player) {
    super(player);
    this.body.classList.add("lr-pickable");
    this.body.onclick = (event) => {
      const [x] = this.share(event), distances = this.spec.stops.map((stop) => Math.abs(stop[0] - x));
      player.dial.choose(player.show.dial.rates[distances.indexOf(Math.min(...distances))]);
    };
  }

  draw(context, moments, theme) {
    const { colours, show } = this.player, { cliff } = this.spec, stops = this.spec.stops.map((stop) => this.pixel(stop));
    if (cliff !== null) {
      const [x, y] = this.pixel([cliff, 0.06]);
      line(context, [this.pixel([cliff, 0]), this.pixel([cliff, 1])], colours.diverging, 1.5, { dashed: true });
      label(context, "limit", [x + 1.3 * theme.em, y], theme);
    }
    line(context, stops.filter((_, i) => show.tracks[i].outcome !== "diverged"), colours.muted, 1);
    for (const [i, at] of stops.entries()) {
      const track = show.tracks[i], colour = colours[track.zone];
      if (track.outcome === "diverged") cross(context, at, 3, colour);
      else dot(context, at, 3, track.outcome === "converged" ? colour : theme.background, colour);
      if (track === moments[0].track) dot(context, at, 8, null, theme.text);
    }
  }
}
