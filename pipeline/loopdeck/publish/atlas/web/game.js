// One chart being played: its drawing, history, clock and record. Nothing here touches the page.
// Each change starts from what is stored, so that two tabs play one game.
import { Rules } from "./rules.js";
import { loadProgress, saveProgress } from "./store.js";

const HISTORY_LIMIT = 2000;
const THIS_VISIT = `${Date.now()}-${Math.random()}`; // differs after a reload
export const [EMPTY, LINK, MARK] = ["", "link", "mark"]; // the states of a link; in a game with shading, also of a cell
export const [INSIDE, OUTSIDE] = ["inside", "outside"]; // those of a shaded square, on dots. They are notes, and never judged.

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
    this.shades = new Map(this.play.shades?.filter(([square, shade]) => this.#takesShade(square) && [INSIDE, OUTSIDE].includes(shade)));
  }

  #takesShade(part) {
    const { grid } = this.rules;
    return grid.onDots && grid.cells.has(part) && grid.squareBy(part) === part;
  }

  #mayChange(part) {
    return this.rules.isFree(part) || this.#takesShade(part);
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

  /** A part of the board is a link, a cell or a square. */
  stateOf(part) {
    if (this.drawn.has(part)) return LINK;
    return this.marks.has(part) ? MARK : (this.shades.get(part) ?? EMPTY);
  }

  /** Set parts to a state as one Undo step. Gives those that changed: none, while the clues are hidden. */
  set(parts, state) {
    this.catchUp();
    const changed = [...new Set(parts)].filter((part) => this.#mayChange(part) && this.stateOf(part) !== state);
    if (this.solved || this.waiting || !changed.length) return [];
    const step = changed.map((part) => [part, this.stateOf(part), state]);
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
    const changes = step.filter(([part]) => this.#mayChange(part));
    for (const change of changes) this.#put(change[0], change[side]);
    const wonBefore = Boolean(this.progress.first);
    this.#settle();
    if (this.solved && !wonBefore) this.dispatchEvent(new Event("won"));
    return changes.map(([part]) => part);
  }

  #put(part, state) {
    for (const parts of [this.drawn, this.marks, this.shades]) parts.delete(part);
    if (!this.rules.isFree(part)) {
      if (state === INSIDE || state === OUTSIDE) this.shades.set(part, state);
    } else if (state === LINK) this.drawn.add(part);
    else if (state === MARK) this.marks.add(part);
  }

  #settle() {
    const { play, progress } = this;
    play.seconds = this.rules.fault(this.drawn) ? null : this.seconds;
    if (this.solved) progress.first ??= { seconds: play.seconds, reloaded: play.visit !== THIS_VISIT, help: progress.help.at(-1) ?? "" };
    Object.assign(play, { links: [...this.drawn], marks: [...this.marks], shades: this.shades.size ? [...this.shades] : undefined });
    if (!this.waiting) saveProgress(this.chart, progress);
  }

  /** Wipe the board, as one Undo step; the clock runs on. If the chart is solved, a Practice play begins. */
  restart() {
    this.catchUp();
    if (!this.solved) return this.set([...this.drawn, ...this.marks, ...this.shades.keys()], EMPTY);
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
