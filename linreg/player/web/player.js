// The player. Python computes every run, surface and sentence; this arranges the panels and keeps them in step.

import { LossPanel, SweepPanel, WeightsPanel } from "./curve_panels.js";
import { DiagramPanel, Knob } from "./diagram_panel.js";
import { Dial } from "./dial.js";
import { clamp, element, setText } from "./dom.js";
import { FitPanel } from "./fit_panel.js";
import { Formulas } from "./formulas.js";
import { momentOf, rowsOf } from "./frames.js";
import { ListPanel } from "./list_panel.js";
import { PlanePanel } from "./plane_panel.js";
import { Pull } from "./pull.js";
import { Readout } from "./readout.js";
import { Saving } from "./saving.js";
import { Guess, Scenes, WhatIf } from "./story.js";
import { SurfacePanel } from "./surface_panel.js";
import { themeOf } from "./theme.js";
import { Transport } from "./transport.js";

const PANELS = { surface: SurfacePanel, fit: FitPanel, loss: LossPanel, sweep: SweepPanel, plane: PlanePanel, weights: WeightsPanel, diagram: DiagramPanel, list: ListPanel };
const USES_KEYS = "input, textarea, select, [role=dialog], [role=grid], [role=radiogroup], [role=menu], [data-testid=stSidebar]";

// "surface 0", "fit 0", "fit 1": panels with the same name are reused from show to show.
function panelNames({ panels }) {
  return panels.map(({ kind }, i) => [kind, panels.slice(0, i).filter((other) => other.kind === kind).length]);
}

export class Player {
  pool = new Map();
  panels = [];
  moments = [];
  tracks = [];
  scene = 0;
  listening = new AbortController();
  // The switches outlive any one page.
  preferences = (window.linregPreferences ??= {});

  // `send` tells Python what the viewer chose; an exported file has none.
  constructor(parent, Plotly, send = null) {
    this.Plotly = Plotly;
    this.send = send;
    this.transport = new Transport(this);
    this.dial = new Dial(this);
    this.knob = new Knob(this);
    this.pull = new Pull(this);
    this.readout = new Readout(this);
    this.formulas = new Formulas(this);
    this.scenes = new Scenes(this);
    this.guess = new Guess(this);
    this.whatIf = new WhatIf(this);
    this.title = element("h2");
    this.introduction = element("p", { class: "lr-note lr-introduction" });
    this.caption = element("p", { class: "lr-caption", "aria-live": "polite" });
    this.stage = element("div", { class: "lr-stage" });
    this.saving = new Saving(this);
    this.header = element("div", { class: "lr-header" }, this.title, this.scenes.element);
    this.controls = element("div", { class: "lr-controls" }, this.transport.element, this.dial.element, this.knob.element);
    this.screen = element(
      "div", { class: "lr-screen" },
      this.header, this.introduction, this.caption, this.readout.above, this.stage, this.readout.below, this.whatIf.element, this.controls,
    );
    this.root = element("div", { class: "lr-player", "data-testid": "player" }, this.screen, this.formulas.element);
    Object.assign(this.root, { linregPlayer: this });
    const { signal } = this.listening;
    document.addEventListener("keydown", (event) => this.pressKey(event), { signal });
    document.addEventListener("keydown", (event) => this.scenes.pressFirst(event), { signal, capture: true });
    document.addEventListener("pointerdown", (event) => this.pressPointer(event), { signal, capture: true });
    parent.append(this.root);
  }

  get online() {
    return Boolean(this.send);
  }

  report(choice) {
    if (!this.show.story) this.send?.(choice);
  }

  readTheme() {
    this.theme = themeOf(this.root);
    return this.theme;
  }

  load({ shows, colours }) {
    const same = shows[0].id === this.shows?.[0].id;
    if (shows[0].storyName !== this.shows?.[0].storyName) this.scene = 0;
    this.shows = shows;
    this.colours = colours;
    if (same) return this.update(shows[this.scene]);
    this.guess.heights = null;
    const wanted = new Set(shows.flatMap(panelNames).map(String));
    for (const [name, panel] of this.pool) {
      if (!wanted.has(name) && this.pool.delete(name)) panel.destroy();
    }
    this.open(Math.min(this.scene, shows.length - 1));
  }

  // The same show again brings a new theme, the run for a typed rate, or what a test on unseen rows found.
  update(show) {
    const [index] = show.shown;
    const { rate, unseen } = show.tracks[index] ?? {};
    for (const track of this.show.tracks) if (unseen && track.rate === rate) track.unseen = unseen;
    this.show.doubt = show.doubt ?? this.show.doubt;
    if (this.dial.awaited && rate === this.dial.awaited) {
      this.dial.awaited = null;
      this.show = show;
      this.select(index);
      this.transport.restart();
    }
    for (const panel of this.panels) panel.render();
  }

  open(scene) {
    const show = (this.show = this.shows[(this.scene = scene)]), story = Boolean(show.story);
    Object.assign(this.root.dataset, { scene: scene + 1, story, layout: show.layout, panels: show.panels.length });
    this.header.hidden = !story;
    this.knob.load(show.knob);
    this.pull.load(show.pull);
    setText(this.title, show.title ?? "");
    setText(this.introduction, show.introduction ?? "");
    this.formulas.load(show.formulas);
    this.scenes.load(this.shows, scene);
    this.guess.load(show.guess);
    this.whatIf.load(show.whatIf);
    this.dial.load(show);
    this.panels = panelNames(show).map((name, i) => this.mount(name, show.panels[i], i));
    for (const panel of this.pool.values()) panel.element.hidden = !this.panels.includes(panel);
    this.readTheme();
    if (story) this.transport.rewind();
    this.select(...show.shown);
    // The button goes in the first of these rows that is in view.
    const rows = [this.scenes.element, this.transport.element, this.knob.element, this.readout.below];
    (rows.find((row) => !row.hidden) ?? this.controls).append(this.saving.element);
    this.saving.unfold(false);
    this.transport.restart();
    for (const panel of this.panels) panel.render();
  }

  mount([kind, number], spec, place) {
    const name = String([kind, number]);
    if (!this.pool.has(name)) {
      this.pool.set(name, Object.assign(new PANELS[kind](this), { number }));
      this.stage.append(this.pool.get(name).element);
    }
    const panel = this.pool.get(name);
    panel.element.dataset.place = panel.element.style.order = place;
    panel.load(spec);
    return panel;
  }

  turn(scenes) {
    const scene = clamp(this.scene + scenes, 0, this.shows.length - 1);
    if (scene !== this.scene) this.open(scene);
  }

  select(...indices) {
    this.tracks = indices.map((index) => this.show.tracks[index]);
    this.transport.setLength(Math.max(0, ...this.tracks.map((track) => rowsOf(track.frames).length - 1)));
    this.readout.load(this.show, this.tracks);
    if (this.show.dial) this.dial.show(this.tracks[0]);
    this.root.dataset.outcome = this.tracks.map((track) => track.outcome).join(" ");
    this.paint();
  }

  prefer(preferences) {
    Object.assign(this.preferences, preferences);
    for (const panel of this.panels) panel.render();
  }

  paint() {
    const moments = (this.moments = this.tracks.map((track) => momentOf(track, this.transport.position)));
    const step = Math.max(0, ...moments.map((moment) => moment.step));
    this.root.dataset.step = String(step);
    this.transport.show(step, Math.max(0, ...moments.map(({ frames }) => frames.at(-1).step[0])));
    setText(this.caption, (this.transport.ended && this.tracks[0]?.ending) || this.show.caption || "");
    this.readout.paint(moments);
    this.formulas.paint(moments);
    for (const panel of this.panels) panel.paint(moments);
  }

  pressPointer({ target }) {
    this.scenes.tabbing = false;
    if (!this.saving.element.contains(target)) this.saving.unfold(false);
  }

  pressKey(event) {
    const { transport } = this, { story } = this.show;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.target.closest?.(USES_KEYS)) return;
    if (event.key === " " && event.target.closest?.("button, a, summary")) return;
    const move = (way) => (story ? this.turn(way) : transport.nudge(way));
    const actions = { " ": () => transport.togglePlay(), ArrowLeft: () => move(-1), ArrowRight: () => move(1) };
    if (story) {
      Object.assign(actions, { f: () => this.scenes.toggleFullScreen() });
      Object.assign(actions, { Home: () => this.turn(-Infinity), End: () => this.turn(Infinity) });
    } else if (this.root.contains(event.target)) {
      Object.assign(actions, { Home: () => transport.seek(0), End: () => transport.seek(Infinity) });
    }
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  }

  destroy() {
    this.listening.abort();
    this.transport.setPlaying(false);
    for (const panel of this.pool.values()) panel.destroy();
    this.root.remove();
  }
}
