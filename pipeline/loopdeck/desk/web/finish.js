// Asking for the rest, and keeping the puzzle.
import { picture } from "../../publish/report/web/replay.js";
import { byId, element } from "../../publish/webpage/dom.js";
import { addressOf, ask, request, sentence } from "./ask.js";
import { cancelErrand, change, complain, errand, settled, tell } from "./session.js";

let latestSeed = null;

function offer({ svg, text, grade, clues }) {
  const button = element("button", { "data-finish": "" }, element("span", { class: "picture", "aria-hidden": "true" }, picture(svg)), element("b", {}, grade), clues);
  button.onclick = () => {
    change("load", { text });
    byId("choosing").close();
  };
  return button;
}

async function askForTheRest() {
  const { grade, settings, allow } = byId("finish").elements;
  const seed = (latestSeed = Math.floor(Math.random() * 1e9));
  const symmetry = byId("symmetry").value;
  const asked = {
    seed,
    grade: grade.value || null,
    symmetry: symmetry === "none" ? null : symmetry,
    allow_links: allow.checked,
    // A space starts another key only before its name, and outside any { }.
    settings: settings.value.trim().split(/[\s,;]+(?=\w+\s*=)(?![^{]*\})/).filter(Boolean),
  };
  const say = (text) => (byId("finish-words").textContent = text);
  byId("finishes").replaceChildren();
  const sayWhy = (why) => say(why || "Looking for three ways to finish it…");
  sayWhy();
  if (!byId("choosing").open) byId("choosing").showModal();
  try {
    const found = await errand("finish", asked, () => byId("choosing").open && seed === latestSeed, sayWhy);
    if (!found) return;
    byId("finishes").replaceChildren(...found.finishes.map(offer));
    byId("finishes").firstChild.focus();
    say(found.notes.join("\n"));
  } catch (error) {
    const asksForLinks = error.message.includes("--set 'fixed=") && !byId("allow").hidden;
    say(sentence(error.message) + (asksForLinks ? "\nOn this page, that is “Allow given links”." : ""));
  }
}

/** With no deck's name, the puzzle goes back where it came from. */
async function keep(deck) {
  const { notes } = await ask("/api/keep", { body: { version: await settled(), deck } });
  if (deck) return tell(notes.join("\n"));
  sessionStorage.deskVisit = JSON.stringify({ words: notes.join("\n"), scroll: 0 }); // for deck.js
  location.assign("/");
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
  byId("play").onclick = ({ target }) => (target.ariaDisabled === "true" ? tell("It can be played once it has one solution.") : open(addressOf("/play")));
}
