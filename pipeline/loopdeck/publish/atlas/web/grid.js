// A board's geometry. Cells and links go by their names: "A1", "A1-B1".

export const WAYS = [[-1, 0], [1, 0], [0, -1], [0, 1]]; // `way ^ 1` is the opposite way
export const [LEFT, RIGHT, UP, DOWN] = [0, 1, 2, 3];
export const SIDES = ["left", "right", "top", "bottom"]; // where each way leads
export const columnName = (x) => String.fromCharCode(65 + x);

export class Grid {
  /** `wraps` has the label of each link that leaves by one edge and returns by the other. */
  constructor(width, height, wraps) {
    Object.assign(this, { width, height, wraps, wrap: wraps.size > 0, cells: new Map(), links: new Map() });
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        this.cells.set(this.cellAt(x, y), { x, y, exits: WAYS.map(([dx, dy]) => this.#exit(x, y, dx, dy)) });
      }
    }
  }

  #exit(x, y, dx, dy) {
    const wraps = !this.cellAt(x + dx, y + dy);
    if (wraps && !this.wrap) return null;
    const [toX, toY] = [(x + dx + this.width) % this.width, (y + dy + this.height) % this.height];
    const [from, to] = [this.cellAt(x, y), this.cellAt(toX, toY)];
    const ends = toX + toY > x + y ? [from, to] : [to, from];
    this.links.set(ends.join("-"), ends);
    return { link: ends.join("-"), to, wraps };
  }

  cellAt(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? `${columnName(x)}${y + 1}` : null;
  }

  exits(cell) {
    return this.cells.get(cell).exits;
  }

  between(a, b) {
    return this.exits(a).find((exit) => exit?.to === b)?.link ?? null;
  }

  /** The ways out of a cell that are among `links`. */
  ways(cell, links) {
    return [LEFT, RIGHT, UP, DOWN].filter((way) => links.has(this.exits(cell)[way]?.link));
  }

  /** The wraps that cross one side, in reading order. */
  wrapsOver(side) {
    const exits = [...this.cells.values()].map((cell) => cell.exits[SIDES.indexOf(side)]);
    return exits.filter((exit) => exit?.wraps).map((exit) => exit.link);
  }

  /** The links that a clue on one side looks along, the nearest first. */
  sight(side, index) {
    const across = side === "left" || side === "right";
    const line = Array.from({ length: (across ? this.width : this.height) - 1 }, (_, step) =>
      across ? this.exits(this.cellAt(step, index))[RIGHT].link : this.exits(this.cellAt(index, step))[DOWN].link,
    );
    return side === "right" || side === "bottom" ? line.reverse() : line;
  }
}
