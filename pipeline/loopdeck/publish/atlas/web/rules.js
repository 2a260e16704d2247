// Judging a drawing by the rules. The stored answer plays no part.
import { plural } from "./words.js";
import { Grid } from "./grid.js";

export class Rules {
  constructor(chart, genre) {
    const { clues } = chart;
    this.genre = genre;
    this.grid = new Grid(chart.width, chart.height, genre.wrap);
    this.blocked = new Set(clues.blocked);
    this.fixed = new Set(clues.fixed);
    this.sections = ["top", "bottom", "left", "right"].flatMap((side) =>
      (clues[side] ?? []).flatMap((value, index) =>
        value === null ? [] : [{ side, index, value, links: this.grid.sight(side, index) }],
      ),
    );
    this.totals = ["H", "V"]
      .filter((letter) => letter.toLowerCase() in clues)
      .map((letter) => ({
        letter,
        value: clues[letter.toLowerCase()],
        links: [...this.grid.links].filter(([, { label }]) => label[0] === letter).map(([link]) => link),
      }));
  }

  isWalled(link) {
    return this.grid.links.get(link).ends.some((cell) => this.blocked.has(cell));
  }

  isFree(link) {
    return this.grid.links.has(link) && !this.fixed.has(link) && !this.isWalled(link);
  }

  /** "met" if the drawing agrees as it stands, "broken" if no further link could mend it, else "open". */
  sectionState({ value, links }, drawn, marks) {
    const line = links.map((link) => (drawn.has(link) ? "#" : marks.has(link) ? "x" : "-")).join("");
    const nearest = line.match(/#+/)?.[0].length ?? -1;
    if (nearest + 1 === value) return "met";
    return value && new RegExp(`^[^#]*[^x]{${value - 1}}([^#]|$)`).test(line) ? "open" : "broken";
  }

  totalState({ value, links }, drawn, marks) {
    const count = links.filter((link) => drawn.has(link)).length;
    const room = links.filter((link) => !marks.has(link) && !this.isWalled(link)).length;
    return { count, state: count === value ? "met" : count > value || room < value ? "broken" : "open" };
  }

  /** Cells with more links than any loop could give them. */
  crowded(drawn) {
    return [...this.grid.cells.keys()].filter((cell) => {
      const degree = this.grid.ways(cell, drawn).length;
      return this.genre.mayCross ? degree === 3 && this.grid.exits(cell).includes(null) : degree > 2;
    });
  }

  /** What stands between a drawing and a win, or null if nothing does. */
  fault(drawn) {
    const degrees = [...this.grid.cells.keys()].map((cell) => [cell, this.grid.ways(cell, drawn).length]);
    const where = (test) => degrees.filter(([cell, degree]) => test(degree, cell)).map(([cell]) => cell);
    if (!drawn.size) return "Draw one loop.";
    const branches = where((degree) => degree === 3 || (degree === 4 && !this.genre.mayCross));
    if (branches.length) return `The line branches at ${branches[0]}.`;
    const loose = where((degree) => degree === 1);
    if (loose.length) return `${plural(loose.length, "loose end")}.`;
    const loops = this.#countLoops(drawn);
    if (loops > 1) return `That is ${loops} separate loops; there must be just one.`;
    const missed = where((degree, cell) => !degree && !this.genre.mayCross && !this.blocked.has(cell));
    if (missed.length) return `The loop misses ${plural(missed.length, "cell")}.`;
    const none = new Set();
    const unmet =
      this.sections.filter((clue) => this.sectionState(clue, drawn, none) !== "met").length +
      this.totals.filter((total) => this.totalState(total, drawn, none).state !== "met").length;
    return unmet ? `The loop is closed, with ${plural(unmet, "clue")} still to meet.` : null;
  }

  #countLoops(drawn) {
    const left = new Set(drawn);
    let loops = 0;
    for (const first of left) {
      loops++;
      let [cell, to] = this.grid.links.get(first).ends;
      let way = this.grid.exits(cell).findIndex((exit) => exit?.to === to);
      while (left.delete(this.grid.exits(cell)[way].link)) {
        cell = this.grid.exits(cell)[way].to;
        const ways = this.grid.ways(cell, drawn);
        // Straight on wherever that is drawn: the lanes of a crossing never turn into each other.
        const back = way ^ 1;
        if (!ways.includes(way)) way = ways.find((other) => other !== back);
      }
    }
    return loops;
  }
}
