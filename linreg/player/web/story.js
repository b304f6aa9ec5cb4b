// What only the story has: moving between scenes, the line to drag, and the what-if slider.

import { button, clamp, element, iconButton, numeral, setText } from "./dom.js";
import { rowsOf } from "./frames.js";
import { dot, line } from "./paint.js";

export class Scenes {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.previous = iconButton("left", "Previous scene", () => player.turn(-1));
    this.next = iconButton("right", "Next scene", () => player.turn(1));
    this.numbers = element("span", { class: "lr-numbers" });
    const expand = iconButton("expand", "Full screen", () => this.toggleFullScreen());
    this.element = element("nav", { class: "lr-scenes", "aria-label": "Scenes" }, this.previous, this.numbers, this.next, expand);
  }

  load(shows, current) {
    this.element.hidden = shows.length === 1;
    if (this.numbers.children.length !== shows.length) {
      this.numbers.replaceChildren(...shows.map((_, i) => button(String(i + 1), () => this.player.open(i), { "aria-label": `Scene ${i + 1}` })));
    }
    for (const [i, number] of [...this.numbers.children].entries()) number.setAttribute("aria-current", String(i === current));
    this.previous.setAttribute("aria-disabled", String(current === 0));
    this.next.setAttribute("aria-disabled", String(current === shows.length - 1));
  }

  toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else this.player.root.requestFullscreen();
  }
}

// A line through two handles. Python gives its place and its misses as linear maps of their heights.
export class Guess {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.handles = ["Left", "Right"].map((side, i) =>
      element("div", { class: "lr-handle", role: "slider", tabindex: 0, "aria-label": `${side} end of the line`, onkeydown: (event) => this.press(event, i) }),
    );
  }

  get active() {
    return Boolean(this.spec);
  }

  load(spec) {
    this.spec = spec;
    for (const handle of this.handles) handle.hidden = !spec;
    if (spec) this.heights ??= [...spec.start];
  }

  apply(map) {
    return map.map(([left, right, constant]) => left * this.heights[0] + right * this.heights[1] + constant);
  }

  get ball() {
    return [...this.apply(this.spec.place), (Math.hypot(...this.apply(this.spec.apart)) / this.spec.top) ** 2];
  }

  get score() {
    return `Typical miss: ${numeral(Math.hypot(...this.apply(this.spec.apart), this.spec.floor))} (the best line's is ${this.spec.best})`;
  }

  heightAt(x) {
    const [left, right] = this.spec.across;
    return this.heights[0] + ((x - left) / (right - left)) * (this.heights[1] - this.heights[0]);
  }

  move(heights) {
    this.heights = heights.map((height) => clamp(height, 0, 1));
    this.player.paint();
  }

  // Near an end the line tilts; near the middle it slides.
  grab(event, panel) {
    if (!this.active) return;
    const [x, y] = panel.share(event), before = this.heights, follows = [x < 0.65, x > 0.35];
    panel.body.setPointerCapture(event.pointerId);
    panel.body.onpointermove = (moved) => this.move(before.map((height, i) => height + Number(follows[i]) * (panel.share(moved)[1] - y)));
    panel.body.onlostpointercapture = () => (panel.body.onpointermove = null);
  }

  press(event, end) {
    const change = { ArrowUp: 0.02, ArrowDown: -0.02 }[event.key];
    if (!change) return;
    event.preventDefault();
    this.move(this.heights.map((height, i) => height + (i === end ? change : 0)));
  }

  placeHandles(panel) {
    this.handles.forEach((handle, i) => {
      const [x, y] = panel.pixel([this.spec.across[i], this.heights[i]]);
      Object.assign(handle.style, { left: `${x}px`, top: `${y}px`, borderColor: this.player.colours.run });
      handle.setAttribute("aria-valuenow", (100 * this.heights[i]).toFixed());
    });
  }
}

export class WhatIf {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.slider = element("input", { type: "range", min: 0, "aria-label": "What if", oninput: () => this.show() });
    this.text = element("span", { role: "status" });
    this.element = element("div", { class: "lr-what-if" }, this.slider, this.text);
  }

  load(spec) {
    this.spec = spec;
    this.element.hidden = !spec;
    if (!spec) return;
    this.slider.max = String(spec.texts.length - 1);
    this.slider.valueAsNumber = Math.floor(0.7 * spec.texts.length);
    setText(this.text, spec.texts[this.slider.value]);
  }

  show() {
    setText(this.text, this.spec.texts[this.slider.value]);
    this.player.paint();
  }

  draw(context, panel, theme) {
    if (!this.spec) return;
    const [x, middle, low, high] = rowsOf(this.spec.places)[this.slider.value], colour = this.player.colours.run;
    line(context, [panel.pixel([x, low]), panel.pixel([x, high])], colour, 0.2 * theme.em, { halo: theme.background });
    dot(context, panel.pixel([x, middle]), 0.45 * theme.em, colour, theme.background);
  }
}
