// A clue is met if the drawing agrees as it stands, and broken if no further link could mend it.
function nearestSection({ kind, place, value }, grid, drawn, marks) {
  const line = grid.sight(kind, place).map((link) => (drawn.has(link) ? "#" : marks.has(link) ? "x" : "-")).join("");
  const nearest = line.match(/#+/)?.[0].length ?? -1;
  if (nearest + 1 === value) return { state: "met" };
  return { state: value && new RegExp(`^[^#]*[^x]{${value - 1}}([^#]|$)`).test(line) ? "open" : "broken" };
}

export const CLUE_RULES = { top: nearestSection, bottom: nearestSection, left: nearestSection, right: nearestSection };
