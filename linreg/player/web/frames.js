// Reading the arrays that Python packed (figures/packing.py).

const unpacked = new WeakMap(), split = new WeakMap();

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

// A track's frames, each as its named parts, such as { step, ball }.
export function framesOf({ frames }) {
  const named = (row) => Object.fromEntries(Object.entries(frames.parts).map(([name, [from, to]]) => [name, row.subarray(from, to)]));
  if (!split.has(frames)) split.set(frames, rowsOf(frames).map(named));
  return split.get(frames);
}

// A track at a moment of the timeline: `frame` is the last one reached, and `now` gives a part on its way to the next.
export function momentOf(track, position) {
  const frames = framesOf(track), index = Math.min(Math.floor(position), frames.length - 1);
  const frame = frames[index], next = frames[index + 1], share = position - index;
  const now = (part) => (next ? frame[part].map((value, i) => value + share * (next[part][i] - value)) : frame[part]);
  return { track, frames, index, frame, now, step: frame.step[0], ended: !next };
}

// One part of every frame: the way travelled so far, and the whole way.
export function trailOf({ frames, index, now }, part) {
  const whole = frames.map((frame) => frame[part]);
  return { travelled: [...whole.slice(0, index + 1), now(part)], whole };
}
