// What lies under a pointer. A position is [x, y] in cells from the corner of the board's first cell.
import { DOWN, LEFT, RIGHT, UP } from "./grid.js";

// On dots, in cells. An edge takes nearly all the room, as that is what a finger aims at.
const [DOT_REACH, MIDDLE_REACH] = [0.18, 0.14];
// From a cell's middle, in cells. Most of a cell is left for selecting it.
const BORDER_FROM = 0.3;

/**
 * The nearest `cell` and `link`, the `square` beneath if any, and which of those the pointer is `on`, or "margin".
 * `beyond` is how far off the board it is, and `offLink` how far from the middle of the link.
 * In a cell, it is `byBorder` if it is close to the side that the link crosses.
 */
export function spotAt(grid, [x, y]) {
  const within = (value, size) => Math.max(0, Math.min(size - 1, Math.floor(value)));
  const [column, row] = [within(x, grid.width), within(y, grid.height)];
  const cell = grid.cellAt(column, row);
  const past = [-x, x - grid.width, -y, y - grid.height];
  const beyond = Math.max(...past);
  if (beyond > 0) {
    const ways = [LEFT, RIGHT, UP, DOWN].filter((way) => past[way] > 0);
    return { on: "margin", cell, beyond, link: ways.length === 1 ? grid.exits(cell)[ways[0]]?.link : null };
  }
  const [dx, dy] = [x - column - 0.5, y - row - 0.5];
  const [across, upright] = [dx < 0 ? LEFT : RIGHT, dy < 0 ? UP : DOWN].map((way) => grid.exits(cell)[way]?.link);
  const [far, near] = [Math.max(Math.abs(dx), Math.abs(dy)), Math.min(Math.abs(dx), Math.abs(dy))];
  const [link, other] = Math.abs(dx) > Math.abs(dy) ? [across, upright] : [upright, across];
  if (!grid.onDots) return { on: "cell", cell, beyond, link, square: cell, byBorder: far > BORDER_FROM };
  const square = grid.squareAt(Math.floor(x - 0.5), Math.floor(y - 0.5));
  let on = link || other ? "link" : "cell";
  if (Math.hypot(dx, dy) < DOT_REACH) on = "cell";
  else if (square && near > 0.5 - MIDDLE_REACH) on = "square";
  return { on, cell, beyond, square, link: link ?? other, offLink: link ? Math.hypot(0.5 - far, near) : Infinity };
}
