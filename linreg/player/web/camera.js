// Where a 3D scene's camera stands, and how large the scene can be drawn for it. This follows Plotly's own lens.

const DISTANCE = 6, LENS = 1 / Math.tan(Math.PI / 8);

const inner = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));

// A camera that looks the same way, but neither zoomed nor panned.
export function steadied({ eye, center = { x: 0, y: 0, z: 0 } }) {
  const [x, y, z] = unit([eye.x - center.x, eye.y - center.y, eye.z - center.z]).map((value) => DISTANCE * value);
  return { eye: { x, y, z }, center: { x: 0, y: 0, z: 0 }, up: { x: 0, y: 0, z: 1 } };
}

// From a point of the scene to pixels right of and below the middle of a plot of this height.
export function lensOf({ eye }, height) {
  const back = unit([eye.x, eye.y, eye.z]), right = unit([-back[1], back[0] || 1e-9, 0]);
  const up = [-back[2] * right[1], back[2] * right[0], back[0] * right[1] - back[1] * right[0]];
  return (point) => {
    const size = (LENS * height) / 2 / (DISTANCE - inner(point, back));
    return [size * inner(point, right), -size * inner(point, up)];
  };
}

// The scale at which `points` fill the room, and how far to lower them so that they are centred in it.
export function filling(points, lens, width, height) {
  let scale = 0.5, lift = 0;
  for (let round = 0; round < 12; round++) {
    const place = (point) => lens([scale * point[0], scale * point[1], scale * (point[2] - lift)]), pixels = points.map(place);
    const ys = pixels.map((pixel) => pixel[1]), top = Math.min(...ys), bottom = Math.max(...ys);
    const perUnit = place([0, 0, lift])[1] - place([0, 0, lift + 1])[1];
    lift -= (top + bottom) / 2 / Math.max(perUnit, height / 4);
    scale *= Math.min(width / 2 / Math.max(...pixels.map(([x]) => Math.abs(x))), height / (bottom - top)) ** 0.7;
  }
  return { scale, lift };
}
