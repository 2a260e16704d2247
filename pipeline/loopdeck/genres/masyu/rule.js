// A pearl is met once the drawing shows all that it asks, and broken if no further link could mend it.
const WHITE = 1;
const [LEFT, RIGHT, UP, DOWN] = [0, 1, 2, 3];

/** How the line stands on one way out of a pearl: to the next cell, and at that cell. */
function arm(cell, way, grid, drawn, barred) {
  const isOpen = (exit) => Boolean(exit) && !barred.has(exit.link);
  const near = grid.exits(cell)[way];
  if (!isOpen(near)) return {};
  const onward = grid.exits(near.to)[way];
  const sideways = (way < UP ? [UP, DOWN] : [LEFT, RIGHT]).map((side) => grid.exits(near.to)[side]);
  const [goesOn, turns] = [drawn.has(onward?.link), sideways.some((exit) => drawn.has(exit?.link))];
  return { isOpen: true, isDrawn: drawn.has(near.link), goesOn, turns, mayGoOn: isOpen(onward) && !turns, mayTurn: sideways.some(isOpen) && !goesOn };
}

function pearl({ cell, value }, grid, drawn, barred) {
  const arms = [LEFT, RIGHT, UP, DOWN].map((way) => arm(cell, way, grid, drawn, barred));
  const routes = value === WHITE ? [[LEFT, RIGHT], [UP, DOWN]] : [[LEFT, UP], [LEFT, DOWN], [RIGHT, UP], [RIGHT, DOWN]];
  const live = routes
    .filter((ways) => grid.ways(cell, drawn).every((way) => ways.includes(way)))
    .map((ways) => ways.map((way) => arms[way]))
    .filter(([a, b]) => a.isOpen && b.isOpen && (value === WHITE ? a.mayTurn || b.mayTurn : a.mayGoOn && b.mayGoOn));
  const isShown = ([a, b]) => a.isDrawn && b.isDrawn && (value === WHITE ? a.turns || b.turns : a.goesOn && b.goesOn);
  if (live.some(isShown)) return { state: "met" };
  return { state: live.length ? "open" : "broken" };
}

export const CLUE_RULES = { pearl };
