// The player redrawn on one canvas, for a PNG or for the frames of a video.

import { element } from "./dom.js";
import { diamond, dot, line } from "./paint.js";

const MARGIN = 16;
const NOT_PICTURED = "button, select, .lr-scenes, .lr-tools, .lr-plot, .lr-controls, .lr-saving";

// A text node's lines, each with the box where the browser put it.
function linesOf(node) {
  const range = document.createRange(), lines = [];
  range.selectNodeContents(node);
  const boxes = range.getClientRects();
  if (boxes.length < 2) return [...boxes].map((box) => ({ text: node.data, box }));
  let end = 0;
  for (const letter of node.data) {
    range.setStart(node, end);
    range.setEnd(node, (end += letter.length));
    // The first letter after a break also has an empty box on the line before.
    const box = [...range.getClientRects()].at(-1), last = lines.at(-1);
    if (last && (!box || box.top < last.box.top + last.box.height / 2)) last.text += letter;
    else if (box) lines.push({ text: letter, box });
  }
  return lines;
}

export class Picture {
  backdrops = new Map();

  /** @param {Player} player */
  constructor(player, ratio) {
    this.player = player;
    this.ratio = ratio;
    const last = [player.whatIf.element, player.readout.below, player.stage].find((part) => !part.hidden);
    const { y, height } = this.place(last.getBoundingClientRect());
    this.foot = y + height + player.theme.em;
    // H.264 takes only even sizes.
    const pixels = (length) => 2 * Math.ceil((ratio * (length + MARGIN)) / 2);
    this.canvas = element("canvas", { width: pixels(player.screen.clientWidth + MARGIN), height: pixels(this.foot) });
    this.context = this.canvas.getContext("2d");
    this.context.scale(ratio, ratio);
  }

  place({ left, top, width, height }) {
    const frame = this.player.screen.getBoundingClientRect();
    return { x: left - frame.left + MARGIN, y: top - frame.top + MARGIN, width, height };
  }

  // What Plotly draws stands still, so it is copied once.
  async prepare() {
    for (const panel of this.player.panels.filter(({ plotted }) => plotted)) {
      const image = new Image();
      image.src = await this.player.Plotly.toImage(panel.snapshot(), { format: "png", ...panel.size, scale: this.ratio });
      await image.decode();
      this.backdrops.set(panel, image);
    }
    return this;
  }

  draw() {
    const { context, player } = this;
    context.fillStyle = player.theme.background;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    for (const panel of player.panels) {
      const { x, y, width, height } = this.place(panel.body.getBoundingClientRect());
      panel.saving = true;
      panel.paint(player.moments, this.ratio);
      panel.saving = false;
      for (const layer of [this.backdrops.get(panel), panel.canvas]) if (layer) context.drawImage(layer, x, y, width, height);
    }
    for (const swatch of player.screen.querySelectorAll(".lr-entry i, .lr-sign, .lr-handle, .lr-what-if input")) {
      if (swatch.getClientRects().length) this.drawSwatch(swatch);
    }
    const texts = document.createTreeWalker(player.screen, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) if (!texts.currentNode.parentElement.closest(NOT_PICTURED)) this.drawText(texts.currentNode);
    const settings = [player.transport, player.dial, player.knob].filter((control) => !control.element.hidden);
    Object.assign(context, { font: `${0.9 * player.theme.em}px ${player.theme.font}`, fillStyle: player.theme.text });
    context.fillText(settings.map(({ setting }) => setting).join("  ·  "), MARGIN, this.foot);
  }

  drawText(node) {
    const { context } = this, style = getComputedStyle(node.parentElement), room = node.parentElement.getBoundingClientRect();
    if (style.visibility === "hidden") return;
    Object.assign(context, { font: `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`, fillStyle: style.color, textBaseline: "middle" });
    for (const { text, box } of linesOf(node).filter(({ box }) => box.top < room.bottom)) {
      const { x, y, height } = this.place(box);
      context.fillText(text.trim(), x, y + height / 2);
    }
  }

  drawSwatch(node) {
    const { context } = this, { x, y, width, height } = this.place(node.getBoundingClientRect());
    const style = getComputedStyle(node), middle = [x + width / 2, y + height / 2], ends = [[x, middle[1]], [x + width, middle[1]]];
    if (node.matches("input")) {
      line(context, ends, this.player.theme.solidGrid, 3);
      dot(context, [x + (width * node.value) / (Number(node.max) || 1), middle[1]], 6, this.player.theme.text);
    } else if (node.matches(".lr-solid, .lr-dashed")) line(context, ends, style.color, 2, { dashed: node.matches(".lr-dashed") });
    else if (node.matches(".lr-diamond")) diamond(context, middle, width / 2, style.color);
    else dot(context, middle, width / 2, style.backgroundColor, node.matches(".lr-handle") ? style.borderTopColor : null);
  }
}
