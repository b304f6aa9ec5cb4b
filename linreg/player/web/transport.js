// The timeline: play, pause, step, scrub and speed. Its position counts frames, with a fraction between them.

import { clamp, element, iconButton, setIcon, setText } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

// The first steps are the ones to follow by eye; the long tail hurries.
function framesPerSecond(position) {
  return clamp(3 + 0.35 * position, 3, 20);
}

export class Transport {
  position = 0;
  last = 0;
  playing = false;
  // Set while the viewer has paused, so that a change of controls does not start it again.
  held = false;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.unhold();
    this.toggle = iconButton("play", "Play", () => this.togglePlay());
    this.toggle.classList.add("lr-primary");
    this.slider = element("input", { type: "range", min: 0, "aria-label": "Step", oninput: () => this.seek(Number(this.slider.value)) });
    this.count = element("span", { class: "lr-count" });
    const options = SPEEDS.map((speed) => element("option", { value: speed }, `${speed}×`));
    this.speed = element("select", { "aria-label": "Speed", onchange: () => (player.preferences.speed = this.speed.value) }, ...options);
    this.speed.value = player.preferences.speed ?? "1";
    const [back, forward] = [iconButton("back", "Back", () => this.nudge(-1)), iconButton("forward", "Forward", () => this.nudge(1))];
    this.element = element("div", { class: "lr-transport" }, this.toggle, back, forward, this.slider, this.count, this.speed);
  }

  get ended() {
    return this.position >= this.last;
  }

  // A finished run stays finished when its length changes under a dragged rate.
  setLength(last) {
    this.position = this.ended && this.position > 0 && !this.playing ? last : Math.min(this.position, last);
    this.slider.max = this.last = last;
    this.element.hidden = last === 0;
  }

  unhold() {
    this.held = matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  rewind() {
    this.position = 0;
    this.unhold();
  }

  get setting() {
    return this.count.textContent;
  }

  restart() {
    if (!this.held) this.position = 0;
    this.setPlaying(!this.held && this.last > 0);
    this.player.paint();
  }

  setPlaying(playing) {
    cancelAnimationFrame(this.request);
    if (playing !== this.playing) setIcon(this.toggle, playing ? "pause" : "play", playing ? "Pause" : "Play");
    this.playing = playing;
    if (playing) this.request = requestAnimationFrame((time) => this.tick(time, time));
  }

  tick(time, before) {
    const seconds = Math.min((time - before) / 1000, 0.25) * Number(this.speed.value);
    this.position = Math.min(this.position + seconds * framesPerSecond(this.position), this.last);
    if (this.ended) this.setPlaying(false);
    else this.request = requestAnimationFrame((next) => this.tick(next, time));
    this.player.paint();
  }

  togglePlay() {
    if (this.playing) return this.seek(Math.floor(this.position));
    if (this.ended) this.position = 0;
    this.unhold();
    this.setPlaying(this.last > 0);
  }

  seek(position) {
    this.held = true;
    this.setPlaying(false);
    this.position = clamp(position, 0, this.last);
    this.player.paint();
  }

  nudge(frames) {
    this.seek(Math.floor(this.position) + frames);
  }

  show(step, lastStep) {
    const text = `Step ${step.toLocaleString("en")} of ${lastStep.toLocaleString("en")}`;
    this.slider.valueAsNumber = Math.floor(this.position);
    if (this.count.textContent !== text) this.slider.setAttribute("aria-valuetext", text);
    setText(this.count, text);
  }
}
