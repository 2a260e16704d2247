// The edition as the server has it, and the requests that change it. They are sent one at a time, in order.
import { ask, pause } from "../../web/ask.js";

const TYPING_MILLISECONDS = 250; // a pause that is this long sends what was typed

/** `lastPath` is of the value that was changed last. `trouble` is why a request failed, and `outage` why the recipe cannot be read. */
export const edition = { state: null, lastPath: null, trouble: "", outage: "", onChange() {} };

const unsent = new Map(); // what is being typed, by its path
let requests = Promise.resolve();
let waiting = 0; // requests that have not been answered
let turn = 0; // a look at the server is stale if a request began meanwhile
let typing;

/** The state, once all that was typed or asked for is in it. */
export function settledState() {
  sendTyped();
  return requests.then(() => edition.state);
}

export const isSettled = () => !waiting && !unsent.size;

/** Gives the new state, or null if it was refused. */
export function send(verb, body = {}) {
  sendTyped();
  [waiting, turn] = [waiting + 1, turn + 1];
  edition.onChange();
  requests = requests.then(async () => {
    try {
      edition.state = await ask(`/api/edition/${verb}`, { body: { version: edition.state?.version ?? "", ...body } });
      edition.trouble = "";
      return edition.state;
    } catch (error) {
      edition.trouble = error.message;
      return null;
    } finally {
      waiting -= 1;
      edition.onChange();
    }
  });
  return requests;
}

/** One of those in changes.py. */
export const change = (type, details = {}) => send("change", { change: { type, ...details } });

/** Only Discard could bring it back, and that would take every other change with it. */
export const removeIfSure = (path, what) => confirm(`Remove ${what}, with all that you have set for it?`) && change("remove", { path });

export function setValue(path, value, { isTyped = false, isTyping = false } = {}) {
  edition.lastPath = path;
  unsent.set(path.join("."), { path, value, is_typed: isTyped });
  clearTimeout(typing);
  if (isTyping) typing = setTimeout(sendTyped, TYPING_MILLISECONDS);
  else sendTyped();
  edition.onChange();
}

export function sendTyped() {
  const changes = [...unsent.values()];
  unsent.clear();
  for (const details of changes) change("set", details);
}

export async function look() {
  const mine = turn;
  const state = await ask("/api/edition").catch((error) => ({ outage: error.message }));
  if (edition.state && (mine !== turn || waiting)) return;
  edition.outage = state.outage ?? "";
  if (!state.outage) edition.state = state;
  edition.onChange();
}

/** The first look is a request like any other, so a quick click waits for it. */
export async function watch() {
  await (requests = look());
  for (;;) {
    await pause(edition.state?.making.isBusy ? 0.4 : 1.5);
    await look();
  }
}

/** Whether the job that is running, if any, ends well. */
export async function jobEnds() {
  while (edition.state.making.isBusy && !edition.outage) await pause(0.1);
  return edition.state.making.end === "done";
}
