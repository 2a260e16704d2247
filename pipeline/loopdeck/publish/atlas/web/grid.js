// A board's geometry. Cells and links go by their names: "A1", "A1-B1". As in model/view.py, the printed squares are
// the cells, unless the loop runs on dots: then a cell is a dot, named after the square whose top left corner it is.

export const WAYS = [[-1, 0], [1, 0], [0, -1], [0, 1]]; // `way ^ 1` is the opposite way
export const [LEFT, RIGHT, UP, DOWN] = [0, 1, 2, 3];
export const SIDES = ["left", "right", "top", "bottom"]; // where each way leads
export const columnName = (x) => (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(65 + (x % 26));

export class Grid {
  /** `columns` and `rows` count squares. `wraps` has the label of each link that leaves by one edge and returns by the other. */
  constructor({ columns, rows, onDots, hasMargin, wraps }) {
    const [width, height] = onDots ? [columns + 1, rows + 1] : [columns, rows];
    Object.assign(this, { columns, rows, onDots, hasMargin, width, height, cells: new Map(), links: new Map() });
    this.wraps = new Map(Object.entries(wraps));
    this.wrap = this.wraps.size > 0;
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

  squareAt(x, y) {
    return x < this.columns && y < this.rows ? this.cellAt(x, y) : null;
  }

  /** The square that a cell is known by: that of its own name, but for the last dots of a row or column. */
  squareBy(cell) {
    const { x, y } = this.cells.get(cell);
    return this.cellAt(Math.min(x, this.columns - 1), Math.min(y, this.rows - 1));
  }

  /** On dots, a square's four edges, in the order of the ways. */
  sides(square) {
    const { x, y, exits } = this.cells.get(square);
    const far = this.exits(this.cellAt(x + 1, y + 1));
    return [exits[DOWN], far[UP], exits[RIGHT], far[LEFT]].map((exit) => exit.link);
  }

  /** On dots, the one or two squares that an edge is a side of, in reading order. */
  squaresBeside(link) {
    const [{ x, y }, end] = this.links.get(link).map((dot) => this.cells.get(dot));
    return [end.x > x ? this.squareAt(x, y - 1) : this.squareAt(x - 1, y), this.squareAt(x, y)].filter(Boolean);
  }

  exits(cell) {
    return this.cells.get(cell).exits;
  }

  /** The cells at a link's ends; or, for a cell, itself. */
  ends(part) {
    return this.links.get(part) ?? [part];
  }

  /** Some parts of the board, as the links among them and the cells. */
  split(parts) {
    return [this.links, this.cells].map((sort) => [...parts].filter((part) => sort.has(part)));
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
}
