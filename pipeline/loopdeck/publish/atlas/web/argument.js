// A step's argument, fitted to the player's board. The solver argued from an emptier one.
import { listed } from "./words.js";

/** A scene's text, less any order to draw what is drawn. */
export function retold({ text, orders = [], clues }, { rules, drawn }) {
  let [told, rest] = ["", text];
  for (const [phrase, links] of orders) {
    const fresh = links.filter((link) => !drawn.has(link));
    const at = rest.indexOf(phrase);
    told += rest.slice(0, at);
    if (fresh.length === links.length) told += phrase;
    else told += fresh.length ? `draw ${rules.linkWords(fresh, clues)}` : `keep ${rules.linkWords(links, clues)}`;
    rest = rest.slice(at + phrase.length);
  }
  return told + rest;
}

/** What the player's drawing has against the links that a case supposes, if anything. */
function objection({ supposed, clues }, { rules, drawn, marks }) {
  const { grid } = rules;
  const but = (words, parts) => ({ text: `But that ${words}.`, cells: parts.flatMap((part) => grid.ends(part)) });
  const [lost, unshaded] = grid.split(supposed.off.filter((part) => drawn.has(part)));
  const [barred, dotted] = grid.split(supposed.on.filter((part) => marks.has(part)));
  const onLine = grid.split(supposed.on)[1].filter((cell) => rules.isOnLine(cell, drawn));
  if (lost.length) return but(`rules out ${rules.linkWords(lost, clues)}, which you have drawn`, lost);
  if (barred.length) return but(`needs ${rules.linkWords(barred, clues)}, which you have marked ×`, barred);
  if (unshaded.length) return but(`puts ${listed(unshaded)} on the loop, which you have shaded`, unshaded);
  if (dotted.length) return but(`shades ${listed(dotted)}, which you have dotted`, dotted);
  if (onLine.length) return but(`shades ${listed(onLine)}, which your line enters`, onLine);
  const [branch] = rules.crowded(new Set([...drawn, ...supposed.on]));
  return branch ? { text: `But the line would branch at ${rules.names.cell(branch)}.`, cells: [branch] } : null;
}

/** A step's scenes, with each case ending at the first thing that the drawing contradicts. It must have no mistake. */
export function fittedScenes({ scenes }, game) {
  const fitted = [];
  let passingOver = Infinity; // the depth of the moves that are left in a case that has been ended
  const ended = new Set(); // the depths at which an ended case awaits its conclusion
  for (const [place, scene] of scenes.entries()) {
    if (scene.depth >= passingOver) continue;
    passingOver = Infinity;
    const isSupposition = scenes[place + 1]?.depth > scene.depth;
    const concludesEnded = !isSupposition && ended.delete(scene.depth);
    fitted.push(concludesEnded && scene.otherEnding ? { ...scene, text: scene.otherEnding } : scene);
    const against = scene.supposed && objection(scene, game);
    if (!against) continue;
    passingOver = isSupposition ? scene.depth + 1 : scene.depth;
    ended.add(passingOver - 1);
    fitted.push({ ...against, depth: passingOver, clues: [], supposed: scene.supposed });
  }
  return fitted;
}

/** A scene with one sign at most for each link. The player's own come first, then what is proven, then what is supposed. */
export function withFreeSigns(scene, { rules, drawn, marks }) {
  const isShaded = (cell) => drawn.has(cell); // its links are plainly off, and a × on its border would be half lost
  const isBare = (link) => rules.isFree(link) && !drawn.has(link) && !marks.has(link) && !rules.isOnLine(link, drawn) && !rules.grid.ends(link).some(isShaded);
  const ruledOut = (scene.ruledOut ?? []).filter(isBare);
  const open = (links) => links.filter((link) => isBare(link) && !ruledOut.includes(link));
  const supposed = scene.supposed && { on: open(scene.supposed.on), off: open(scene.supposed.off) };
  return { ...scene, ruledOut, supposed };
}
