// The page's colours and type, as an element has them.

export function themeOf(node) {
  const style = getComputedStyle(node), text = style.color, background = style.backgroundColor;
  const [ink, paper] = [text, background].map((colour) => colour.match(/[\d.]+/g).slice(0, 3).map(Number));
  const blend = (share) => `rgb(${paper.map((value, i) => Math.round(value + share * (ink[i] - value)))})`;
  return { text, background, grid: blend(0.12), solidGrid: blend(0.25), font: style.fontFamily, em: parseFloat(style.fontSize) };
}
