// One chart being played: its drawing, history, clock and record. Nothing here touches the page.
import { Rules } from "./rules.js";
import { catchUp, loadProgress, saveProgress } from "./store.js";

const HISTORY_LIMIT = 2000;
const THIS_VISIT = `${Date.now()}-${Math.random()}`; // differs after a reload
export const [EMPTY, LINK, MARK] = ["", "link", "mark"];

export class Game {
  constructor(chart, genre) {
    this.chart = chart;
    this.rules = new Rules(chart, genre);
    this.progress = loadProgress(chart);
    if (this.progress.play) this.#resume();
    else this.#begin();
  }

  #begin() {
    const practice = Boolean(this.progress.first);
    this.progress.play = { started: Date.now(), visit: THIS_VISIT, practice, seconds: null, links: [], marks: [], undo: [], redo: [] };
    this.#resume();
  }

  #resume() {
    const free = (links) => links.filter((link) => this.rules.isFree(link));
    this.drawn = new Set([...this.rules.fixed, ...free(this.play.links)]);
    this.marks = new Set(free(this.play.marks).filter((link) => !this.drawn.has(link)));
    this.#settle();
  }

  get play() {
    return this.progress.play;
  }

  get solved() {
    return this.play.seconds !== null;
  }

  get seconds() {
    return this.play.seconds ?? Math.max(0, Date.now() - this.play.started) / 1000;
  }

  stateOf(link) {
    return this.drawn.has(link) ? LINK : this.marks.has(link) ? MARK : EMPTY;
  }

  /** Set links to a state as one Undo step. Gives the links that changed. */
  set(links, state) {
    const changed = [...new Set(links)].filter((link) => this.rules.isFree(link) && this.stateOf(link) !== state);
    if (this.solved || !changed.length) return [];
    const step = changed.map((link) => [link, this.stateOf(link), state]);
    this.play.undo = [...this.play.undo.slice(1 - HISTORY_LIMIT), step];
    this.play.redo = [];
    return this.#apply(step, 2);
  }

  undo() {
    return this.#replay(this.play.undo, this.play.redo, 1);
  }

  redo() {
    return this.#replay(this.play.redo, this.play.undo, 2);
  }

  #replay(from, to, side) {
    if (this.solved || !from.length) return [];
    to.push(from.pop());
    return this.#apply(to.at(-1), side);
  }

  #apply(step, side) {
    const changes = step.filter(([link]) => this.rules.isFree(link));
    for (const change of changes) {
      this.drawn[change[side] === LINK ? "add" : "delete"](change[0]);
      this.marks[change[side] === MARK ? "add" : "delete"](change[0]);
    }
    this.#settle();
    return changes.map(([link]) => link);
  }

  #settle() {
    const { play, progress } = this;
    play.seconds = this.rules.fault(this.drawn) ? null : this.seconds;
    if (this.solved) {
      catchUp(this.chart, progress);
      progress.first ??= { seconds: play.seconds, reloaded: play.visit !== THIS_VISIT, help: progress.help.at(-1) ?? "" };
    }
    Object.assign(play, { links: [...this.drawn], marks: [...this.marks] });
    saveProgress(this.chart, progress);
  }

  /** Wipe the board. The clock runs on, unless the chart is solved: then a Practice play begins. */
  restart() {
    if (this.solved) return this.#begin();
    Object.assign(this.play, { links: [], marks: [], undo: [], redo: [] });
    this.#resume();
  }

  takeHelp(kind) {
    this.progress.help.push(kind);
    saveProgress(this.chart, this.progress);
  }
}
