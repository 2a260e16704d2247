// Making: asking first about edited decks, and saying how it goes.
import { capital } from "../../../publish/atlas/web/words.js";
import { byId, element } from "../../../publish/webpage/dom.js";
import { edition, isSettled, jobEnds, send } from "./edition.js";
import { puzzleCount } from "./parts.js";

const REMAKES = {
  "top-up": "Keep every puzzle, and make only those that are lacking",
  force: "Start the deck again. Pinned puzzles stay, and Undo in its editor brings back the rest",
};
const DOING = { build: "Making", daily: "Making the daily site", panels: "Making the panels" };

let stopped = null; // the number of the job that was last told to stop

export function stop() {
  stopped = edition.state.making.number;
  send("stop");
}

function question(name) {
  const { title } = edition.state.decks.find((deck) => deck.name === name);
  const answer = ([value, words], n) => element("label", {}, Object.assign(element("input", { type: "radio", name, value }), { checked: !n }), words);
  return element("fieldset", {}, element("legend", {}, title), Object.entries(REMAKES).map(answer));
}

/** What to do with each of these decks, or null for nothing. */
function askAbout(names) {
  const dialog = byId("asking");
  byId("questions").replaceChildren(...names.map(question));
  dialog.returnValue = "";
  byId("cancel").onclick = () => dialog.close(); // it does not submit, so that Enter means Go on
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? Object.fromEntries(new FormData(dialog.firstElementChild)) : null);
  });
}

/** Gives whether it was all made. */
export async function make() {
  let state = await send("make");
  if (!state) document.querySelector("[aria-invalid]")?.focus();
  if (state?.atRisk.length) {
    const answers = await askAbout(state.atRisk);
    state = answers && (await send("make", { by_deck: answers }));
  }
  return Boolean(state) && jobEnds();
}

const isFresh = ({ isBuilt, decks }) => isBuilt && isSettled() && !decks.some((deck) => deck.made.isStale);

/** Nothing is handed over that is older than what is on screen. */
export async function whenMade(action) {
  await jobEnds();
  if (isFresh(edition.state) || (await make())) await action();
}

function statusWords(state) {
  const { making, decks, isSaved, refusal } = state;
  if (making.isBusy && making.number === stopped) return "Stopping…";
  if (making.isBusy && !making.task) return `${DOING[making.what]}…`;
  if (making.isBusy) return capital(making.task) + (making.total > 1 ? `: ${making.done} of ${making.total}` : "…");
  if (!decks.length) return "";
  if (refusal) return "Something needs mending.";
  if (isFresh(state)) return `✓ ${puzzleCount(decks.reduce((sum, deck) => sum + deck.made.count, 0))} made, each with one answer`;
  if (making.end === "stopped" && making.what === "build") return "Stopped. Make carries on from there.";
  if (state.isBuilt && isSettled()) return "A deck was edited. Make renews the book.";
  return isSaved || !decks.some((deck) => deck.made) ? "Not made yet." : "Your changes are not made yet.";
}

export function showMaking() {
  const { state } = edition;
  const { isBusy, done, total } = state.making;
  byId("status").textContent = statusWords(state);
  byId("status").classList.toggle("bad", Boolean(state.refusal) && !isBusy);
  if (state.isBuilt && isSettled() && !edition.outage) byId("status").dataset.state = "built";
  else delete byId("status").dataset.state;
  byId("progress").hidden = byId("stop").hidden = !isBusy;
  if (total > 1) byId("progress").value = done / total;
  else byId("progress").removeAttribute("value");
  byId("discard").hidden = state.isSaved || isBusy;
  byId("make").setAttribute("aria-disabled", isBusy || (!state.decks.length && isSettled()));
  byId("make").classList.toggle("primary", !isFresh(state) && !isBusy && state.decks.length > 0);
}
