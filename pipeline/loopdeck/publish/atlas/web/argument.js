// A step's argument, fitted to the player's board. The solver argued from an emptier one.
import { listed } from "./words.js";

const INDENT = "  ";

/** How many cases a line stands inside. A supposition stands outside its own. */
export const depthOf = ({ text }) => text.search(/\S/) / INDENT.length;

/** What the player's drawing has against the links that a case supposes, if anything. */
function objection(supposed, { rules, drawn, marks }) {
  const ends = (links) => links.flatMap((link) => rules.grid.links.get(link));
  const lost = supposed.off.filter((link) => drawn.has(link));
  if (lost.length) return { text: `But that rules out ${listed(lost)}, which you have drawn.`, cells: ends(lost) };
  const barred = supposed.on.filter((link) => marks.has(link));
  if (barred.length) return { text: `But that needs ${listed(barred)}, which you have marked ×.`, cells: ends(barred) };
  const [branch] = rules.crowded(new Set([...drawn, ...supposed.on]));
  return branch ? { text: `But the line would branch at ${branch}.`, cells: [branch] } : null;
}

/** A step's scenes, with each case ending at the first thing that the drawing contradicts. It must have no mistake. */
export function fittedScenes({ scenes }, game) {
  const fitted = [];
  let endedAt = Infinity; // the depth of the moves that are being passed over
  for (const [place, scene] of scenes.entries()) {
    if (depthOf(scene) >= endedAt) continue;
    endedAt = Infinity;
    fitted.push(scene);
    const against = scene.supposed && objection(scene.supposed, game);
    if (!against) continue;
    endedAt = Math.max(depthOf(scene), depthOf(scenes[place + 1])); // a supposition's moves are deeper than itself
    fitted.push({ ...scene, ...against, text: INDENT.repeat(endedAt) + against.text, clues: [] });
  }
  return fitted;
}

/** A scene with one sign at most for each link. The player's own come first, then what is proven, then what is supposed. */
export function withFreeSigns(scene, { rules, drawn, marks }) {
  const isBare = (link) => rules.isFree(link) && !drawn.has(link) && !marks.has(link);
  const ruledOut = (scene.ruledOut ?? []).filter(isBare);
  const open = (links) => links.filter((link) => isBare(link) && !ruledOut.includes(link));
  const supposed = scene.supposed && { on: open(scene.supposed.on), off: open(scene.supposed.off) };
  return { ...scene, ruledOut, supposed };
}
