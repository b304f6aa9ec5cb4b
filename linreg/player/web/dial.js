// The learning-rate dial. Every stop's run is already here, so dragging needs no server.

import { button, element, numeral, setText } from "./dom.js";

export class Dial {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.slider = element("input", {
      type: "range",
      min: 0,
      "aria-label": "Learning rate",
      oninput: () => player.select(Number(this.slider.value)),
      onchange: () => this.choose(this.spec.rates[this.slider.value]),
    });
    this.name = element("span", { class: "lr-name" });
    this.typed = element("input", { type: "text", inputmode: "decimal", "aria-label": "Exact rate", onchange: () => this.type() });
    this.zone = element("span", { class: "lr-zone" });
    this.marks = ["quickest", "limit"].map((name) => element("span", { class: `lr-mark lr-${name}` }));
    this.presets = element("span", { class: "lr-presets" });
    this.remark = element("span", { class: "lr-note lr-remark", role: "status" });
    const track = element("div", { class: "lr-track" }, this.slider, ...this.marks);
    this.element = element("div", { class: "lr-dial" }, this.name, this.typed, this.zone, track, this.presets, this.remark);
  }

  load({ dial, tracks }) {
    this.spec = dial;
    this.element.hidden = !dial;
    if (!dial) return;
    const last = dial.rates.length - 1, { colours } = this.player;
    const bands = dial.rates.map((_, i) => `${colours[tracks[i].zone]} ${(100 * (i - 0.5)) / last}% ${(100 * (i + 0.5)) / last}%`);
    this.slider.max = String(last);
    this.slider.style.setProperty("--zones", `linear-gradient(to right, ${bands.join(",")})`);
    this.element.classList.toggle("lr-simple", Boolean(dial.simple));
    setText(this.name, dial.simple ? "Size of step" : "Learning rate");
    [dial.quickest, dial.limit].forEach((mark, i) => {
      this.marks[i].hidden = !mark;
      setText(this.marks[i], mark?.label ?? "");
      this.marks[i].style.setProperty("--place", mark?.place ?? 0);
    });
    this.presets.replaceChildren(
      ...dial.presets.map(({ label, rate }) =>
        button(label, () => this.choose(rate, true), rate ? {} : { disabled: "", title: "No rate on the dial does this" }),
      ),
    );
  }

  get setting() {
    return `${this.name.textContent}: ${this.typed.value} (${this.zone.textContent})`;
  }

  nearest(rate) {
    const distances = this.spec.rates.map((stop) => Math.abs(Math.log(stop / rate)));
    return distances.indexOf(Math.min(...distances));
  }

  show({ rate, zone }) {
    const text = numeral(rate, 8), name = this.spec.zones[zone];
    this.slider.value = this.nearest(rate);
    this.slider.setAttribute("aria-valuetext", `${text}, ${name}`);
    this.typed.value = text;
    setText(this.remark, "");
    this.typed.setCustomValidity("");
    setText(this.zone, name);
    this.zone.style.setProperty("--colour", this.player.colours[zone]);
  }

  choose(rate, play = false) {
    const { player } = this;
    if (play) player.transport.unhold();
    if (this.spec.rates.includes(rate) || !player.online) {
      player.select(this.nearest(rate));
      player.transport.restart();
      if (!this.spec.rates.includes(rate)) setText(this.remark, `This copy holds only the dial's rates. The nearest to ${numeral(rate, 8)} is ${this.typed.value}.`);
    } else {
      this.awaited = rate;
    }
    player.report({ rate });
  }

  type() {
    const rate = Number(this.typed.value.replace(",", "."));
    if (rate >= 1e-300 && rate <= 1e300) return this.choose(rate);
    this.typed.setCustomValidity("Type a number above 0, such as 0.01 or 1e-4.");
    this.typed.reportValidity();
  }
}
