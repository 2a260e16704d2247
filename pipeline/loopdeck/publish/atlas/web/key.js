// The key under a hint: each sign that it has put on the board, drawn with the board's own styles.
import { element, svgElement } from "../../webpage/dom.js";
import { blockAt, markAt, markRingAt } from "./strokes.js";

const [SAMPLE_LINK, SAMPLE_MARK] = ["M0.15 0.22h0.45", "0.22 0.22"];

function keyEntry(words, width, paths) {
  const strokes = Object.entries(paths).map(([kind, d]) => svgElement("path", { class: kind, d }));
  return element("li", {}, svgElement("svg", { viewBox: `0 0 ${width} 0.44`, "aria-hidden": "true" }, strokes), words);
}

export function keyTo({ draw = [], wrong = [], ruledOut = [], supposed, shades = new Map() }, { grid, names }) {
  const entries = [];
  // Each sign has two forms: one for a link, and one for a cell in a game with shading.
  const add = (parts = [], ...forms) => grid.split(parts).forEach((some, sort) => some.length && entries.push(keyEntry(...forms[sort])));
  const [block, spot, ring] = [blockAt(SAMPLE_MARK, 0.18), `M${SAMPLE_MARK}h0`, markRingAt(SAMPLE_MARK)];
  add(wrong, ["mistake", 0.8, { mistake: SAMPLE_LINK }], ["wrong cell", 0.44, { "mistake block": block }]);
  add(supposed ? [] : draw, ["draw this", 0.8, { hinted: SAMPLE_LINK }], ["shade this", 0.44, { "hinted block": block }]);
  add(supposed?.on, [`supposed ${names.linkNoun}`, 0.7, { supposed: SAMPLE_LINK }], ["supposed shaded", 0.44, { supposed: block }]);
  add(
    supposed?.off,
    ["supposed ×", 0.44, { "supposed-off": markAt(SAMPLE_MARK), "supposed-ring": ring }],
    ["supposed on the loop", 0.44, { "supposed-off spot": spot, "supposed-ring": ring }],
  );
  add(ruledOut, ["ruled out", 0.44, { "ruled-out": markAt(SAMPLE_MARK) }], ["on the loop", 0.44, { "ruled-out spot": spot }]);
  for (const shade of ["inside", "outside"].filter((each) => [...shades.values()].includes(each))) {
    entries.push(element("li", {}, element("span", { class: `square sample ${shade}` }), shade === "inside" ? "inside, or one side" : "outside, or the other"));
  }
  return entries;
}
