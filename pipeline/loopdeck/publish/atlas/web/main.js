// Which screen is showing, and the wiring of its buttons.
import { setUpDemo } from "./demo.js";
import { byId } from "../../webpage/dom.js";
import { moveFocus } from "./focus.js";
import { listenToGamepad } from "./gamepad.js";
import { listenToKeyboard } from "./keyboard.js";
import { Play } from "./play.js";
import { listenToPointer } from "./pointer.js";
import { setUpSettings } from "./settings.js";
import { showShelves } from "./shelves.js";
import { loadProgress } from "./store.js";

const data = JSON.parse(byId("data").textContent);
const hashOf = (chart) => (chart ? `#${encodeURIComponent(chart.id)}` : "");
const chartInAddress = () => data.charts.find((chart) => hashOf(chart) === location.hash);

const app = {
  play: null,

  get dialog() {
    return document.querySelector("dialog[open]");
  },

  /** Show a chart, or with none the shelves. */
  show(chart) {
    const left = this.play?.game.chart;
    this.dialog?.close();
    this.play?.close();
    byId("atlas").hidden = Boolean(chart);
    byId("play").hidden = !chart;
    document.title = chart ? `${chart.id} · ${data.title}` : data.title;
    this.play = chart ? new Play(chart, data.genre) : null;
    if (this.play) {
      listenToPointer(this.play);
      scrollTo(0, 0);
      this.play.focus();
    } else {
      showShelves(data);
      [...document.querySelectorAll("[data-chart]")].find((tile) => tile.dataset.chart === left?.id)?.focus();
    }
  },

  /** The address remembers the open chart, so that a reload and the Back button both work. */
  go(chart) {
    this.show(chart);
    try {
      history.pushState(null, "", hashOf(chart) || location.href.split("#")[0]);
    } catch {
      // A sandboxed frame has no history; play goes on without it.
    }
  },

  open(id) {
    this.dialog?.close();
    byId(id).showModal();
  },

  back() {
    if (this.play?.dropSelection()) return;
    if (this.dialog) this.dialog.close();
    else if (this.play) this.go(null);
  },

  move(way, drawing) {
    if (this.play && !this.dialog && !this.play.game.solved) this.play.move(way, drawing);
    else moveFocus(this.dialog ?? byId(this.play ? "play" : "atlas"), way);
  },

  next() {
    const order = data.charts;
    const here = order.indexOf(this.play.game.chart);
    this.go([...order.slice(here + 1), ...order.slice(0, here)].find((chart) => !loadProgress(chart).first));
  },
};

const BUTTONS = {
  back: () => app.go(null),
  undo: () => app.play.undo(),
  redo: () => app.play.redo(),
  clear: () => app.play.clear(),
  marking: () => app.play.toggleMarking(),
  restart: () => app.open("confirm"),
  hint: () => app.open("hints"),
  next: () => app.next(),
  again: () => app.play.restart(),
  "confirm-restart": () => {
    app.dialog.close();
    app.play.restart();
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { chart, open, close, help } = button.dataset;
  if (chart) app.go(data.charts.find((each) => each.id === chart));
  if (open) app.open(open);
  if (help || close !== undefined) app.dialog.close();
  if (help) app.play.takeHelp(help);
  BUTTONS[button.id]?.();
});

addEventListener("popstate", () => app.show(chartInAddress()));
setInterval(() => app.play?.tick(), 250);
setUpSettings(data.charts, () => app.play?.render());
setUpDemo(data.demo, data.genre);
listenToKeyboard(app);
app.show(chartInAddress());
listenToGamepad(app);
