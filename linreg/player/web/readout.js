// The words around the picture, which follow the playhead: the headline above it, and the equation and key below.

import { button, element, keyEntries, missText, numeral, setText, spokenNumeral } from "./dom.js";

const SIGNS = { converged: ["✓", "good"], doubtful: ["!", "overshooting"], unfinished: ["…", "overshooting"], diverged: ["✕", "diverging"] };

function equationAt({ left, labels, digits, tail }, frame) {
  let right = "";
  frame.equation.forEach((value, i) => {
    if (value === 0) return;
    const sign = right ? (value < 0 ? " − " : " + ") : value < 0 ? "-" : "";
    right += sign + numeral(Math.abs(value), digits) + (labels[i] && `·${labels[i]}`);
  });
  return `${left} = ${right || 0}${tail}`;
}

// What to call the equation, and the equation. Only an arrival is a result.
function namedEquation(equation, { frame, ended, track }) {
  const state = ended ? track.outcome : "running";
  return [equation.names[state], { converged: equation.best, diverged: equation.none }[state] ?? equationAt(equation, frame)];
}

// Either what is happening `now`, or a `verdict` with its sign.
function headlineOf({ standings, opening, motions, doubt }, moments) {
  const [first] = moments, step = Math.max(...moments.map((moment) => moment.step)), at = `Step ${step.toLocaleString("en")}: `;
  if (standings) {
    // With no step of its own, a race is decided when every run has ended.
    const decided = standings.step === null ? moments.every(({ ended }) => ended) : step >= standings.step;
    return decided ? { verdict: standings.after, sign: standings.sign } : { now: at + standings.before };
  }
  if (!first?.track.verdict) return null;
  const { verdict, outcome } = first.track;
  if (first.ended) return doubt && outcome === "converged" ? { verdict: `${verdict} ${doubt}`, sign: "doubtful" } : { verdict, sign: outcome };
  return { now: at + (step ? motions[first.frame.motion[0]] : opening) };
}

export class Readout {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.sign = element("span", { class: "lr-sign", "aria-hidden": "true" });
    // Apart, so that a screen reader announces the verdict and not every step.
    this.now = element("span", { class: "lr-now" });
    this.verdict = element("span", { role: "status" });
    this.fix = button("", () => this.applyFix(), { class: "lr-primary" });
    this.above = element("div", { class: "lr-verdict" }, this.sign, element("span", { class: "lr-headline" }, this.now, this.verdict), this.fix);

    this.name = element("span", { class: "lr-note lr-which" });
    this.equation = element("span", { class: "lr-equation" });
    this.key = element("span", { class: "lr-key" });
    this.score = element("span", { class: "lr-score" });
    this.below = element("div", { class: "lr-readout" }, this.name, this.equation, this.key, this.score);
  }

  // Called when the tracks on show change.
  load(show, tracks) {
    const [first] = tracks, numbered = tracks.every((track) => track.surface === 0);
    this.above.hidden = !(first?.verdict || show.standings);
    this.fix.hidden = !show.fix || first.outcome === "converged" || !(this.player.online || show.fix.rate);
    setText(this.fix, show.fix?.label ?? "");

    const entries = tracks.filter((track) => track.label).map(({ label, colour }, i) => ({ label: `${numbered ? `(${i + 1}) ` : ""}${label}`, colour, style: "dot" }));
    this.key.replaceChildren(...keyEntries(show.key ?? entries));
    // A result keeps its room before it shows, so that the picture does not jump.
    this.results = tracks.map(({ result }, i) => result && this.key.children[i].appendChild(element("span", { class: "lr-result" }, result)));
    this.equation.hidden = this.name.hidden = !show.equation;
    this.equation.classList.toggle("lr-long", show.equation?.best.length > 100);
    this.below.hidden = !(show.equation || show.score || show.guess || this.key.children.length);
  }

  applyFix() {
    const { player } = this, { rate } = player.show.fix;
    player.transport.unhold();
    if (rate) player.dial.choose(rate);
    else player.report({ fix: true });
  }

  paint(moments) {
    const { show, guess, colours } = this.player, [first] = moments, headline = headlineOf(show, moments);
    const [sign, colour] = SIGNS[headline?.sign] ?? ["", ""];
    setText(this.now, headline?.now ?? "");
    setText(this.verdict, headline?.verdict ?? "");
    setText(this.sign, sign);
    this.sign.style.background = colours[colour] ?? "";
    for (const [i, result] of this.results.entries()) if (result) result.style.visibility = moments[i].ended ? "" : "hidden";
    if (show.equation) {
      const [name, equation] = namedEquation(show.equation, first);
      setText(this.name, name);
      setText(this.equation, equation);
    }
    const score = show.score ? `${show.score}: ${show.missWords ? missText(first.frame.score[0], show.missWords) : spokenNumeral(first.frame.score[0], 4)}` : "";
    setText(this.score, guess.active ? guess.score : score);
  }
}
