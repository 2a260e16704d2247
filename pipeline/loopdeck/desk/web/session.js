// The board as the server has it, and what has been found about it. Findings are dropped the moment that they may be stale.
import { byId } from "../../publish/webpage/dom.js";
import { ask, pause, sentence } from "./ask.js";

const WATCH_SECONDS = 1; // between looks at the file, once the analysis is done

export const session = { version: "", sheet: null, symmetry: "none", end: "", undo: false, redo: false, found: {}, trouble: "", onBoard() {}, onFindings() {} };

let changes = Promise.resolve(); // they are sent one at a time, in order
let turn = 0; // each change begins a new one, and whatever an earlier turn was waiting for is ignored
let fading;

export function tell(text, isBad = false) {
  byId("message").textContent = sentence(text);
  byId("message").className = isBad ? "bad" : "";
  clearTimeout(fading);
  fading = setTimeout(() => (byId("message").textContent = ""), 6000 + 40 * text.length);
}

export const complain = (error) => tell(error.message, true);

function takeFindings(parts, trouble = "") {
  Object.assign(session, { found: Object.assign({}, ...parts), trouble });
  session.onFindings();
}

function takeBoard(state) {
  Object.assign(session, state, { found: {} });
  session.onBoard();
  takeFindings([]);
}

/** Follow the analysis, and then the file, until the next change. */
export async function watch(mine = turn) {
  let [seen, done] = [0, false];
  while (mine === turn) {
    const state = await ask("/api/state", { query: { version: session.version, seen } }).catch((error) => ({ error }));
    if (mine !== turn) return;
    if (state.error) {
      takeFindings([], state.error.message);
      [seen, done] = [0, true];
    } else if (state.sheet) {
      if (session.sheet) tell("The sketch was changed outside this page, and this is how it is now.");
      takeBoard(state);
      [seen, done] = [0, false];
    } else {
      if (state.parts.length !== seen) takeFindings(state.parts);
      [seen, done] = [state.parts.length, state.done];
    }
    if (done) await pause(WATCH_SECONDS);
  }
}

/**
 * Ask for a change of changes.py. Gives whether it was made.
 * A quick hand is ahead of the board, so `details` that depend on it are a function, called once earlier changes are in.
 */
export function change(type, details = {}, onRefusal = complain) {
  const mine = ++turn;
  tell(""); // a refusal or a prompt was about the change before
  takeFindings([]);
  changes = changes.then(async () => {
    try {
      const asked = typeof details === "function" ? details(session.sheet) : details;
      takeBoard(await ask("/api/change", { body: { change: { type, ...asked }, board: session.sheet?.kind ?? "" } }));
      if (details.way === "undo" && session.end) tell(session.end);
      return true;
    } catch (error) {
      if (session.sheet) session.onBoard(); // a stroke that was not saved must not stay
      onRefusal(error);
      return false;
    } finally {
      watch(mine);
    }
  });
  return changes;
}

/** The version of the board, once every change that was asked for has been made. */
export const settled = () => changes.then(() => session.version);

/** A slow job, whose result has the `version` that it is about. It is cancelled when `isWanted` stops being true, and then gives null. */
export async function errand(job, asked, isWanted, sayWhy = () => {}) {
  const version = await settled();
  let seen = 0;
  for (let begun = false; isWanted(); begun = true) {
    const { result, waiting, seen: parts = 0 } = await ask("/api/errand", { body: { job, version, asked, begun, seen } });
    if (parts !== seen && isWanted()) sayWhy(waiting);
    seen = parts;
    if (result?.error && isWanted()) throw new Error(result.error);
    if (result) return isWanted() ? { ...result, version } : null;
  }
  return null;
}

export const cancelErrand = () => ask("/api/errand", { body: { job: "cancel" } }).catch(complain);
