// A panel of sentences, each under a short heading.

import { element } from "./dom.js";
import { Panel } from "./panel.js";

export class ListPanel extends Panel {
  /** @param {Player} player */
  constructor(player) {
    super(player);
    this.list = element("dl");
    this.body.append(this.list);
    this.element.classList.add("lr-list");
    this.canvas.setAttribute("aria-hidden", "true");
  }

  get plotted() {
    return false;
  }

  load(spec) {
    super.load(spec);
    this.list.replaceChildren(...spec.items.flatMap(([heading, text]) => [element("dt", {}, heading), element("dd", {}, text)]));
  }

  // Long names shrink the type, since a room cannot scroll.
  rendered() {
    super.rendered();
    for (let size = 1.4; size > 0.65; size -= 0.05) {
      this.list.style.fontSize = `${size}em`;
      if (this.list.offsetHeight <= this.body.clientHeight) break;
    }
  }
}
