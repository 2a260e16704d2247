// Small pieces that every view uses.
import { byId, element } from "../../../publish/webpage/dom.js";

export const GAMES = JSON.parse(byId("games").textContent);

export const idOf = (path) => ["at", ...path].join("-");
export const isWithin = (path, outer) => outer.every((step, n) => path[n] === step);
export const puzzleCount = (count) => `${count.toLocaleString("en")} puzzle${count === 1 ? "" : "s"}`;
export const quiet = (text) => element("p", { class: "quiet" }, text);
export const button = (id, words, onclick, style = "") => Object.assign(element("button", { id, type: "button", class: style }, words), { onclick });
export const gamePicture = (name) => element("img", { src: `/games/${name}.svg`, alt: "" });
export const download = (url, name = "") => element("a", { href: url, download: name }).click();

/** Build a node's content again, but only if what it is `about` has changed. The keyboard keeps its place. */
export function refill(id, about, build) {
  const [node, signature] = [byId(id), JSON.stringify(about)];
  if (node.signature === signature) return;
  const focused = node.contains(document.activeElement) && document.activeElement.id;
  node.signature = signature;
  node.replaceChildren(...build().flat().filter(Boolean));
  if (focused !== false) (byId(focused) ?? node.querySelector("button, input, a"))?.focus({ preventScroll: true });
}

const unfolded = new Set();

/** It stays open when its form is built again. */
export function fold(id, words, children, isOpen = false) {
  const node = element("details", { id }, element("summary", { id: `${id}-summary` }, words), element("div", { class: "fields" }, children));
  node.open = isOpen || unfolded.has(id);
  node.ontoggle = () => unfolded[node.open ? "add" : "delete"](id);
  return node;
}
