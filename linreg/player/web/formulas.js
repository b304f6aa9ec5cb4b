// The fold-out of mathematics. Python sends trees of MathML, with slots for the numbers of the frame on screen.

import { element, numeral, setText } from "./dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";

export class Formulas {
  slots = [];

  /** @param {Player} player */
  constructor(player) {
    this.list = element("div", { class: "lr-formulas" });
    this.element = element("details", { class: "lr-rule" }, element("summary", {}, "The mathematics, with this step's numbers"), this.list);
    this.element.ontoggle = () => player.paint();
  }

  build(tree, track) {
    const [tag, ...children] = tree, node = document.createElementNS(MATHML, tag === "slot" ? "mn" : tag);
    if (tag === "slot") this.slots.push({ node, track, part: children[0], place: children[1] });
    else node.append(...children.map((child) => (Array.isArray(child) ? this.build(child, track) : child)));
    return node;
  }

  load(formulas = []) {
    this.slots = [];
    this.element.hidden = !formulas.length;
    this.list.replaceChildren(
      ...formulas.flatMap(({ name, math, note, track }, i) => {
        const set = this.build(["math", math], track), repeated = note === formulas[i - 1]?.note;
        set.setAttribute("displaystyle", "true");
        return [element("strong", {}, name), element("div", {}, set, element("span", { class: "lr-note" }, repeated ? "" : note))];
      }),
    );
  }

  paint(moments) {
    if (!this.element.open) return;
    for (const { node, track, part, place } of this.slots) setText(node, numeral(moments[track].frame[part][place], 4).replace(/^-/, "−"));
  }
}
