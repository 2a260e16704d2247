// The play screen: the actions that pointer, keyboard and controller share.
import { BoardView } from "./board.js";
import { byId } from "../../webpage/dom.js";
import { announce, clockText } from "./words.js";
import { isSteering } from "./focus.js";
import { EMPTY, Game, LINK, MARK } from "./game.js";
import { Hints } from "./hints.js";
import { changeTexts, outcomeText, statusText } from "./status.js";
import { settings } from "./store.js";
import { Zoom } from "./zoom.js";

export class Play {
  constructor(chart, waits) {
    this.game = new Game(chart, waits);
    this.game.addEventListener("won", () => document.dispatchEvent(new Event("loopdeck:won"))); // for a day's page
    this.grid = this.game.rules.grid;
    this.view = new BoardView(byId("stage"), byId("captions"), this.game.rules, true);
    this.hints = new Hints(this);
    Object.assign(this, { cursor: "A1", selected: null, marking: false, stroke: new Set() });
    byId("chart-facts").textContent = chart.facts;
    byId("byline").textContent = [chart.title, chart.author && `by ${chart.author}`].filter(Boolean).join(" ");
    this.render();
    this.zoom = new Zoom(byId("stage"), this.view);
  }

  close() {
    this.zoom.close();
    byId("stage").replaceChildren();
    delete byId("play").dataset.state;
  }

  /** After a win the focus is on no button, so that one Enter too many does nothing. */
  focus() {
    (this.game.solved ? byId("outcome-text") : this.view.cells.get(this.cursor)).focus({ preventScroll: true });
  }

  catchUp() {
    this.game.catchUp();
    this.render();
  }

  start() {
    this.game.start();
    this.render();
    this.focus();
  }

  move(way, drawing = false) {
    const exit = this.grid.exits(this.cursor)[way];
    this.cursor = exit?.to ?? this.cursor;
    if (exit && drawing) this.toggle(exit.link);
    this.view.showCursor(this.cursor, this.selected);
    this.zoom.reveal([this.cursor]);
    this.focus();
  }

  /** Select a cell, or connect it to the selected one. */
  choose(cell = this.cursor) {
    if (this.game.solved) return;
    if (this.game.waiting) this.game.start();
    const link = this.selected && this.grid.between(this.selected, cell);
    this.cursor = cell;
    if (link) {
      this.selected = settings.chain && !this.game.rules.walls.has(cell) ? cell : null;
      this.toggle(link);
    } else if (this.game.rules.walls.has(cell)) {
      this.#tell(`${cell} is blocked.`);
    } else {
      this.selected = cell === this.selected ? null : cell;
      this.render();
      announce(this.selected ? `${cell} selected.` : "Selection dropped.");
    }
    this.focus();
  }

  dropSelection() {
    if (!this.selected) return false;
    this.choose(this.selected);
    return true;
  }

  /** Whoever goes to a link that a hint says to draw means to draw it, though Mark × was left on. */
  #toolFor(link) {
    if (this.hints.saysToDraw(link)) this.marking = false;
    return this.marking ? MARK : LINK;
  }

  toggle(link, state = this.#toolFor(link)) {
    if (this.game.rules.givens.has(link)) this.#tell(`${link} is given: it is part of the loop, and stays.`);
    else if (!this.game.rules.isFree(link)) this.#tell(`${link} would enter a blocked cell.`);
    else this.#report(this.game.set([link], this.game.stateOf(link) === state ? EMPTY : state));
  }

  extendStroke(link) {
    const { game, stroke } = this;
    if (game.rules.isFree(link) && !game.drawn.has(link) && !game.solved) {
      // A stroke's first link settles its tool. One that marks then passes over the links that a hint says to draw.
      const marks = stroke.size ? this.marking : this.#toolFor(link) === MARK;
      if (!(marks && this.hints.saysToDraw(link))) stroke.add(link);
    }
    this.selected = null;
    this.render();
  }

  endStroke(keep) {
    const links = keep ? [...this.stroke] : [];
    this.stroke.clear();
    this.#report(this.game.set(links, this.marking ? MARK : LINK));
  }

  clear() {
    const cell = this.selected ?? (isSteering() ? this.cursor : null);
    if (!cell) return this.#tell("Select a cell first. Clear then erases its links.");
    this.selected = null;
    this.#report(this.game.set(this.grid.exits(cell).filter(Boolean).map((exit) => exit.link), EMPTY), "", `Nothing to clear at ${cell}.`);
  }

  undo() {
    this.#report(this.game.undo(), "Undo. ", "Nothing to undo.");
  }

  redo() {
    this.#report(this.game.redo(), "Redo. ", "Nothing to redo.");
  }

  restart() {
    this.game.restart();
    Object.assign(this, { selected: null, marking: false });
    this.#tell(this.game.play.practice ? "Practice: your first solve stands." : "Restarted. Undo brings it all back.");
    this.focus();
  }

  toggleMarking() {
    this.marking = !this.marking;
    this.#tell(this.marking ? statusText(this) : "Drawing links.");
  }

  #tell(text) {
    this.render();
    byId("status").textContent = text;
    announce(text);
  }

  #report(changed, before = "", ifNone = "") {
    const { game } = this;
    const earlier = this.view.clueWords;
    this.render();
    if (!changed.length) return ifNone && !game.solved && this.#tell(ifNone);
    const clues = this.view.clueWords.filter((words, index) => words !== earlier[index]);
    announce(`${before}${[...changeTexts(game, changed), ...clues].join(". ")}. ${game.solved ? outcomeText(game) : game.rules.fault(game.drawn)}`);
    if (game.solved) this.focus();
  }

  tick() {
    byId("clock").textContent = settings.clock ? clockText(this.game.seconds) : "";
  }

  render() {
    const { game } = this;
    const { chart, play, progress, solved } = game;
    if (solved) this.selected = null;
    this.hints.render();
    const { scene } = this.hints;
    this.view.show({
      drawn: game.drawn,
      marks: new Set(solved ? [] : [...game.marks, ...(this.marking ? this.stroke : [])]),
      pending: this.marking ? [] : this.stroke,
      ghost: play.showsAnswer && !solved && !scene.supposed ? chart.solution : [],
      checking: settings.checking,
      hint: scene,
    });
    this.view.showCursor(this.cursor, this.selected);
    const mode = play.practice ? "Practice" : progress.help.length ? "With help" : "";
    byId("chart-note").textContent = [`${chart.width} × ${chart.height}`, chart.level, mode].filter(Boolean).join(" · ");
    byId("play").dataset.state = solved ? "solved" : "playing";
    byId("working").hidden = solved;
    byId("outcome-text").hidden = byId("outcome").hidden = !solved;
    byId("play").classList.toggle("waiting", game.waiting);
    byId("start").hidden = !game.waiting;
    byId("status").hidden = game.waiting;
    byId("outcome-text").textContent = solved ? outcomeText(game) : "";
    byId("status").textContent = solved ? "" : statusText(this);
    byId("undo").setAttribute("aria-disabled", String(!play.undo.length));
    byId("redo").setAttribute("aria-disabled", String(!play.redo.length));
    byId("marking").setAttribute("aria-pressed", String(this.marking));
    this.tick();
  }
}
