// The current frame as a PNG, with the path on it.

import { element } from "./dom.js";

const RATIO = 2, MARGIN = 16;

async function drawPanel(context, panel, place) {
  const { Plotly, moments } = panel.player, { width, height } = panel.size, { x, y } = place(panel.body);
  if (panel.plotted) {
    const image = new Image();
    image.src = await Plotly.toImage(panel.snapshot(), { format: "png", width, height, scale: RATIO });
    await image.decode();
    context.drawImage(image, x, y, width, height);
  }
  panel.saving = true;
  panel.paint(moments, RATIO);
  panel.saving = false;
  context.drawImage(panel.canvas, x, y, width, height);
}

// Word by word, where the browser put each, so that lines break as they do on screen.
function drawText(context, node, place) {
  const style = getComputedStyle(node), words = document.createRange(), room = place(node);
  Object.assign(context, { font: `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`, fillStyle: style.color, textBaseline: "middle" });
  for (const text of [...node.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE)) {
    for (const word of text.data.matchAll(/\S+/g)) {
      words.setStart(text, word.index);
      words.setEnd(text, word.index + word[0].length);
      const { x, y, height } = place(words);
      if (y < room.y + room.height) context.fillText(word[0], x, y + height / 2);
    }
  }
}

export async function savePicture(player) {
  const { root, theme, readout } = player, frame = root.getBoundingClientRect();
  const place = (node) => {
    const box = node.getBoundingClientRect();
    return { x: box.left - frame.left + MARGIN, y: box.top - frame.top + MARGIN, width: box.width, height: box.height };
  };
  const bottom = place([player.whatIf.element, readout.below, player.stage].find((part) => !part.hidden));
  const canvas = element("canvas", { width: RATIO * (frame.width + 2 * MARGIN), height: RATIO * (bottom.y + bottom.height + MARGIN) });
  const context = canvas.getContext("2d");
  context.fillStyle = theme.background;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(RATIO, RATIO);

  const wasPlaying = player.transport.playing;
  player.transport.setPlaying(false);
  for (const panel of player.panels) await drawPanel(context, panel, place);
  const texts = "h2, .lr-caption, [role=status], .lr-heading > strong, .lr-now, .lr-screen .lr-note, .lr-entry, .lr-result, .lr-equation, .lr-score";
  for (const node of root.querySelectorAll(texts)) if (node.offsetParent && !node.style.visibility) drawText(context, node, place);
  for (const swatch of root.querySelectorAll(".lr-entry i")) {
    const { x, y, width, height } = place(swatch);
    context.fillStyle = swatch.style.color;
    context.fillRect(x, y, width, height);
  }
  player.transport.setPlaying(wasPlaying);
  player.paint();
  element("a", { href: canvas.toDataURL("image/png"), download: "linreg.png" }).click();
}
