// The key under a hint: each sign that it has put on the board, drawn with the board's own styles.
import { element, svgElement } from "../../webpage/dom.js";
import { markAt, markRingAt } from "./strokes.js";

const [SAMPLE_LINK, SAMPLE_MARK] = ["M0.15 0.22h0.45", "0.22 0.22"];

function keyEntry(words, width, paths) {
  const strokes = Object.entries(paths).map(([kind, d]) => svgElement("path", { class: kind, d }));
  return element("li", {}, svgElement("svg", { viewBox: `0 0 ${width} 0.44`, "aria-hidden": "true" }, strokes), words);
}

export function keyTo({ draw = [], wrong = [], ruledOut = [], supposed, shades = new Map() }, names) {
  const entries = [];
  if (wrong.length) entries.push(keyEntry("mistake", 0.8, { mistake: SAMPLE_LINK }));
  if (draw.length && !supposed) entries.push(keyEntry("draw this", 0.8, { hinted: SAMPLE_LINK }));
  if (supposed?.on.length) entries.push(keyEntry(`supposed ${names.linkNoun}`, 0.7, { supposed: SAMPLE_LINK }));
  if (supposed?.off.length) entries.push(keyEntry("supposed ×", 0.44, { "supposed-off": markAt(SAMPLE_MARK), "supposed-ring": markRingAt(SAMPLE_MARK) }));
  if (ruledOut.length) entries.push(keyEntry("ruled out", 0.44, { "ruled-out": markAt(SAMPLE_MARK) }));
  for (const shade of ["inside", "outside"].filter((each) => [...shades.values()].includes(each))) {
    entries.push(element("li", {}, element("span", { class: `square sample ${shade}` }), shade === "inside" ? "inside, or one side" : "outside, or the other"));
  }
  return entries;
}
