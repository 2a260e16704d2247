// Which screen is showing, and the wiring of its buttons.
import { atlas, unpack } from "./chart.js";
import { setUpDemo } from "./demo.js";
import { byId } from "../../webpage/dom.js";
import { moveFocus, setSteering } from "./focus.js";
import { listenToGamepad } from "./gamepad.js";
import { listenToKeyboard } from "./keyboard.js";
import { Play } from "./play.js";
import { listenToPointer } from "./pointer.js";
import { setUpSettings } from "./settings.js";
import { chartsInOrder, showShelves, tileOf } from "./shelves.js";
import { followStorage, loadProgress } from "./store.js";

const onlyChart = atlas.charts.length === 1 ? atlas.charts[0] : null; // then there are no shelves
const pageTitle = document.title;
const hashOf = (chart) => (chart ? `#${encodeURIComponent(chart.id)}` : "");
const chartInAddress = () => onlyChart ?? atlas.charts.find((chart) => hashOf(chart) === location.hash);

const app = {
  chart: null,
  play: null,
  shelvesScroll: 0,

  get dialog() {
    return document.querySelector("dialog[open]");
  },

  /** Whether arrows and the controller work the board, and not some buttons. */
  get atBoard() {
    return this.play && !this.dialog && !this.play.game.solved && !byId("hints").contains(document.activeElement);
  },

  /** Show a chart, or with none the shelves. `unasked` is for a page that may have loaded with nobody looking. */
  show(chart, unasked = false) {
    const left = this.chart;
    if (!left) this.shelvesScroll = scrollY;
    this.dialog?.close();
    this.play?.close();
    byId("atlas").hidden = Boolean(chart);
    byId("play").hidden = !chart;
    if (!onlyChart) {
      document.title = chart ? `${chart.id} · ${pageTitle}` : pageTitle;
      byId("chart-name").textContent = chart?.id ?? "";
    }
    this.chart = chart;
    this.play = chart ? new Play(unpack(chart), unasked) : null;
    if (!chart) showShelves();
    scrollTo(0, chart ? 0 : this.shelvesScroll);
    if (!unasked) (this.play ?? tileOf(left))?.focus();
  },

  /** The address remembers the open chart, so that a reload and the Back button both work. */
  go(chart) {
    if (onlyChart) return this.show(onlyChart);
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
    else if (this.play && !this.play.hints.close() && !onlyChart) this.go(null);
  },

  move(way, drawing) {
    if (this.atBoard) this.play.move(way, drawing);
    else moveFocus(this.dialog ?? byId(!this.play ? "atlas" : this.play.game.solved ? "play" : "hints"), way);
  },

  next() {
    const here = chartsInOrder.indexOf(this.chart);
    this.go([...chartsInOrder.slice(here + 1), ...chartsInOrder.slice(0, here)].find((chart) => !loadProgress(chart).first));
  },
};

const BUTTONS = {
  back: () => app.go(null),
  start: () => app.play.start(),
  undo: () => app.play.undo(),
  redo: () => app.play.redo(),
  clear: () => app.play.clear(),
  marking: () => app.play.toggleMarking(),
  shading: () => app.play.toggleShading(),
  linking: () => app.play.toggleLinking(),
  restart: () => app.open("confirm"),
  hint: () => app.play.hints.open(),
  "hints-close": () => app.play.hints.close(),
  "show-answer": () => (app.play.hints.answerIsNew ? app.open("ask-answer") : app.play.hints.take("answer")),
  "confirm-answer": () => {
    app.dialog.close();
    app.play.hints.take("answer");
  },
  "hint-back": () => app.play.hints.turn(-1),
  "hint-on": () => app.play.hints.turn(1),
  "zoom-in": () => app.play.zoom.by(1.5),
  "zoom-out": () => app.play.zoom.by(1 / 1.5),
  next: () => app.next(),
  again: () => app.play.restart(),
  "confirm-restart": () => {
    app.dialog.close();
    app.play.restart();
  },
};

let [pressedBoard, clickedButton] = [false, null];

addEventListener("pointerdown", (event) => {
  pressedBoard = byId("stage").contains(event.target);
  setSteering(false);
});

addEventListener("click", (event) => {
  const [button, before] = [event.target.closest("button, [data-chart]"), clickedButton];
  clickedButton = button;
  // The screen may change under a pointer. A button that has only just come there was not meant.
  if (!button || (event.detail > 0 && pressedBoard) || (event.detail > 1 && button !== before)) return;
  const { chart, open, close, hint } = button.dataset;
  if (chart) app.go(atlas.charts.find((each) => each.id === chart));
  if (open) app.open(open);
  if (close !== undefined) app.dialog.close();
  if (hint) app.play.hints.take(hint);
  BUTTONS[button.id]?.();
});

history.scrollRestoration = "manual";
addEventListener("popstate", () => app.show(chartInAddress()));
setInterval(() => app.play?.tick(), 250);
setUpSettings(atlas.charts, () => app.play?.render());
followStorage(() => (app.play ? app.play.catchUp() : showShelves()));
setUpDemo(unpack(atlas.demo));
listenToKeyboard(app);
listenToPointer(byId("stage"), () => app.play);
app.show(chartInAddress(), window.parent !== window || document.hidden); // in a frame, or a tab in the background
listenToGamepad(app);
