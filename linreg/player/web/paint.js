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
  polygon(context, [[0, -1], [1, 0], [0, 1], [-1, 0]].map(([dx, dy]) => [at[0] + dx * radius, at[1] + dy * radius]), fill, edge);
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

// Many dots of one colour.
export function dots(context, places, radius, colour, alpha) {
  context.globalAlpha = alpha;
  for (const at of places) dot(context, at, radius, colour);
  context.globalAlpha = 1;
}

export function polygon(context, points, fill, edge = null) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.closePath();
  finish(context, fill, edge);
}

// Text kept inside the canvas, on a halo so that it reads on any background. `align` is -1 to start at the place and 1 to end there.
export function label(context, text, place, theme, { size = 0.85, colour = theme.text, halo = theme.background, weight = 600, align = 0, angle = 0 } = {}) {
  Object.assign(context, { font: `${weight} ${size * theme.em}px ${theme.font}`, textAlign: "center", textBaseline: "middle" });
  const half = (context.measureText(text).width / 2) * Math.cos(angle) + 2, { a: ratio } = context.getTransform();
  const within = (value, margin, length) => Math.max(margin, Math.min(value, length / ratio - margin));
  context.save();
  context.translate(within(place[0] - align * half, half, context.canvas.width), within(place[1], 0.55 * theme.em, context.canvas.height));
  context.rotate(angle);
  Object.assign(context, { strokeStyle: halo, fillStyle: colour, lineWidth: 3.5, lineJoin: "round" });
  if (halo) context.strokeText(text, 0, 0);
  context.fillText(text, 0, 0);
  context.restore();
}
