// Marks on a canvas, at pixel positions.

// Canvases draw nothing at all for coordinates far outside them.
const FAR = 1e5;

export function line(context, points, colour, width, { dashed = false, alpha = 1, halo = null } = {}) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, Math.min(Math.max(y, -FAR), FAR));
  context.lineJoin = context.lineCap = "round";
  if (halo) {
    Object.assign(context, { strokeStyle: halo, lineWidth: width + 2, globalAlpha: 0.7 });
    context.stroke();
  }
  Object.assign(context, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
  context.setLineDash(dashed ? [2.5 * width, 2.5 * width] : []);
  context.stroke();
  context.setLineDash([]);
  context.globalAlpha = 1;
}

function finish(context, fill, edge) {
  Object.assign(context, { fillStyle: fill, strokeStyle: edge, lineWidth: 1.5 });
  if (fill) context.fill();
  if (edge) context.stroke();
}

export function dot(context, at, radius, fill, edge = null) {
  context.beginPath();
  context.arc(at[0], at[1], radius, 0, 2 * Math.PI);
  finish(context, fill, edge);
}

export function diamond(context, at, radius, fill, edge = null) {
  const [x, y] = at;
  context.beginPath();
  for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) context.lineTo(x + dx * radius, y + dy * radius);
  context.closePath();
  finish(context, fill, edge);
}

export function cross(context, [x, y], radius, colour) {
  for (const side of [-radius, radius]) line(context, [[x - radius, y - side], [x + radius, y + side]], colour, 2);
}

export function arrow(context, from, to, size, colour, halo) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length < 1.5 * size) return;
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const barb = (turn) => [to[0] - size * Math.cos(angle + turn), to[1] - size * Math.sin(angle + turn)];
  line(context, [from, to, barb(0.5), to, barb(-0.5)], colour, 2, { halo });
}

// Text kept inside the canvas, on a halo so that it reads on any background.
export function label(context, text, place, theme, { size = 0.85, colour = theme.text, halo = theme.background } = {}) {
  Object.assign(context, { font: `600 ${size * theme.em}px ${theme.font}`, textAlign: "center", textBaseline: "middle" });
  const half = context.measureText(text).width / 2 + 2, room = context.canvas.width / context.getTransform().a - half;
  const at = [Math.max(half, Math.min(place[0], room)), Math.max(place[1], 0.6 * theme.em)];
  Object.assign(context, { strokeStyle: halo, fillStyle: colour, lineWidth: 3.5, lineJoin: "round" });
  if (halo) context.strokeText(text, ...at);
  context.fillText(text, ...at);
}
