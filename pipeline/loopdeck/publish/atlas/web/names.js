// What a player calls the parts of a board, in the same words as model/view.py.
import { DOWN, LEFT, RIGHT, SIDES, UP } from "./grid.js";
import { listed } from "./words.js";

const HEADINGS = ["left", "right", "up", "down"];

/** Where the loop runs through the squares, a player reads the names that the data uses. */
class CellNames {
  cellNoun = "cell";
  linkNoun = "link";
  aLink = "a link";

  constructor(grid) {
    this.grid = grid;
  }

  cell(cell) {
    return cell;
  }

  links(links) {
    const { wraps } = this.grid;
    return listed(links.map((link) => (wraps.has(link) ? `${link} (${wraps.get(link)})` : link)));
  }

  /** Where a way out of a cell leads. */
  exit(cell, way) {
    return this.grid.exits(cell)[way].to;
  }

  /** Some of those, to follow a verb: "to A2 and B1". */
  towards(exits) {
    return `to ${exits.join(" and ")}`;
  }
}

/** On dots, each dot and edge is named from a square beside it. */
class DotNames extends CellNames {
  cellNoun = "dot";
  linkNoun = "edge";
  aLink = "an edge";

  cell(dot) {
    const { x, y } = this.grid.cells.get(dot);
    return `the ${y < this.grid.rows ? "top" : "bottom"} ${x < this.grid.columns ? "left" : "right"} corner of ${this.grid.squareBy(dot)}`;
  }

  /** An edge is named from one of the `near` squares if it can be, or else from one that it shares with others. */
  links(links, near = []) {
    const uses = new Map();
    for (const square of links.flatMap((link) => this.grid.squaresBeside(link))) uses.set(square, (uses.get(square) ?? 0) + 1);
    const shared = [...uses.keys()].filter((square) => uses.get(square) > 1).sort((a, b) => uses.get(b) - uses.get(a));
    const preferred = [...near, ...shared];
    const sides = new Map();
    for (const link of links) {
      const beside = this.grid.squaresBeside(link);
      const square = preferred.find((each) => beside.includes(each)) ?? beside.at(-1);
      sides.set(square, [...(sides.get(square) ?? []), this.grid.sides(square).indexOf(link)]);
    }
    const place = (square) => this.grid.cells.get(square);
    const squares = [...sides.keys()].sort((a, b) => place(a).y - place(b).y || place(a).x - place(b).x);
    return listed(squares.map((square) => `${sideWords(sides.get(square))} of ${square}`));
  }

  exit(dot, way) {
    return HEADINGS[way];
  }

  towards(exits) {
    return listed(exits);
  }
}

/** "the top", "the left side", "the top and left sides". */
function sideWords(ways) {
  if (ways.length === SIDES.length) return "all four sides";
  const names = listed([UP, DOWN, LEFT, RIGHT].filter((way) => ways.includes(way)).map((way) => SIDES[way]));
  if (ways.length > 1) return `the ${names} sides`;
  return ways[0] === UP || ways[0] === DOWN ? `the ${names}` : `the ${names} side`;
}

export const namesOf = (grid) => (grid.onDots ? new DotNames(grid) : new CellNames(grid));
