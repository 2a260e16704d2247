// Asking for the rest, and keeping the puzzle.
import { picture } from "../../publish/report/web/replay.js";
import { byId, element } from "../../publish/webpage/dom.js";
import { addressOf, ask, deckAddress, pause, request, sentence } from "./ask.js";
import { cancelErrand, change, complain, errand, session, settled, tell } from "./session.js";

let latestSeed = null;
let offeredFor = null; // the version of the board that the finishes on show were found for

const drawingOf = (svg) => element("span", { class: "picture", "aria-hidden": "true" }, picture(svg));
const sayOfFinishes = (text) => (byId("finish-words").textContent = text);

function offer({ svg, text, grade, clues }, version) {
  const button = element("button", { "data-finish": "" }, drawingOf(svg), element("b", {}, grade), clues);
  button.onclick = () => {
    change("load", { text, version });
    byId("choosing").close();
  };
  return button;
}

const rival = (svg, number) => element("figure", {}, drawingOf(svg), element("figcaption", {}, number ? "Its rival" : "Your loop"));

export function withdrawStaleOffers() {
  if (!offeredFor || offeredFor === session.version) return;
  offeredFor = null;
  byId("finishes").replaceChildren();
  sayOfFinishes("The board has changed, so those finishes are withdrawn. Press Others for new ones.");
}

async function askForTheRest() {
  const { grade, settings, allow } = byId("finish").elements;
  const seed = (latestSeed = Math.floor(Math.random() * 1e9));
  const asked = {
    seed,
    grade: grade.value || null,
    allow_links: allow.checked,
    // A space starts another key only before its name, and outside any { }.
    settings: settings.value.trim().split(/[\s,;]+(?=\w+\s*=)(?![^{]*\})/).filter(Boolean),
  };
  offeredFor = null;
  byId("finishes").replaceChildren();
  const sayWhy = (why) => sayOfFinishes(why || "Looking for three ways to finish it…");
  sayWhy();
  if (!byId("choosing").open) byId("choosing").showModal();
  try {
    const found = await errand("finish", asked, () => byId("choosing").open && seed === latestSeed, sayWhy);
    if (!found) return;
    byId("finishes").replaceChildren(...(found.rivals?.map(rival) ?? found.finishes.map((each) => offer(each, found.version))));
    byId("finishes").querySelector("button")?.focus();
    sayOfFinishes(found.refusal ? sentence(found.refusal) : found.notes.join("\n"));
    offeredFor = found.version;
    withdrawStaleOffers();
  } catch (error) {
    sayOfFinishes(sentence(error.message));
  }
}

/** Whether the board has the ID that is typed. If that is refused, the refusal is shown. */
async function hasTypedId() {
  await settled();
  const id = byId("id").value.trim();
  if (id === session.sheet?.id || (await change("name", { id }))) return true;
  byId("id").focus();
  return false;
}

/** With no deck's name, the puzzle goes back where it came from. */
async function keep(deck) {
  if (!(await hasTypedId())) return;
  const { notes } = await ask("/api/keep", { body: { version: await settled(), deck } });
  if (deck) return tell(notes.join("\n"));
  sessionStorage.deskVisit = JSON.stringify({ words: notes.join("\n"), scroll: 0 }); // for deck.js
  location.replace(deckAddress());
}

async function play() {
  if (!(await hasTypedId())) return;
  const version = await settled();
  while (session.version === version && !session.trouble && !session.found.error && !session.found.verdict) await pause(0.05);
  if (session.found.verdict === "unique") open(addressOf("/play"));
  else tell("It can be played once it has one solution.");
}

async function copyLink() {
  await settled();
  const link = await (await request("/link")).text();
  await navigator.clipboard.writeText(link).then(
    () => tell(`Copied a link to ${new URL(link).host === "puzz.link" ? "puzz.link" : "Penpa+"}.`),
    () => prompt("The browser would not copy it. Here is the link:", link),
  );
}

async function copyPicture() {
  const png = settled().then(() => request("/picture")).then((response) => response.blob());
  try {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
    tell("Copied its picture.");
  } catch {
    element("a", { href: URL.createObjectURL(await png), download: "puzzle.png" }).click();
    tell("The browser would not copy the picture, so it was downloaded.");
  }
}

export function listenToFinishing() {
  const doing = (action) => (event) => {
    event.preventDefault();
    action().catch(complain);
  };
  byId("finish").onsubmit = byId("again").onclick = doing(askForTheRest);
  byId("choosing").onclose = cancelErrand;
  byId("keep").onsubmit = doing(() => keep(byId("keep").elements.deck.value));
  byId("put-back")?.addEventListener("click", doing(() => keep("")));
  byId("copy-link").onclick = doing(copyLink);
  byId("copy-picture").onclick = doing(copyPicture);
  byId("play").onclick = doing(play);
}
