// Judging a drawing by the rules. The stored answer plays no part.
// In a game with shading, a cell is drawn and marked as a link is: drawn, it is shaded, and marked, it is on the loop.
import { listed, plural } from "./words.js";
import { Grid } from "./grid.js";
import { namesOf } from "./names.js";

/** Whether a clue's table could still be met, given which of its links are known to be on and off. */
function fits({ links, counts, ways }, isOn, isOff) {
  if (ways) return ways.some((way) => links.every((link, n) => (way[n] === "1" ? !isOff(link) : way[n] !== "0" || !isOn(link))));
  return counts.some((count) => links.filter(isOn).length <= count && count <= links.length - links.filter(isOff).length);
}

const holds = (clue, isOn) => fits(clue, isOn, (link) => !isOn(link));

export class Rules {
  /** `chart` has what board.py gives. */
  constructor(chart) {
    this.grid = new Grid(chart.shape);
    this.names = namesOf(this.grid);
    this.walls = new Set(chart.walls);
    this.givens = new Set(chart.givens);
    const degrees = chart.degrees.split(" ").map((allowed) => [...allowed].map(Number));
    this.degrees = new Map([...this.grid.cells.keys()].map((cell, place) => [cell, degrees[place]]));
    const isOpen = (cell) => this.degrees.get(cell).some(Boolean);
    this.walled = new Set([...this.grid.links].filter(([, ends]) => !ends.every(isOpen)).map(([link]) => link));
    this.closed = new Set([...this.degrees.keys()].filter((cell) => !isOpen(cell)));
    this.shades = chart.shape.shades;
    this.shadeable = new Set(this.shades ? [...this.degrees.keys()].filter(isOpen) : []);
    this.clues = chart.clues.map((clue) => ({ ...clue, links: clue.links.match(/\S+/g) ?? [], cell: clue.signs.find((sign) => sign.cell)?.cell }));
  }

  /** Some links in words. An edge is named from one of these clues, given by number, if it can be. */
  linkWords(links, clues = []) {
    return this.names.links(links, clues.map((number) => this.clues[number].cell));
  }

  /** What to do with some parts: "draw A1-B1 and shade C3". */
  orders(parts, clues) {
    const [links, cells] = this.grid.split(parts);
    return [links.length && `draw ${this.linkWords(links, clues)}`, cells.length && `shade ${listed(cells)}`].filter(Boolean).join(", and ");
  }

  isFree(part) {
    return this.shadeable.has(part) || (this.grid.links.has(part) && !this.givens.has(part) && !this.walled.has(part));
  }

  isOnLine(part, drawn) {
    return this.shadeable.has(part) && this.grid.ways(part, drawn).length > 0;
  }

  /** A drawing's links, with every cell shaded that they miss. */
  filledIn(drawn) {
    return new Set([...this.grid.split(drawn)[0], ...[...this.shadeable].filter((cell) => !this.isOnLine(cell, drawn))]);
  }

  /** The shaded cells that share a side with another, or that the line enters. */
  clashing(drawn) {
    const clashes = (cell) => this.grid.exits(cell).some((exit) => drawn.has(exit?.to) || drawn.has(exit?.link));
    return this.grid.split(drawn)[1].filter(clashes);
  }

  /** For each clue, its `state` ("met", "open" or "broken"); perhaps a `text` in place of its own, or that it is `finished`. */
  judgeClues(drawn, marks = []) {
    const barred = new Set([...marks, ...this.walled, ...[...this.shadeable].filter((cell) => this.isOnLine(cell, drawn))]);
    const isDrawn = (link) => drawn.has(link);
    const someEnd = (link, test) => this.grid.ends(link).some((cell) => test(this.grid.ways(cell, drawn).length));
    return this.clues.map((clue) => {
      // A line through a clue shuts the other ways out of its cells, and must not be able to spoil the clue by going on.
      const isOnLine = clue.cell && clue.ways;
      const isOff = (link) => !isDrawn(link) && (barred.has(link) || (isOnLine && someEnd(link, (links) => links > 1)));
      const mayGoOn = (link) => isDrawn(link) || (isOnLine && !isOff(link) && someEnd(link, (links) => links === 1));
      const state = holds(clue, isDrawn) && holds(clue, mayGoOn) ? "met" : fits(clue, isDrawn, isOff) ? "open" : "broken";
      const [count, { side, text }] = [clue.links.filter(isDrawn).length, clue.signs[0]];
      if (!clue.cell && !side) return { state, text: text.replace(" =", `: ${count} of`) };
      // A 0 is met from the start, but has something to tell until its links are crossed out.
      return { state, finished: state === "met" && !clue.ways && (count > 0 || clue.links.every(isOff)) };
    });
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
  fault(parts) {
    const drawn = new Set(this.grid.split(parts)[0]); // the loop alone wins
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
    const filled = this.filledIn(drawn);
    const touching = this.clashing(filled);
    if (touching.length) return at("The loop misses cells that share a side, and those cannot both be shaded.", touching);
    const unmet = this.judgeClues(filled).flatMap(({ state }, number) => (state === "met" ? [] : [number]));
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
