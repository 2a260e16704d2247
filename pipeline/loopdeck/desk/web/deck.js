// Buttons for the report's page, each of which runs an editor's command. The report is then drawn again.
import { byId, element } from "../../publish/webpage/dom.js";
import { ask, deckAddress, pause, sentence } from "./ask.js";

const WATCH_SECONDS = 2;
const { boards } = JSON.parse(byId("data").textContent);
const { version, games, drafts } = JSON.parse(byId("desk-state").textContent);
const isBusy = () => document.body.classList.contains("busy");
const editButtons = () => [...document.querySelectorAll(":is(#desk, #sheet) [data-verb]")];

function say(text, isBad = false) {
  byId("desk-words").textContent = sentence(text);
  byId("desk-words").className = isBad ? "bad" : "";
}

/** The words, the place on the page and the keyboard's place among the buttons are carried over. */
async function drawAgain(words) {
  document.body.classList.add("busy");
  say(`${words} Drawing the report again…`);
  while (!(await ask("/api/report")).isReady);
  sessionStorage.deskVisit = JSON.stringify({ words, scroll: scrollY, focus: editButtons().indexOf(document.activeElement) });
  location.reload();
}

async function untilCompiled() {
  for (;;) {
    const { waiting } = await ask("/api/generator");
    say(waiting || "Working…");
    if (waiting === null) return;
  }
}

/** Ticks stay, unless it is run on the ticked boards. */
async function run(verb, details = {}, isForTicked = false) {
  if (isBusy()) return;
  byId("detail").close();
  document.body.classList.add("busy");
  say("Working…");
  try {
    if (verb === "replace") await untilCompiled();
    const { notes } = await ask("/api/deck", { body: { verb, version, ...details } });
    if (isForTicked) history.replaceState({ ...history.state, ticks: [] }, "");
    await drawAgain(notes.join("\n"));
  } catch (error) {
    say(error.message, true);
    document.body.classList.remove("busy");
  }
}

function askWhere(board) {
  const form = byId("moving").firstElementChild;
  const others = boards.filter((other) => other !== board);
  byId("moving-name").textContent = `Move ${board.id}`;
  form.anchor.replaceChildren(...others.map(({ id }) => element("option", { value: id }, id)));
  form.anchor.selectedIndex = Math.max(0, boards.indexOf(board) - 1);
  form.onsubmit = ({ submitter }) => submitter.value && run("move", { ids: [board.id], [form.side.value]: form.anchor.value });
  byId("moving").showModal();
}

function button(verb, whose, onclick) {
  return Object.assign(element("button", { type: "button", "data-verb": verb.toLowerCase(), "aria-label": `${verb} ${whose}` }, verb), { onclick });
}

function actions(board) {
  const edit = (verb) => button(verb, board.id, () => run(verb.toLowerCase(), { ids: [board.id] }));
  const [replace, drop] = ["Replace", "Drop"].map(edit);
  replace.disabled = drop.disabled = Boolean(board.pinned);
  const move = button("Move", board.id, () => askWhere(board));
  const set = button("Set", board.id, () => location.assign(deckAddress({ board: board.key })));
  return element("div", { class: "actions" }, replace, drop, edit(board.pinned ? "Unpin" : "Pin"), move, set);
}

function dressTiles() {
  for (const tile of byId("sheet").querySelectorAll("li:not(:has(.actions))")) {
    const place = Number(tile.firstChild.dataset.open);
    const facts = [games.find(([, places]) => places.includes(place))?.[0], drafts.includes(boards[place].key) && "✎ has a draft"];
    tile.firstChild.append(...facts.filter(Boolean).map((text) => element("small", {}, text)));
    tile.append(actions(boards[place]));
  }
}

function dressDetail() {
  byId("words").querySelector(".actions")?.remove();
  byId("words").prepend(actions(boards[byId("tick").dataset.tick]));
}

function tickedIds() {
  const ticks = new Set(history.state?.ticks); // as decision.js remembers them
  return boards.filter((board) => ticks.has(`${board.deck}/${board.key}/${board.id}`)).map((board) => board.id);
}

async function watchFile() {
  for (;;) {
    await pause(WATCH_SECONDS);
    const now = await ask("/api/deck").catch((error) => say(error.message, true));
    if (now && now.version !== version && !isBusy()) return drawAgain("The deck was changed outside this page.").catch(() => location.reload());
  }
}

document.body.prepend(byId("desk"));
byId("set-new").href = deckAddress({ board: "new" });
const gameWords = ([name, places]) => element("span", {}, element("b", {}, name), ` ${places.map((place) => boards[place].id).join(", ")}`);
if (games.length) byId("sheet").before(element("p", { id: "games" }, games.map(gameWords)));
for (const node of byId("desk").querySelectorAll("[data-verb]")) node.onclick = () => run(node.dataset.verb);
const forTicked = (verb) => button(verb, "the ticked boards", () => run(verb.toLowerCase(), { ids: tickedIds() }, true));
byId("untick").before(element("span", { class: "actions" }, ["Replace", "Drop", "Pin", "Unpin"].map(forTicked)));
new MutationObserver(dressTiles).observe(byId("sheet"), { childList: true });
new MutationObserver(dressDetail).observe(byId("tick"), { attributeFilter: ["data-tick"] });
dressTiles();
if (sessionStorage.deskVisit) {
  const { words, scroll, focus } = JSON.parse(sessionStorage.deskVisit);
  sessionStorage.removeItem("deskVisit");
  say(words);
  if (focus >= 0) editButtons().slice(0, focus + 1).findLast((node) => !node.disabled)?.focus({ preventScroll: true });
  addEventListener("load", () => scrollTo(0, scroll));
} else if (byId("desk").matches(".in-edition") && !location.hash) {
  // Its link promises the boards. An address that ended in #boards would keep the waiting page from refreshing.
  addEventListener("load", () => setTimeout(() => scrollY || byId("boards").scrollIntoView()));
}
watchFile();
