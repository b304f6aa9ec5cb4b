// The loss curve, the weights' bars, and the sweep of steps against learning rate.

import { clamp } from "./dom.js";
import { rowsOf, trailOf } from "./frames.js";
import { cross, diamond, dot, label, line, polygon } from "./paint.js";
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
    if (moments.length === 1 && moments[0].now("loss")[1] > 1) label(context, "▲ the cost is above the chart", this.pixel([0.5, 0.6]), theme);
    if (moments[0].track.unseen) this.drawUnseen(context, moments[0], theme);
  }

  drawUnseen(context, { track, index }, theme) {
    const places = rowsOf(track.unseen.places).slice(0, index + 1), colour = this.player.colours.unseen;
    line(context, places.map((place) => this.pixel(place)), colour, 2, { dashed: true });
    diamond(context, this.pixel(places[index]), 0.3 * theme.em, colour);
    label(context, (places[index][1] > 1 ? "▲ " : "") + track.unseen.texts[index], this.pixel([1, 0.88]), theme, { colour, align: 1 });
  }
}

export class WeightsPanel extends Panel {
  get plotted() {
    return false;
  }

  draw(context, [moment], theme) {
    const { names, zero, best } = this.spec, { width, height } = this.size, { colours } = this.player, bars = moment.now("bars");
    const pitch = Math.min(height / names.length, 1.9 * theme.em), left = 0.47 * width, size = Math.min(0.8, pitch / theme.em);
    const across = (share) => left + clamp(share, 0, 1) * (width - left - 6);
    line(context, [[across(zero), 0], [across(zero), pitch * names.length]], colours.muted, 1);
    for (const [i, name] of names.entries()) {
      const y = (i + 0.5) * pitch, [from, to] = [across(zero), across(bars[i])], half = 0.3 * pitch, most = Math.floor(left / (0.47 * size * theme.em));
      label(context, name.length > most ? `${name.slice(0, most - 7)}…${name.slice(-6)}` : name, [left - 3, y], theme, { size, weight: 400, align: 1 });
      polygon(context, [[from, y - half], [to, y - half], [to, y + half], [from, y + half]], colours.run);
      diamond(context, [across(best[i]), y], Math.min(0.4 * theme.em, 0.5 * pitch), colours.best, theme.background);
      if (Math.abs(bars[i] - zero) < 1e-6) label(context, "0", [from + (zero > 0.8 ? -0.8 : 0.8) * theme.em, y], theme, { size });
    }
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
