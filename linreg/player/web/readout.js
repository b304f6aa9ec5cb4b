// The words around the picture: the verdict above it, and the equation, key and update rule below.

import { button, element, keyEntries, numeral, setText } from "./dom.js";
import { rowsOf } from "./frames.js";

const SIGNS = { converged: "✓", unfinished: "…", diverged: "✕" };

function equationAt({ left, labels, digits, tail, best }, { frame, ended, track }) {
  if (ended && track.settled) return best;
  let right = "";
  frame.equation.forEach((value, i) => {
    if (value === 0) return;
    const sign = right ? (value < 0 ? " − " : " + ") : value < 0 ? "-" : "";
    right += sign + numeral(Math.abs(value), digits) + (labels[i] && `·${labels[i]}`);
  });
  return `${left} = ${right || 0}${tail}`;
}

function ruleAt({ track, index, step }) {
  const { rule } = track, [weight, slope, rate, direction, after] = Array.from(rowsOf(rule.numbers)[index], (n) => numeral(n, 4));
  const result = rule.pulled ? `, pulled to ${after}` : ` = ${after}`, name = track.label ? `${track.label}, step` : "Step";
  return `${name} ${step}, weight of ${rule.weight} (slope ${slope}): ${weight} − ${rate} × (${direction})${result}`;
}

export class Readout {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.sign = element("span", { class: "lr-sign", "aria-hidden": "true" });
    this.verdict = element("span", { role: "status" });
    this.fix = button("", () => this.applyFix(), { class: "lr-primary" });
    this.above = element("div", { class: "lr-verdict" }, this.sign, this.verdict, this.fix);

    this.equation = element("span", { class: "lr-equation" });
    this.key = element("span", { class: "lr-key" });
    this.score = element("span", { class: "lr-score" });
    this.below = element("div", { class: "lr-readout" }, this.equation, this.key, this.score);

    this.steps = element("div");
    this.rule = element("details", { class: "lr-rule" }, element("summary", {}, "The update rule, with this step's numbers"), this.steps);
    this.rule.ontoggle = () => player.paint();
  }

  // Called when the tracks on show change.
  load(show, tracks) {
    const [first] = tracks, { colours, online } = this.player;
    this.above.hidden = !first?.verdict;
    setText(this.verdict, first?.verdict ?? "");
    setText(this.sign, SIGNS[first?.outcome] ?? "");
    this.sign.style.background = { converged: colours.good, unfinished: colours.overshooting, diverged: colours.diverging }[first?.outcome];
    this.fix.hidden = !show.fix || first.outcome === "converged" || !(online || show.fix.rate);
    setText(this.fix, show.fix?.label ?? "");

    const numbered = tracks.every((track) => track.surface === 0);
    const entries = tracks.filter((track) => track.label).map(({ label, result, colour }, i) => (
      { label: `${numbered ? `(${i + 1}) ` : ""}${label}${result ? `: ${result}` : ""}`, colour, style: "dot" }
    ));
    this.key.replaceChildren(...keyEntries(show.key ?? entries));
    this.equation.hidden = !show.equation;
    // Room for two lines is kept from the start, so that the picture does not jump as the equation grows.
    this.equation.classList.toggle("lr-long", show.equation?.best.length > 100);
    this.below.hidden = !(show.equation || show.score || show.guess || this.key.children.length);
    this.rule.hidden = !first?.rule;
    this.steps.replaceChildren(...tracks.flatMap(() => [element("p", { class: "lr-note" }), element("p")]));
  }

  applyFix() {
    const { player } = this, { rate } = player.show.fix;
    player.transport.unhold();
    if (rate) player.dial.choose(rate);
    else player.report({ fix: true });
  }

  paint(moments) {
    const { show, guess } = this.player, [first] = moments;
    if (show.equation) {
      setText(this.equation, equationAt(show.equation, first));
      this.equation.title = this.equation.textContent;
    }
    const score = show.score ? `${show.score}: ${numeral(first.frame.score[0], show.story ? 3 : 4)}` : "";
    setText(this.score, guess.active ? guess.score : score);
    if (this.rule.hidden || !this.rule.open) return;
    moments.forEach((moment, i) => {
      const { formula } = moment.track.rule;
      setText(this.steps.children[2 * i], formula === moments[i - 1]?.track.rule.formula ? "" : formula);
      setText(this.steps.children[2 * i + 1], ruleAt(moment));
    });
  }
}
