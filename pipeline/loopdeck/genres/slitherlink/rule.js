// A number is met while its count is right, and broken once it cannot be.
function edgeCount({ cell, value }, grid, drawn, barred) {
  const edges = grid.sides(cell);
  const count = edges.filter((link) => drawn.has(link)).length;
  const room = edges.filter((link) => !barred.has(link)).length;
  // A 0 is met from the start, but has something to tell until its edges are crossed out.
  if (count === value) return { state: "met", finished: value > 0 || room === 0 };
  return { state: count > value || room < value ? "broken" : "open" };
}

export const CLUE_RULES = { numbers: edgeCount };
