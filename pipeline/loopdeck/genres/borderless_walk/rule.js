// A total is met while it is right, and broken once it cannot be.
const seamTotal = (side) => ({ kind, value }, grid, drawn, marks) => {
  const wraps = grid.wrapsOver(side);
  const count = wraps.filter((link) => drawn.has(link)).length;
  const room = wraps.filter((link) => !marks.has(link)).length;
  const state = count === value ? "met" : count > value || room < value ? "broken" : "open";
  return { state, text: `${kind.toUpperCase()}: ${count} of ${value}` };
};

export const CLUE_RULES = { h: seamTotal("left"), v: seamTotal("top") };
