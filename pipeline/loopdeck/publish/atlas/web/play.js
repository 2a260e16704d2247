// The play screen: the actions that pointer, keyboard and controller share.
import { BoardView } from "./board.js";
import { sizeOf } from "./chart.js";
import { byId } from "../../webpage/dom.js";
import { announce, capital, clockText } from "./words.js";
import { isSteering } from "./focus.js";
import { EMPTY, Game, INSIDE, LINK, MARK, OUTSIDE } from "./game.js";
import { Hints } from "./hints.js";
import { changeTexts, faultText, outcomeText, placesAtFault, statusText } from "./status.js";
import { settings } from "./store.js";
import { Zoom } from "./zoom.js";

// What a tap turns each state into. A finger has no right click, so it goes round all three of an edge's, or a cell's.
const NEXT_STATE = { [EMPTY]: LINK, [LINK]: MARK, [MARK]: EMPTY };
const NEXT_SHADE = { [EMPTY]: INSIDE, [INSIDE]: OUTSIDE, [OUTSIDE]: EMPTY };

export class Play {
  constructor(chart, waits) {
    this.game = new Game(chart, waits);
    this.game.addEventListener("won", () => document.dispatchEvent(new Event("loopdeck:won"))); // for a day's page
    this.grid = this.game.rules.grid;
    this.names = this.game.rules.names;
    this.view = new BoardView(byId("stage"), byId("captions"), this.game.rules);
    this.hints = new Hints(this);
    Object.assign(this, { cursor: "A1", selected: null, marking: false, shading: false, linking: false });
    this.stroke = new Set(); // the links, or with Shade the squares, of a drag that is not yet released
    byId("chart-facts").textContent = chart.facts;
    byId("byline").textContent = [chart.title, chart.author && `by ${chart.author}`].filter(Boolean).join(" ");
    this.render();
    this.zoom = new Zoom(byId("stage"), this.view, byId("zoom"));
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
    if (this.shading) this.cursor = this.grid.squareBy(this.cursor);
    else if (exit && drawing) this.toggle(exit.link);
    this.view.showCursor(this.cursor, this.selected);
    this.zoom.reveal([this.cursor]);
    this.focus();
  }

  get letsPageScroll() {
    return this.game.waiting;
  }

  tap({ on, cell = this.cursor, link, square, byBorder, byFinger }) {
    this.cursor = cell;
    if (this.game.waiting && on !== "cell") this.start();
    else if (this.shading) this.#shade(square);
    else if (byBorder && this.#meansLink(cell, link)) this.#tapBorder(link);
    else if (on === "cell" && this.#meansShading(cell)) this.shadeCell();
    else if (on === "cell") this.choose(cell);
    else if (on === "link" && this.grid.onDots) this.#tapEdge(link, byFinger);
    else if (on === "link") this.toggle(link);
    this.focus();
  }

  rightClick({ on, cell, link, square, byBorder }) {
    if (on === "square") this.#shade(square);
    else if (on === "cell" && !byBorder && this.game.rules.shades) this.shadeCell(MARK, cell);
    else if (link) this.toggle(link, MARK);
  }

  /** A tap between cells is for what is drawn there, or for a ×, unless it finishes a pair of taps. */
  #meansLink(cell, link) {
    const { game, selected } = this;
    if (game.waiting || !game.rules.isFree(link) || (selected && this.grid.between(selected, cell))) return false;
    return this.marking || game.stateOf(link) !== EMPTY;
  }

  /** In a game with shading, a tap on a cell shades it, unless a tool has taps go in pairs and no hint asks for that cell. */
  #meansShading(cell) {
    return this.game.rules.shades && !this.selected && (!(this.marking || this.linking) || this.hints.asksToChange(cell));
  }

  /** Take a cell round from shaded to dotted to clear; or, given a state, in and out of that. */
  shadeCell(state, cell = this.cursor) {
    const { game } = this;
    if (!game.rules.shades || game.solved) return;
    if (game.waiting) return this.start(); // the cell was chosen blind
    Object.assign(this, { cursor: cell, selected: null });
    const now = game.stateOf(cell);
    if (!game.rules.isFree(cell)) this.#tell(`${cell} is a clue's cell, which is never shaded.`);
    else this.#report(game.set([cell], state === now ? EMPTY : (state ?? NEXT_STATE[now])));
  }

  #tapBorder(link) {
    this.selected = null;
    if (this.marking) this.toggle(link);
    else this.#report(this.game.set([link], EMPTY));
  }

  #tapEdge(link, byFinger) {
    this.selected = null;
    const tool = this.#toolFor(link);
    if (byFinger && tool === LINK) this.#report(this.game.set([link], NEXT_STATE[this.game.stateOf(link)]));
    else this.toggle(link, tool);
  }

  #shade(square) {
    this.cursor = square ?? this.grid.squareBy(this.cursor);
    if (square) this.#report(this.game.set([square], NEXT_SHADE[this.game.stateOf(square)]));
  }

  /** Select a cell, or connect it to the selected one. With Shade, shade the square that it names. */
  choose(cell = this.cursor) {
    if (this.game.solved) return;
    if (this.shading) return this.#shade(this.grid.squareBy(cell));
    if (this.game.waiting) this.game.start();
    const link = this.selected && this.grid.between(this.selected, cell);
    this.cursor = cell;
    if (link) {
      this.selected = settings.chain && !this.game.rules.closed.has(cell) ? cell : null;
      this.toggle(link);
    } else if (this.game.rules.closed.has(cell)) {
      this.#tell(`${capital(this.names.cell(cell))} is blocked.`);
    } else {
      this.selected = cell === this.selected ? null : cell;
      this.render();
      announce(this.selected ? `${capital(this.names.cell(cell))} selected.` : "Selection dropped.");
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
    const name = capital(this.names.links([link]));
    if (this.game.rules.givens.has(link)) this.#tell(`${name} is given: it is part of the loop, and stays.`);
    else if (!this.game.rules.isFree(link)) this.#tell(`${name} would enter a blocked ${this.names.cellNoun}.`);
    else this.#report(this.game.set([link], this.game.stateOf(link) === state ? EMPTY : state));
  }

  extendStroke(link) {
    const { game, stroke } = this;
    if (this.shading || game.waiting) return;
    if (game.rules.isFree(link) && !game.drawn.has(link) && !game.solved) {
      // A stroke's first link settles its tool. One that marks then passes over the links that a hint says to draw.
      const marks = stroke.size ? this.marking : this.#toolFor(link) === MARK;
      if (!(marks && this.hints.saysToDraw(link))) stroke.add(link);
    }
    this.selected = null;
    this.render();
  }

  sweep(square) {
    if (!this.shading || !square || this.stroke.has(square) || this.game.solved || this.game.waiting) return;
    this.stroke.add(square);
    this.render();
  }

  /** What the stroke's parts become. Squares all take the shade that a tap would give the first. */
  get #strokeState() {
    if (this.shading) return NEXT_SHADE[this.game.stateOf([...this.stroke][0])];
    return this.marking ? MARK : LINK;
  }

  endStroke(keep, cell) {
    const [parts, state] = [keep ? [...this.stroke] : [], this.#strokeState];
    this.stroke.clear();
    if (keep) this.cursor = this.shading ? this.grid.squareBy(cell) : cell;
    this.#report(this.game.set(parts, state));
    if (keep) this.focus();
  }

  clear() {
    const cell = this.selected ?? (isSteering() ? this.cursor : null);
    if (!cell) return this.#tell(`Select a ${this.names.cellNoun} first. Clear then erases its ${this.names.linkNoun}s.`);
    this.selected = null;
    const links = this.grid.exits(cell).filter(Boolean).map((exit) => exit.link);
    const parts = this.shading ? [cell] : this.game.rules.shades ? [cell, ...links] : links;
    this.#report(this.game.set(parts, EMPTY), "", `Nothing to clear at ${this.shading ? cell : this.names.cell(cell)}.`);
  }

  undo() {
    this.#report(this.game.undo(), "Undo. ", "Nothing to undo.");
  }

  redo() {
    this.#report(this.game.redo(), "Redo. ", "Nothing to redo.");
  }

  restart() {
    this.game.restart();
    Object.assign(this, { selected: null, marking: false, shading: false });
    this.#tell(this.game.play.practice ? "Practice: your first solve stands." : "Restarted. Undo brings it all back.");
    this.focus();
  }

  toggleMarking() {
    this.#pickUp({ marking: !this.marking, shading: false });
  }

  toggleShading() {
    if (!this.grid.onDots) return;
    this.cursor = this.grid.squareBy(this.cursor);
    this.#pickUp({ marking: false, shading: !this.shading, selected: null });
  }

  /** For those who cannot drag: taps link two cells, as they do in a game without shading. */
  toggleLinking() {
    this.#pickUp({ marking: false, linking: !this.linking, selected: null });
  }

  /** For a controller, which has one button for them all. Shading is a move and not a tool, and takes that button. */
  nextTool() {
    if (this.game.rules.shades) this.shadeCell();
    else if (this.grid.onDots && (this.marking || this.shading)) this.toggleShading();
    else this.toggleMarking();
  }

  #pickUp(tool) {
    if (this.shading || tool.shading) this.stroke.clear(); // a stroke has squares or links, never both
    Object.assign(this, tool);
    this.#tell(this.marking || this.shading || this.game.rules.shades ? statusText(this) : `Drawing ${this.names.linkNoun}s.`);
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
    announce(`${before}${[...changeTexts(game, changed), ...clues].join(". ")}. ${game.solved ? outcomeText(game) : faultText(game)}`);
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
    if (!scene.text) this.zoom?.letGo();
    const stroke = { links: this.shading ? [] : [...this.stroke], squares: this.shading ? [...this.stroke] : [] };
    const state = this.#strokeState;
    this.view.show({
      drawn: solved ? game.rules.filledIn(game.drawn) : game.drawn,
      marks: new Set(solved ? [] : [...game.marks, ...(this.marking ? stroke.links : [])]),
      pending: this.marking ? [] : stroke.links,
      shades: new Map(solved ? [] : [...game.shades, ...stroke.squares.map((square) => [square, state])]),
      ghost: play.showsAnswer && !solved && !scene.supposed ? chart.solution : [],
      checking: settings.checking,
      hint: scene,
      fault: scene.text ? {} : placesAtFault(game), // a hint has the board to itself
    });
    this.view.showCursor(this.cursor, this.selected);
    const mode = play.practice ? "Practice" : progress.help.length ? "With help" : "";
    byId("chart-note").textContent = [sizeOf(chart.shape), chart.level, mode].filter(Boolean).join(" · ");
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
    byId("shading").setAttribute("aria-pressed", String(this.shading));
    byId("linking").setAttribute("aria-pressed", String(this.linking));
    byId("play").classList.toggle("shading", this.shading);
    this.tick();
  }
}
