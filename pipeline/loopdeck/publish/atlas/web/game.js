// One chart being played: its drawing, history, clock and record. Nothing here touches the page.
// Each change starts from what is stored, so that two tabs play one game.
import { Rules } from "./rules.js";
import { loadProgress, saveProgress } from "./store.js";

const HISTORY_LIMIT = 2000;
const THIS_VISIT = `${Date.now()}-${Math.random()}`; // differs after a reload
export const [EMPTY, LINK, MARK] = ["", "link", "mark"];

/** It sends the event "won" at the move that first solves its chart. */
export class Game extends EventTarget {
  /** With `waits`, a chart that is new to the player stays hidden, and its clock still, until they start. */
  constructor(chart, waits) {
    super();
    this.chart = chart;
    this.rules = new Rules(chart);
    this.progress = loadProgress(chart);
    if (!this.play) this.#begin(waits ? null : Date.now());
    this.#read();
    this.#settle();
  }

  #begin(started) {
    const practice = Boolean(this.progress.first);
    this.progress.play = { started, visit: THIS_VISIT, practice, seconds: null, links: [], marks: [], undo: [], redo: [] };
  }

  #read() {
    const free = (links) => links.filter((link) => this.rules.isFree(link));
    this.drawn = new Set([...this.rules.givens, ...free(this.play.links)]);
    this.marks = new Set(free(this.play.marks).filter((link) => !this.drawn.has(link)));
  }

  /** Take up what another tab has saved. If storage was wiped, this tab's game stands. */
  catchUp() {
    const stored = loadProgress(this.chart);
    if (stored.play) this.progress = stored;
    this.#read();
  }

  get play() {
    return this.progress.play;
  }

  get solved() {
    return this.play.seconds !== null;
  }

  get waiting() {
    return this.play.started === null;
  }

  start() {
    this.catchUp();
    this.play.started ??= Date.now();
    saveProgress(this.chart, this.progress);
  }

  get seconds() {
    if (this.waiting) return 0;
    return this.play.seconds ?? Math.max(0, Date.now() - this.play.started) / 1000;
  }

  stateOf(link) {
    return this.drawn.has(link) ? LINK : this.marks.has(link) ? MARK : EMPTY;
  }

  /** Set links to a state as one Undo step. Gives the links that changed. */
  set(links, state) {
    this.catchUp();
    const changed = [...new Set(links)].filter((link) => this.rules.isFree(link) && this.stateOf(link) !== state);
    if (this.solved || !changed.length) return [];
    this.play.started ??= Date.now();
    const step = changed.map((link) => [link, this.stateOf(link), state]);
    this.play.undo = [...this.play.undo.slice(1 - HISTORY_LIMIT), step];
    this.play.redo = [];
    return this.#apply(step, 2);
  }

  undo() {
    return this.#replay("undo", "redo", 1);
  }

  redo() {
    return this.#replay("redo", "undo", 2);
  }

  #replay(from, to, side) {
    this.catchUp();
    if (this.solved || !this.play[from].length) return [];
    this.play[to].push(this.play[from].pop());
    return this.#apply(this.play[to].at(-1), side);
  }

  #apply(step, side) {
    const changes = step.filter(([link]) => this.rules.isFree(link));
    for (const change of changes) {
      this.drawn[change[side] === LINK ? "add" : "delete"](change[0]);
      this.marks[change[side] === MARK ? "add" : "delete"](change[0]);
    }
    const wonBefore = Boolean(this.progress.first);
    this.#settle();
    if (this.solved && !wonBefore) this.dispatchEvent(new Event("won"));
    return changes.map(([link]) => link);
  }

  #settle() {
    const { play, progress } = this;
    play.seconds = this.rules.fault(this.drawn) ? null : this.seconds;
    if (this.solved) progress.first ??= { seconds: play.seconds, reloaded: play.visit !== THIS_VISIT, help: progress.help.at(-1) ?? "" };
    Object.assign(play, { links: [...this.drawn], marks: [...this.marks] });
    if (!this.waiting) saveProgress(this.chart, progress);
  }

  /** Wipe the board, as one Undo step; the clock runs on. If the chart is solved, a Practice play begins. */
  restart() {
    this.catchUp();
    if (!this.solved) return this.set([...this.drawn, ...this.marks], EMPTY);
    this.#begin(Date.now());
    this.#read();
    this.#settle();
  }

  takeHelp(kind) {
    this.start();
    this.progress.help = [...new Set([...this.progress.help, kind])];
    if (kind === "answer") this.play.showsAnswer = !this.play.showsAnswer;
    saveProgress(this.chart, this.progress);
  }
}
