// The edition's page: which view is open, the list at its side, and the notices above it.
import { byId, element } from "../../../publish/webpage/dom.js";
import { sentence } from "../../web/ask.js";
import { preview, showBook } from "./book.js";
import { gameButtons, showDeck } from "./deck.js";
import { change, edition, send, sendTyped, watch } from "./edition.js";
import { showRefusal } from "./fields.js";
import { make, showMaking, stop } from "./making.js";
import { button, gamePicture, isWithin, puzzleCount, quiet, refill } from "./parts.js";
import { showRest } from "./rest.js";

let dismissed = 0; // the number of the job whose notes were closed

/** "book", "rest", "welcome" or a deck's number. It is kept in the address, so Back and a reload work. */
function viewName() {
  const [name, { decks, book }] = [location.hash.slice(1), edition.state];
  if (!decks.length) return "welcome";
  if (name === "rest" || (name === "book" && book)) return name;
  return Math.min(Number(name.match(/^deck-(\d+)$/)?.[1] ?? 0), decks.length - 1);
}

function go(view) {
  location.hash = typeof view === "number" ? `deck-${view}` : view;
  show();
  byId("form").scrollTop = byId("beside").scrollTop = 0;
}

async function newDeck(genre) {
  const state = await change("new-deck");
  if (!state) return;
  go(state.decks.length - 1);
  if (genre) await change("game", { path: state.decks.at(-1).path, genre });
  document.querySelector(".games [aria-pressed=true]")?.focus({ preventScroll: true });
}

function showWelcome() {
  const step = (title, words) => element("li", {}, element("b", {}, title), quiet(words));
  refill("form", "welcome", () => [
    element("h2", {}, "From here to a puzzle book"),
    element(
      "ol",
      { class: "steps" },
      step("Ask for puzzles", "Choose a game, its sizes and its levels."),
      step("Press Make", "Each puzzle is proved to have one answer."),
      step("Publish", "Download a book with its cover, a web page or a daily."),
    ),
    element("h3", {}, "Choose a game to begin"),
    gameButtons(undefined, newDeck),
  ]);
}

function deckStanding({ count, made }) {
  if (made?.hasPuzzles) return `${puzzleCount(made.count)}${made.isEdited ? ", edited" : ""}`;
  return count ? `${count.toLocaleString("en")} to make` : "Not made yet";
}

function showSide(view) {
  const { decks, book } = edition.state;
  const rows = decks.map((deck) => [deck.genre, deck.title, deckStanding(deck)]);
  const place = ([genre, title, standing], n) =>
    button(`to-${n}`, [genre ? gamePicture(genre) : "", element("b", {}, title), element("small", {}, standing)], () => go(n), "place");
  refill("deck-list", rows, () => rows.map(place));
  byId("book-standing").textContent = book?.fields.find((field) => field.path.at(-1) === "title").value || "Pages and a cover";
  for (const node of document.querySelectorAll(".place")) node.setAttribute("aria-current", node.id === `to-${view}`);
  for (const id of ["to-book", "to-rest"]) byId(id).setAttribute("aria-disabled", !decks.length);
}

/** The view that has a value's field. */
function viewOf(path) {
  const { decks, book } = edition.state;
  if (book && isWithin(path, book.path)) return "book";
  return path.length ? decks.findIndex((deck) => isWithin(path, deck.path)) : -1;
}

/** A mistake that no form shows can be mended only in the file. */
const whereabouts = (refusal) => (refusal === edition.state.refusal && viewOf(refusal.path) < 0 ? "In recipe.toml: " : "");

function showNotices(refusal) {
  const { state, trouble, outage } = edition;
  const { making, warnings = [], hasSetAside } = state ?? {};
  // A build's notes are about the settings that it had, and the book's preview has its own.
  const areShown = making && making.number !== dismissed && (making.what === "build" ? state.isSaved : viewName() === "rest");
  const isInPreview = (note) => viewName() === "book" && preview.pages?.notes.some((words) => note.endsWith(words));
  const notes = areShown ? making.notes.filter((note) => !isInPreview(note)) : [];
  const notice = (style, words, ...buttons) => element("div", { class: `notice ${style}` }, element("p", {}, words), buttons.filter(Boolean));
  const close = () => {
    dismissed = making.number;
    show();
  };
  refill("notices", [outage, trouble, refusal, warnings, notes, hasSetAside], () => [
    (outage || trouble) && notice("bad", sentence(outage || trouble)),
    refusal && notice("bad", whereabouts(refusal) + sentence(refusal.words), ![-1, viewName()].includes(viewOf(refusal.path)) && button("show-me", "Show me", () => go(viewOf(refusal.path)))),
    hasSetAside &&
      notice(
        "",
        "The recipe's file was changed outside the desk, so your changes from before that are set aside.",
        button("restore", "Use mine instead", () => send("restore")),
        button("forget", "Forget mine", () => send("forget")),
      ),
    warnings.map((words) => notice("", sentence(words))),
    notes.length > 0 && notice("", notes.join("\n"), button("close-notes", "Close", close)),
  ]);
}

function show() {
  const { state } = edition;
  if (!state) return showNotices(null);
  const view = viewName();
  byId("view").dataset.view = typeof view === "number" ? "deck" : view;
  showSide(view);
  showMaking();
  if (typeof view === "number") showDeck(state.decks[view]);
  else ({ welcome: showWelcome, rest: showRest, book: showBook })[view](state.book);
  const ofBuild = state.isSaved && !state.isBuilt && state.making.what === "build" && state.making.refusal;
  const refusal = state.refusal || (view === "book" && preview.news.refusal) || ofBuild || null;
  const isHere = refusal && viewOf(refusal.path) === view;
  showNotices(showRefusal(isHere ? refusal : null) ? null : refusal);
}

const unlessDisabled = (action) => ({ currentTarget }) => currentTarget.ariaDisabled === "true" || action();

edition.onChange = show;
byId("new-deck").onclick = () => newDeck();
byId("to-book").onclick = unlessDisabled(async () => (await change("new-book")) && go("book"));
byId("to-rest").onclick = unlessDisabled(() => go("rest"));
byId("make").onclick = unlessDisabled(make);
byId("stop").onclick = stop;
byId("discard").onclick = () => confirm("Go back to the settings as they were when you last pressed Make?") && send("discard");
addEventListener("hashchange", show);
document.addEventListener("visibilitychange", sendTyped);
if (matchMedia("(prefers-color-scheme: dark)").matches) document.documentElement.dataset.theme = "dark";
watch();
