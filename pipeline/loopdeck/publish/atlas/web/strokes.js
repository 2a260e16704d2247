// SVG paths for links, in units of one cell.
import { UP, WAYS } from "./grid.js";

const STUB_REACH = 0.8;

function point(grid, cell, ...moves) {
  let { x, y } = grid.cells.get(cell);
  for (const [way, distance] of moves) {
    x += WAYS[way][0] * distance;
    y += WAYS[way][1] * distance;
  }
  return `${+(x + 0.5).toFixed(3)} ${+(y + 0.5).toFixed(3)}`;
}

function halves(grid, link) {
  return grid.links.get(link).map((cell) => [cell, grid.exits(cell).findIndex((exit) => exit?.link === link)]);
}

/**
 * Corners are rounded, and a crossing's upright lane passes under, so the two never look alike.
 * Where the clues are all on the board, corners are sharp, so as to meet a dot or the middle of a disc.
 */
export function linkPath(grid, link, drawn) {
  const half = ([cell, way]) => {
    const start = `M${point(grid, cell, [way, grid.exits(cell)[way].wraps ? STUB_REACH : 0.5])}`;
    const ways = grid.ways(cell, drawn);
    const other = ways.find((each) => each !== way);
    if (ways.length === 2 && other !== (way ^ 1) && grid.hasMargin) {
      const middle = point(grid, cell, [way, 0.075], [other, 0.075]);
      return `${start}L${point(grid, cell, [way, 0.3])}Q${point(grid, cell, [way, 0.15])} ${middle}`;
    }
    return `${start}L${point(grid, cell, [way, ways.length === 4 && way >= UP ? 0.24 : 0])}`;
  };
  return halves(grid, link).map(half).join("");
}

export const loopPath = (grid, links) => grid.split(links)[0].map((link) => linkPath(grid, link, links)).join("");

export const stubPath = (grid, link) =>
  halves(grid, link).map(([cell, way]) => `M${point(grid, cell, [way, 0.5])}L${point(grid, cell, [way, STUB_REACH])}`).join("");

const crossAt = (centre, size) => `M${centre}m${-size} ${-size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`;

const ringAt = (centre, radius) => `M${centre}m${-radius} 0a${radius} ${radius} 0 0 0 ${2 * radius} 0a${radius} ${radius} 0 0 0 ${-2 * radius} 0`;

/** Where a link or a cell is marked: at its middle, or for a wrap at both edges. */
function middles(grid, part) {
  if (grid.cells.has(part)) return [point(grid, part)];
  return [...new Set(halves(grid, part).map(([cell, way]) => point(grid, cell, [way, 0.5])))];
}

export const markAt = (centre) => crossAt(centre, 0.09);

export const markRingAt = (centre) => ringAt(centre, 0.205);

export const markPath = (grid, link) => middles(grid, link).map(markAt).join("");

export const markRingPath = (grid, link) => middles(grid, link).map(markRingAt).join("");

export const dotPath = (grid, cell) => `M${point(grid, cell)}h0`;

export const blockAt = (centre, size) => `M${centre}m${-size} ${-size}h${2 * size}v${2 * size}h${-2 * size}z`;

export const blockPath = (grid, cell) => blockAt(point(grid, cell), 0.3);

export const wallPath = (grid, cell) => crossAt(point(grid, cell), 0.2);

export const ringPath = (grid, cell) => ringAt(point(grid, cell), 0.3);

export const wideRingPath = (grid, cell) => ringAt(point(grid, cell), 0.46);
