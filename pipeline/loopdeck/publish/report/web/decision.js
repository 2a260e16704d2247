// Ticked boards, and commands that can be pasted into a terminal in any folder.
import { byId } from "../../webpage/dom.js";
import { boards, decks, recalled, remember } from "./boards.js";

const ON_WINDOWS = navigator.userAgent.includes("Windows");
// A tick lapses if the page is made again with another puzzle in that place.
const identity = (board) => `${board.deck}/${board.key}/${board.id}`;
const ticks = new Set(recalled.ticks);
const verbs = byId("verbs").elements.verb;

export const isTicked = (index) => ticks.has(identity(boards[index]));

function quoted(word) {
  if (/^[\w@+=:./-]+$/.test(word)) return word;
  return ON_WINDOWS ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", `'"'"'`)}'`;
}

function pathOf({ typed, from_report: relative }) {
  if (!relative || location.protocol !== "file:") return typed;
  const { host, pathname } = new URL(relative.split("/").map(encodeURIComponent).join("/"), location);
  return decodeURIComponent(host ? `//${host}${pathname}` : pathname.replace(/^\/(?=\w:)/, ""));
}

function showDecision() {
  const verb = verbs.value;
  const ticked = boards.filter((board) => ticks.has(identity(board)));
  const spared = new Map();
  const lines = decks.flatMap((deck, number) => {
    const chosen = ticked.filter((board) => board.deck === number);
    const size = (decks[number + 1]?.first ?? boards.length) - deck.first;
    for (const board of chosen) {
      if (board.pinned && !verb.endsWith("pin")) spared.set(board, "is pinned");
      else if (board.level === "beyond" && verb === "replace") spared.set(board, "is beyond expert, so it can only be dropped");
    }
    if (verb === "drop" && chosen.filter((board) => !spared.has(board)).length === size) spared.set(chosen[0], "would be the last");
    const ids = chosen.filter((board) => !spared.has(board)).map((board) => board.keyed);
    const guard = ids.some((id) => id.startsWith("-")) ? ["--"] : [];
    const words = [pathOf(deck), ...guard, ...ids].map(quoted).join(" ");
    return ids.length ? [`loopdeck ${verb === "replace" ? verb : `edit ${verb}`} ${words}`] : [];
  });
  byId("decision").hidden = !ticked.length;
  byId("ticked").textContent = `${ticked.length} ticked`;
  byId("command").textContent = lines.join("\n");
  const reasons = [...spared].slice(0, 3).map(([board, why]) => `${board.id} ${why}`);
  byId("spared").textContent = spared.size ? `Left out: ${reasons.join("; ")}${spared.size > 3 ? "; and more" : ""}.` : "";
  for (const box of document.querySelectorAll("[data-tick]")) box.checked = isTicked(box.dataset.tick);
}

export function tick(indexes, on) {
  for (const index of indexes) ticks[on ? "add" : "delete"](identity(boards[index]));
  remember({ ticks: [...ticks] });
  showDecision();
}

async function copy(button) {
  const code = button.parentNode.querySelector("code");
  getSelection().selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected"; // a page served over plain HTTP has no clipboard
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

for (const node of document.querySelectorAll("[data-deck]")) node.textContent = quoted(pathOf(decks[node.dataset.deck]));
for (const node of document.querySelectorAll("[data-word]")) node.textContent = quoted(node.dataset.word);
for (const button of document.querySelectorAll("[data-copy]")) button.onclick = () => copy(button);
document.addEventListener("change", ({ target }) => target.dataset.tick && tick([target.dataset.tick], target.checked));
verbs.value = recalled.verb ?? verbs.value;
byId("verbs").oninput = () => {
  remember({ verb: verbs.value });
  showDecision();
};
byId("untick").onclick = () => tick(boards.keys(), false);
showDecision();
