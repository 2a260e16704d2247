// The setting page: its parts joined up.
import { byId } from "../../publish/webpage/dom.js";
import { ask, deckAddress } from "./ask.js";
import { bench, buildBoard } from "./bench.js";
import { showFindings } from "./findings.js";
import { listenToFinishing, withdrawStaleOffers } from "./finish.js";
import { listenToKeys } from "./keys.js";
import { change, complain, session, tell, watch } from "./session.js";
import { listenToStarting } from "./starting.js";
import { listenToTools, showTools } from "./tools.js";

let savedId = null;

session.onFindings = showFindings;
session.onBoard = () => {
  const { sheet } = session;
  buildBoard();
  showTools();
  byId("title").textContent = sheet.title;
  // An ID that is being typed, or was refused, stays to be mended.
  if (sheet.id !== savedId && document.activeElement !== byId("id")) byId("id").value = sheet.id;
  savedId = sheet.id;
  byId("symmetry").value = session.symmetry;
  withdrawStaleOffers();
  byId("allow").hidden = sheet.givenLinks !== "rare";
  byId("fill").hidden = bench.view.rules.shades;
  byId("fill").setAttribute("aria-disabled", !Object.keys(sheet.truths).length);
  for (const way of ["undo", "redo"]) byId(way).setAttribute("aria-disabled", !session[way]);
};

for (const button of document.querySelectorAll("[data-close]")) button.onclick = () => button.closest("dialog").close();
for (const button of document.querySelectorAll("[data-clear]")) button.onclick = () => change("clear", { part: button.dataset.clear });
for (const way of ["undo", "redo"]) byId(way).onclick = () => change("step", { way });
byId("fill").onclick = () => change("fill");
byId("id").onchange = () => change("name", { id: byId("id").value });
byId("symmetry").onchange = () => change("symmetric", { name: byId("symmetry").value });
byId("zoom-in").onclick = () => bench.zoom.by(1.5);
byId("zoom-out").onclick = () => bench.zoom.by(1 / 1.5);

// What must be said before a deck's puzzle is set.
if (byId("to-deck")) byId("to-deck").href = deckAddress();
byId("restart")?.addEventListener("click", async ({ target }) => {
  if (!(await change("load", { text: target.dataset.text }))) return;
  target.parentNode.remove();
  tell("Undo brings back the draft.");
});
byId("unpin")?.addEventListener("click", ({ target }) => {
  const { version, id } = target.dataset;
  ask("/api/deck", { body: { verb: "unpin", version, ids: [id] } }).then(() => target.parentNode.remove(), complain);
});

if (matchMedia("(prefers-color-scheme: dark)").matches) document.documentElement.dataset.theme = "dark";
listenToTools();
listenToKeys();
listenToFinishing();
listenToStarting();
watch();
