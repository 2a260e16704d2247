// Judging a drawing by the rules. The stored answer plays no part.
/* global CLUE_RULES -- from the genre's rule.js, which the page puts first */
import { plural } from "./words.js";
import { Grid } from "./grid.js";
import { namesOf } from "./names.js";

export class Rules {
  /** `chart` has what board.py gives. */
  constructor(chart) {
    this.grid = new Grid(chart.shape);
    this.names = namesOf(this.grid);
    this.walls = new Set(chart.walls);
    this.givens = new Set(chart.givens);
    this.walled = new Set(chart.walls.flatMap((cell) => this.grid.exits(cell).filter(Boolean).map((exit) => exit.link)));
    const degrees = chart.degrees.split(" ").map((allowed) => [...allowed].map(Number));
    this.degrees = new Map([...this.grid.cells.keys()].map((cell, place) => [cell, degrees[place]]));
    this.clues = chart.clues.map((clue) => ({ ...clue, cell: clue.signs.find((sign) => sign.cell)?.cell }));
    const unknown = this.clues.find((clue) => !Object.hasOwn(CLUE_RULES, clue.kind));
    if (unknown) throw new Error(`The genre's rule.js has no rule for the clue "${unknown.kind}".`);
  }

  /** Some links in words. An edge is named from one of these clues, given by number, if it can be. */
  linkWords(links, clues = []) {
    return this.names.links(links, clues.map((number) => this.clues[number].cell));
  }

  isFree(link) {
    return this.grid.links.has(link) && !this.givens.has(link) && !this.walled.has(link);
  }

  /** For each clue, its `state` ("met", "open" or "broken"); perhaps a `text` in place of its own, or that it is `finished`. */
  judgeClues(drawn, marks = []) {
    const barred = new Set([...marks, ...this.walled]);
    return this.clues.map((clue) => CLUE_RULES[clue.kind](clue, this.grid, drawn, barred));
  }

  /** How many more links a cell could take. Below 0, it has too many for any loop. */
  room(cell, drawn) {
    const exits = this.grid.exits(cell).filter(Boolean).length;
    return Math.max(...this.degrees.get(cell).filter((degree) => degree <= exits)) - this.grid.ways(cell, drawn).length;
  }

  crowded(drawn) {
    return [...this.grid.cells.keys()].filter((cell) => this.room(cell, drawn) < 0);
  }

  /** What stands between a drawing and a win, or null if nothing does: a `text`, and the `cells` and `clues` at fault. */
  fault(drawn) {
    const at = (text, cells = [], clues = []) => ({ text, cells, clues });
    if (!drawn.size) return at("Draw one loop.");
    const [branch] = this.crowded(drawn);
    if (branch) return at(`The line branches at ${this.names.cell(branch)}.`);
    const [cells, degree] = [[...this.degrees.keys()], (cell) => this.grid.ways(cell, drawn).length];
    const loose = cells.filter((cell) => degree(cell) % 2);
    if (loose.length) return at(`${plural(loose.length, "loose end")}.`, loose);
    const loops = this.#loops(drawn).sort((one, other) => one.length - other.length);
    if (loops.length > 1) return at(`That is ${loops.length} separate loops; there must be just one.`, loops[0].slice(0, 1));
    const missed = cells.filter((cell) => !this.degrees.get(cell).includes(degree(cell)));
    if (missed.length) return at(`The loop misses ${plural(missed.length, this.names.cellNoun)}.`, missed);
    const unmet = this.judgeClues(drawn).flatMap(({ state }, number) => (state === "met" ? [] : [number]));
    return unmet.length ? at(`The loop is closed, with ${plural(unmet.length, "clue")} still to meet.`, [], unmet) : null;
  }

  /** Each as its cells. */
  #loops(drawn) {
    const left = new Set(drawn);
    const loops = [];
    for (const first of left) {
      loops.push([]);
      let [cell, to] = this.grid.links.get(first);
      let way = this.grid.exits(cell).findIndex((exit) => exit?.to === to);
      while (left.delete(this.grid.exits(cell)[way].link)) {
        cell = this.grid.exits(cell)[way].to;
        loops.at(-1).push(cell);
        const ways = this.grid.ways(cell, drawn);
        // Straight on wherever that is drawn: the lanes of a crossing never turn into each other.
        const back = way ^ 1;
        if (!ways.includes(way)) way = ways.find((other) => other !== back);
      }
    }
    return loops;
  }
}
