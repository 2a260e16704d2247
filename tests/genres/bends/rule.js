function bend({ cell }, grid, drawn) {
  const ways = grid.ways(cell, drawn);
  if (ways.length < 2) return { state: "open" };
  return { state: ways.length === 2 && ways[0] !== (ways[1] ^ 1) ? "met" : "broken" };
}

export const CLUE_RULES = { bend };
