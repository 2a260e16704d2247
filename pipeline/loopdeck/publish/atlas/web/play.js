// The play screen: the actions that pointer, keyboard and controller share.
import { BoardView } from "./board.js";
import { byId, element, reasoning } from "../../webpage/dom.js";
import { announce, clockText, plural } from "./words.js";
import { EMPTY, Game, LINK, MARK } from "./game.js";
import { settings } from "./store.js";

const HELP_TITLES = { gentle: "Gentle hint", strong: "Strong hint" };

export class Play {
  constructor(chart, genre) {
    this.game = new Game(chart, genre);
    this.grid = this.game.rules.grid;
    this.view = new BoardView(byId("stage"), this.game.rules, true);
    Object.assign(this, { cursor: "A1", selected: null, marking: false, showsAnswer: false, stroke: new Set() });
    byId("chart-name").textContent = chart.id;
    byId("chart-facts").textContent = chart.facts;
    this.render();
  }

  close() {
    byId("stage").replaceChildren();
    delete byId("play").dataset.state;
  }

  focus() {
    (this.game.solved ? byId("next") : this.view.cells.get(this.cursor)).focus();
  }

  move(way, drawing = false) {
    const exit = this.grid.exits(this.cursor)[way];
    this.cursor = exit?.to ?? this.cursor;
    if (exit && drawing) this.toggle(exit.link);
    this.view.showCursor(this.cursor, this.selected);
    this.focus();
  }

  /** Select a cell, or connect it to the selected one. */
  choose(cell = this.cursor) {
    if (this.game.solved) return;
    const link = this.selected && this.grid.between(this.selected, cell);
    this.cursor = cell;
    if (link) {
      this.selected = settings.chain && !this.game.rules.blocked.has(cell) ? cell : null;
      this.toggle(link);
    } else if (this.game.rules.blocked.has(cell)) {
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

  toggle(link, state = this.marking ? MARK : LINK) {
    if (this.game.rules.fixed.has(link)) this.#tell(`${link} is fixed.`);
    else if (!this.game.rules.isFree(link)) this.#tell(`${link} would enter a blocked cell.`);
    else this.#report(this.game.set([link], this.game.stateOf(link) === state ? EMPTY : state));
  }

  extendStroke(link) {
    if (this.game.rules.isFree(link) && !this.game.drawn.has(link) && !this.game.solved) this.stroke.add(link);
    this.selected = null;
    this.render();
  }

  endStroke(keep) {
    const links = keep ? [...this.stroke] : [];
    this.stroke.clear();
    this.#report(this.game.set(links, this.marking ? MARK : LINK));
  }

  clear() {
    const cell = this.selected ?? this.cursor;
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
    Object.assign(this, { selected: null, showsAnswer: false, marking: false });
    this.#tell(this.game.play.practice ? "Practice: your first solve stands." : "Restarted.");
    this.focus();
  }

  toggleMarking() {
    this.marking = !this.marking;
    this.#tell(this.marking ? "Marking where there is no link." : "Drawing links.");
  }

  takeHelp(kind) {
    this.game.takeHelp(kind);
    this.showsAnswer ||= kind === "answer";
    this.render();
    const { hints, solution } = this.game.chart;
    announce(hints[kind] ?? `The answer is ${solution.join(", ")}.`);
    if (hints[kind]) byId("hint-texts").lastChild.scrollIntoView({ block: "nearest" });
  }

  #tell(text) {
    this.render();
    byId("status").textContent = text;
    announce(text);
  }

  #report(changed, before = "", ifNone = "") {
    const { game } = this;
    const earlier = this.view.clueWords();
    if (game.solved) this.selected = null;
    this.render();
    if (!changed.length) return ifNone && !game.solved && this.#tell(ifNone);
    const verbs = { [LINK]: "drawn", [MARK]: "marked no link", [EMPTY]: "removed" };
    const moves = changed.length > 4 ? [`${plural(changed.length, "link")} changed`] : changed.map((link) => `${link} ${verbs[game.stateOf(link)]}`);
    const clues = this.view.clueWords().filter((words, index) => words !== earlier[index]);
    announce(`${before}${[...moves, ...clues].join(". ")}. ${game.solved ? this.#outcome() : game.rules.fault(game.drawn)}`);
    if (game.solved) this.focus();
  }

  #outcome() {
    const { play, progress, seconds } = this.game;
    const time = clockText(seconds);
    if (play.practice) {
      return `Practice solved in ${time}.${progress.first.help ? "" : ` Your record stays ${clockText(progress.first.seconds)}.`}`;
    }
    if (progress.first.help) return `Solved in ${time}, with help.`;
    return `Solved in ${time}${progress.first.reloaded ? ", across a reload" : ""}. That is your record.`;
  }

  tick() {
    byId("clock").textContent = settings.clock ? clockText(this.game.seconds) : "";
  }

  render() {
    const { game } = this;
    const { chart, play, progress, solved } = game;
    this.view.show({
      drawn: game.drawn,
      marks: solved ? new Set() : new Set([...game.marks, ...(this.marking ? this.stroke : [])]),
      pending: this.marking ? undefined : this.stroke,
      ghost: new Set(this.showsAnswer && !solved ? chart.solution : []),
      checking: settings.checking,
    });
    this.view.showCursor(this.cursor, this.selected);
    const mode = play.practice ? "Practice" : progress.help.length ? "With help" : "";
    byId("chart-note").textContent = [`${chart.width} × ${chart.height}`, chart.level, mode].filter(Boolean).join(" · ");
    byId("play").dataset.state = solved ? "solved" : "playing";
    byId("working").hidden = solved;
    byId("outcome").hidden = !solved;
    byId("outcome-text").textContent = solved ? this.#outcome() : "";
    byId("status").textContent = game.rules.fault(game.drawn);
    byId("undo").setAttribute("aria-disabled", String(!play.undo.length));
    byId("redo").setAttribute("aria-disabled", String(!play.redo.length));
    byId("marking").setAttribute("aria-pressed", String(this.marking));
    byId("hints-cost").textContent = progress.first
      ? "You have solved this one before, so help changes nothing."
      : progress.help.length
        ? "You have already had help here, so more costs nothing."
        : "Any of these is help: you can still solve the puzzle, but it will never set a record.";
    const taken = progress.help.filter((kind) => kind in HELP_TITLES);
    byId("hint-texts").replaceChildren(...taken.map((kind) => element("div", {}, element("b", {}, HELP_TITLES[kind]), reasoning(chart.hints[kind]))));
    this.tick();
  }
}
