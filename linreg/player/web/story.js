// What only the story has: moving between scenes, the line to drag, and the what-if.

import { button, clamp, element, iconButton, missText, setText } from "./dom.js";

const TURNS = { PageUp: -1, PageDown: 1, ArrowLeft: -1, ArrowRight: 1 };
const TYPED_IN = "input[type=text], input[type=number], textarea, [role=grid]";

export class Scenes {
  // Whether the focus got where it is by the keyboard.
  tabbing = true;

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

  // A clicker turns the scene whatever was clicked last. A control reached by Tab keeps its arrow keys.
  pressFirst(event) {
    const { key, target } = event, modified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
    if (key === "Tab") this.tabbing = true;
    if (!this.player.show.story || !TURNS[key] || modified || target.closest?.(TYPED_IN)) return;
    if (this.tabbing && key.startsWith("Arrow")) return;
    event.preventDefault();
    event.stopPropagation();
    // Firefox changes a list's choice even when the key is cancelled.
    if (target.matches?.("select")) target.blur();
    this.player.turn(TURNS[key]);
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
    return `Typical miss: ${missText(Math.hypot(...this.apply(this.spec.apart), this.spec.floor), this.player.show.missWords)} (the best line's is ${this.spec.best})`;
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

// Sliders for the main features. Python gives a view for each setting of all but the first, and in it a case for each of the first's.
export class WhatIf {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.element = element("div", { class: "lr-what-if" });
  }

  load(spec) {
    this.spec = spec;
    this.element.hidden = !spec;
    this.sliders = (spec?.sliders ?? []).map(({ name, texts, first }) => {
      const input = element("input", { type: "range", min: 0, max: texts.length - 1, value: first, "aria-label": name, oninput: () => this.ask() });
      const text = element("strong");
      return { texts, input, text, label: element("label", {}, element("span", {}, `${name}: `, text), input) };
    });
    this.element.replaceChildren(...this.sliders.map(({ label }) => label));
    if (spec) this.apply();
  }

  apply() {
    const [lead, ...others] = this.sliders;
    const view = this.spec.views[others.reduce((index, { texts, input }) => index * texts.length + input.valueAsNumber, 0)];
    const { caption, marks } = view.cases[lead.input.value];
    Object.assign(this.player.show, { caption, marks: [[...view.marks, ...marks]] });
    for (const { texts, input, text } of this.sliders) {
      setText(text, texts[input.value]);
      input.setAttribute("aria-valuetext", texts[input.value]);
    }
  }

  ask() {
    this.apply();
    this.player.paint();
  }
}
