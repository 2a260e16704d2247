// The page's data, as chart.py packs it: most strings are numbers in one table of texts.
import { byId } from "../../webpage/dom.js";

export const atlas = JSON.parse(byId("data").textContent);

const namesAt = (number) => atlas.texts[number]?.split(" ").filter(Boolean) ?? [];

const unpackScene = ([text, cells, clues, on, off]) => ({
  text: atlas.texts[text],
  cells: namesAt(cells),
  clues: namesAt(clues).map(Number),
  supposed: on === undefined ? null : { on: namesAt(on), off: namesAt(off) }, // all that a case has by this line
});

const unpackStep = ([level, nudge, on, off, needsOn, needsOff, ...scenes]) => ({
  level,
  nudge: atlas.texts[nudge],
  on: namesAt(on),
  off: namesAt(off),
  needs: { on: namesAt(needsOn), off: namesAt(needsOff) },
  scenes: scenes.map(unpackScene),
});

export const solutionOf = (packed) => new Set(namesAt(packed.solution));

export const wrapsOf = (packed) => new Map(namesAt(packed.wraps).map((pair) => pair.split(":")));

/** Done only when a chart is opened, so that an atlas of thousands starts quickly. */
export const unpack = (packed) => ({
  ...packed,
  degrees: namesAt(packed.degrees).map((allowed) => [...allowed].map(Number)),
  wraps: wrapsOf(packed),
  clues: packed.clues.map((number) => JSON.parse(atlas.texts[number])),
  solution: solutionOf(packed),
  steps: packed.steps.map(unpackStep),
});
