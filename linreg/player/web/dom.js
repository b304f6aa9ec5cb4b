// Building elements. Text only ever goes in as text.

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, label);
}

const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  back: "M5 5h2v14H5zM19 5v14L8 12z",
  forward: "M17 5h2v14h-2zM5 5v14l11-7z",
  left: "M15 4l2 2-6 6 6 6-2 2-8-8z",
  right: "M9 4L7 6l6 6-6 6 2 2 8-8z",
  expand: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
};

export function setIcon(node, icon, label) {
  node.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  node.title = label;
  node.setAttribute("aria-label", label);
  return node;
}

export function iconButton(icon, label, onclick) {
  return setIcon(button("", onclick, { class: "lr-icon" }), icon, label);
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function keyEntries(entries = []) {
  return entries.map(({ label, colour, style }) =>
    element("span", { class: "lr-entry" }, element("i", { class: `lr-${style}`, style: `color:${colour}` }), label),
  );
}

// For numbers that change with every frame. All other text comes ready-made from Python.
export function numeral(value, digits = 3) {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) {
    return value.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
  }
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

// The same as people write it: 2.8 million.
export function spokenNumeral(value, digits) {
  if (!(value >= 1e-7 && value < 1e15)) return numeral(value, digits);
  const notation = value >= 1e6 ? "compact" : "standard";
  return value.toLocaleString("en", { maximumSignificantDigits: digits, notation, compactDisplay: "long", useGrouping: value >= 1e4 });
}

export function missText(error, { around, logged }) {
  const value = logged ? Math.exp(error) : error;
  return Number.isFinite(value) ? around.join(spokenNumeral(value, logged && error <= 0.1 ? 4 : 3)) : "off the scale";
}

export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
