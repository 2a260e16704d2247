// The keyboard, and pasting.
import { DOWN, LEFT, RIGHT, UP, WAYS } from "../../publish/atlas/web/grid.js";
import { bench } from "./bench.js";
import { change, session, tell } from "./session.js";
import { chooseCell, choicesAt, moveCursor, pickTool, put, putNext, targets, toggleFaces, toggleLinks, tools } from "./tools.js";

const ARROW_WAYS = { ArrowLeft: LEFT, ArrowRight: RIGHT, ArrowUp: UP, ArrowDown: DOWN };
const ARROW_SIGNS = { ArrowLeft: "<", ArrowRight: ">", ArrowUp: "^", ArrowDown: "v" };
const TOOL_KEYS = { c: "clues", d: "draw", p: "paint", g: "give" };
const NUMBER_MILLISECONDS = 1200; // two digits this close together are one number
const PROMPT_MILLISECONDS = 6000; // half a clue waits for the rest while the page asks for it

let lastTyped = { place: null, text: "", until: 0, before: "" };

function middleOf(node) {
  const box = node.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

/** The nearest target that lies one way from the cursor. Straight ahead counts as much nearer than aside. */
function nextTarget(way) {
  if (tools.cursor === null) return targets().keys().next().value;
  const [[x, y], [dx, dy]] = [middleOf(targets().get(tools.cursor)), WAYS[way]];
  let [best, least] = [tools.cursor, Infinity];
  for (const [name, node] of targets()) {
    const [toX, toY] = middleOf(node);
    const [ahead, aside] = [(toX - x) * dx + (toY - y) * dy, Math.abs((toX - x) * dy + (toY - y) * dx)];
    if (ahead > 2 && ahead + 3 * aside < least) [best, least] = [name, ahead + 3 * aside];
  }
  return best;
}

function step(way, drawing) {
  const exit = drawing && ["draw", "give"].includes(tools.tool) && tools.cursor && bench.view.grid.exits(tools.cursor)[way];
  if (exit) toggleLinks([exit.link]);
  moveCursor(exit ? exit.to : nextTarget(way));
  targets().get(tools.cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Keys in quick succession are one clue, where a clue can be so long. If there is no such clue, the place gets back what it had. */
function typeKey(key, time) {
  const place = tools.cursor;
  const keys = choicesAt(place).map((choice) => choice.key);
  const isBegun = (text) => keys.some((each) => each.startsWith(text));
  const isLongNumber = (text) => /^\d+$/.test(text) && keys.some((each) => /^\d\d/.test(each));
  const joined = lastTyped.text + key;
  const joins = lastTyped.place === place && time < lastTyped.until && (isBegun(joined) || isLongNumber(joined));
  const [text, before] = joins ? [joined, lastTyped.before] : [key, session.sheet.typed[place] ?? ""];
  const hasPut = joins && keys.includes(lastTyped.text);
  const isHalf = !keys.includes(text) && isBegun(text);
  lastTyped = { place: isBegun(text) ? place : null, until: time + (isHalf ? PROMPT_MILLISECONDS : NUMBER_MILLISECONDS), text, before };
  if (isHalf) return tell(keys.includes(`${text}<`) ? `Now press an arrow key, to point the ${text}.` : `Type what follows the ${text}.`);
  if (hasPut && !keys.includes(text)) change("put", { place, key: before, alone: true });
  put(text);
}

/** Straight after its number, an arrow key is a clue's arrow. */
function endsClue(sign, time) {
  const { place, text } = lastTyped;
  return place && place === tools.cursor && time < lastTyped.until && choicesAt(place).some(({ key }) => key === text + sign);
}

function keyAction(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const { tool, cursor } = tools;
  if (event.ctrlKey || event.metaKey) {
    const way = key === "y" || event.shiftKey ? "redo" : "undo";
    return ["y", "z"].includes(key) && (() => change("step", { way }));
  }
  if (key in ARROW_SIGNS && endsClue(ARROW_SIGNS[key], event.timeStamp)) return () => typeKey(ARROW_SIGNS[key], event.timeStamp);
  if (key in ARROW_WAYS) return event.target.closest("#bench") && (() => step(ARROW_WAYS[key], event.shiftKey));
  if (key in TOOL_KEYS) return () => pickTool(TOOL_KEYS[key]);
  if (cursor === null) return null;
  if (key === "Escape") return () => moveCursor(null);
  if (key === "Enter" || key === " ") {
    if (event.target.closest("a, button")) return null;
    return { clues: putNext, paint: () => toggleFaces([cursor]) }[tool] ?? (() => chooseCell(cursor));
  }
  if (tool !== "clues") return null;
  if (["Delete", "Backspace", "."].includes(key)) return () => put("");
  return /^[\w*!^<>]$/.test(key) && (() => typeKey(key, event.timeStamp));
}

const isForTheBoard = (event) => session.sheet && !event.target.closest("input, select, textarea") && !document.querySelector("dialog[open]");

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    const action = isForTheBoard(event) && !event.altKey && keyAction(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  document.addEventListener("paste", async (event) => {
    const text = event.clipboardData.getData("text");
    if (text && isForTheBoard(event) && (await change("load", { text }))) tell("Pasted. Undo brings back the last board.");
  });
}
