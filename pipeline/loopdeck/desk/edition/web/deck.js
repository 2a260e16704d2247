// A deck's form, and beside it sample boards or the puzzles that were made.
import { element } from "../../../publish/webpage/dom.js";
import { ask, sentence } from "../../web/ask.js";
import { change, edition, removeIfSure, settledState } from "./edition.js";
import { fieldNodes, shapeOf, showValues } from "./fields.js";
import { GAMES, button, gamePicture, idOf, puzzleCount, quiet, refill } from "./parts.js";

const MOST_SHOWN = 4;

let sampled = null; // what they are `of`, the `parts` that have come, and whether that is all

export function gameButtons(chosen, onclick) {
  const tile = ({ name, title }) => {
    const node = button(`game-${name}`, [gamePicture(name), title], () => onclick(name));
    if (chosen !== undefined) node.setAttribute("aria-pressed", name === chosen);
    return node;
  };
  return element("div", { class: "games", role: "group", "aria-label": "Game" }, GAMES.map(tile));
}

function shelfNode({ path, fields }, _, all) {
  const remove = button(`${idOf(path)}-remove`, "Remove this size", () => change("remove", { path }), "plain corner");
  return element("div", { id: idOf(path), class: "card shelf" }, fieldNodes(fields, path, "Theme and weekday", true), all.length > 1 ? remove : []);
}

function rulesOf(genre) {
  const game = GAMES.find(({ name }) => name === genre);
  return game && element("details", {}, element("summary", {}, `How ${game.title} is played`), game.rules.split("\n").map(quiet));
}

function deckForm({ path, genre, shelves, fields }) {
  return [
    element("h2", {}, "Choose a game"),
    gameButtons(genre, (name) => change("game", { path, genre: name })),
    rulesOf(genre),
    element("h2", {}, "How many of each size and level?"),
    shelves.map(shelfNode),
    element("p", {}, button("add-shelf", "+ Another size", () => change("add", { path: [...path, "shelf"] }))),
    element("div", { id: idOf(path), class: "card" }, fieldNodes(fields, path, "More settings")),
    element("p", {}, button("remove-deck", "Remove this deck", () => removeIfSure(path, "this deck"), "plain")),
  ];
}

const kindOf = ({ name, genre, shelves }) => JSON.stringify([name, genre, shelves]);

async function sample(name) {
  const state = await settledState();
  const deck = state.decks.find((each) => each.name === name);
  if (!deck) return;
  const mine = (sampled = { of: kindOf(deck), parts: [], done: false });
  const seed = Math.floor(Math.random() * 1e9);
  for (let seen = -1; sampled === mine && !mine.done; seen = mine.parts.length) {
    edition.onChange();
    Object.assign(mine, await ask("/api/edition/samples", { query: { of: name, seed, seen } }).catch((error) => ({ parts: [{ error: error.message }], done: true })));
  }
  edition.onChange();
}

const boardFigure = (src, words) => element("figure", {}, element("img", { src, alt: "A puzzle" }), element("figcaption", {}, words));

function sampleNodes({ parts, done }) {
  const figures = parts.filter((part) => part.sample).map((part) => boardFigure(`data:image/svg+xml,${encodeURIComponent(part.sample)}`, part.words));
  const { error, waiting } = parts.at(-1) ?? {};
  const words = error ? element("p", { class: "bad" }, sentence(error)) : !done && quiet(waiting || "Making samples…");
  return [element("div", { class: "boards" }, figures), words];
}

function madeNodes({ name, made }) {
  const shown = Math.min(MOST_SHOWN, made.count);
  const numbers = Array.from({ length: shown }, (_, n) => Math.round((n * (made.count - 1)) / Math.max(1, shown - 1)));
  const figures = numbers.map((n) => boardFigure(`/made/${name}/${n}.svg?${made.version}`, `No. ${n + 1}`));
  return [element("div", { class: "boards" }, figures), quiet("Next, add a deck of another game, or open The book.")];
}

function showBoards(deck) {
  const { name, made } = deck;
  if (sampled?.of !== kindOf(deck)) sampled = null;
  const isMade = made?.hasPuzzles;
  refill("beside-head", ["deck", name, made?.count, isMade, Boolean(sampled)], () => [
    element("h2", {}, isMade ? puzzleCount(made.count) : "Samples"),
    !isMade && button("sample", sampled ? "Show others" : "Show samples", () => sample(name)),
    made && element("a", { id: "edit", class: "button", href: `/?deck=${encodeURIComponent(name)}` }, isMade ? "See and edit them all" : "Edit the old ones"),
  ]);
  refill("beside-body", ["deck", name, isMade && made, sampled], () => {
    if (isMade) return madeNodes(deck);
    return sampled ? sampleNodes(sampled) : [element("div", { class: "empty" }, "See a few boards like these before you ask for them all. When you like them, press Make.")];
  });
}

export function showDeck(deck) {
  refill("form", shapeOf(deck), () => deckForm(deck));
  showValues([deck, ...deck.shelves].flatMap((form) => form.fields));
  showBoards(deck);
}
