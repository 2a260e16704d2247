// The page's data, as chart.py packs it: most strings are numbers in the table of texts.py.
import { byId } from "../../webpage/dom.js";

export const atlas = JSON.parse(byId("data").textContent);

const textAt = (number) => atlas.texts[number].replace(/[a-z]+/g, (code) => atlas.phrases[code]);

const namesAt = (number) => textAt(number).split(" ").filter(Boolean);

function unpackScene([words, cells, clues, depth = 0, on, off]) {
  const [text, orders, otherEnding, shading = {}] = JSON.parse(textAt(words));
  return {
    text,
    orders, // each phrase of the text that says to draw, with its links
    otherEnding, // a conclusion's words, should the player's drawing end one of its cases
    depth, // how many cases it stands inside; a supposition stands outside its own
    shades: new Map(Object.entries(shading).flatMap(([shade, squares]) => squares.map((square) => [square, shade]))), // if they are its reason
    cells: namesAt(cells),
    clues: namesAt(clues).map(Number),
    supposed: on === undefined ? null : { on: namesAt(on), off: namesAt(off) }, // all that its case has by this line
  };
}

const unpackStep = ([level, nudge, where, on, off, needsOn, needsOff, ...scenes]) => ({
  level,
  nudge: textAt(nudge),
  where: textAt(where),
  on: namesAt(on),
  off: namesAt(off),
  needs: { on: namesAt(needsOn), off: namesAt(needsOff) },
  scenes: scenes.map(unpackScene),
});

export const solutionOf = (packed) => new Set(namesAt(packed.solution));

export const shapeOf = (packed) => JSON.parse(textAt(packed.shape));

export const sizeOf = ({ columns, rows }) => `${columns} × ${rows}`;

/** Done only when a chart is opened, so that an atlas of thousands starts quickly. */
export const unpack = (packed) => ({
  ...packed,
  shape: shapeOf(packed),
  degrees: textAt(packed.degrees),
  clues: packed.clues.map((number) => JSON.parse(textAt(number))),
  solution: solutionOf(packed),
  steps: packed.steps.map(unpackStep),
});
