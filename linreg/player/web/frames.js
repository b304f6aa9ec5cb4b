// Reading the arrays that Python packed (figures/packing.py and figures/tracks.py).

// Where each part of a frame starts. The equation's coefficients come last.
export const STEP = 0, SCORE = 1, BALL = 2, NEXT = 5, LOSS = 8, AMOUNTS = 10;

const unpacked = new WeakMap();

export function rowsOf(packed) {
  if (!unpacked.has(packed)) {
    const text = atob(packed.data), bytes = new Uint8Array(text.length), width = packed.scales.length;
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const values = Float64Array.from(new Float32Array(bytes.buffer), (value, i) => value * packed.scales[i % width]);
    const count = values.length / width;
    unpacked.set(packed, Array.from({ length: count }, (_, row) => values.subarray(row * width, (row + 1) * width)));
  }
  return unpacked.get(packed);
}

// A track at a moment of the timeline: `frame` is the last one reached, and `now` lies between it and the next.
export function momentOf(track, position) {
  const frames = rowsOf(track.frames), index = Math.min(Math.floor(position), frames.length - 1);
  const frame = frames[index], next = frames[index + 1], share = position - index;
  const now = next ? frame.map((value, i) => value + share * (next[i] - value)) : frame;
  return { track, frames, index, frame, now, ended: !next };
}

// One part of every frame: the way travelled so far, and the whole way.
export function trailOf({ frames, index, now }, from, count) {
  const part = (frame) => frame.subarray(from, from + count), whole = frames.map(part);
  return { travelled: [...whole.slice(0, index + 1), part(now)], whole };
}
