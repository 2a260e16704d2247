// The contact sheet: filtering and sorting. A board is drawn only when it comes near the screen.
import { byId, element } from "../../webpage/dom.js";
import { boards, decks, gradeText, partOf, recalled, remember } from "./boards.js";
import { isTicked, tick } from "./decision.js";
import { openBoard } from "./detail.js";
import { picture } from "./replay.js";
import { solveText, strip } from "./strip.js";

const PAGE = 120;
const controls = byId("filters").elements;
const valueKey = (control) => (control.type === "checkbox" ? "checked" : "value");
let matching = [];

async function drawTile(holder) {
  nearScreen.unobserve(holder);
  try {
    const pictures = await partOf("pictures", Number(holder.parentNode.dataset.open));
    holder.replaceChildren(picture(pictures[Number(controls.answers.checked)]));
  } catch (error) {
    holder.textContent = error.message;
  }
}

const nearScreen = new IntersectionObserver(
  (seen) => seen.filter((each) => each.isIntersecting).forEach((each) => drawTile(each.target)),
  { rootMargin: "400px" },
);

function timeText({ times, median }) {
  if (!times) return "";
  const count = times.filter(([, , leftOut]) => !leftOut).length;
  if (!count) return "no time that counts";
  return count === 1 ? `took ${median}` : `took ${median}, median of ${count}`;
}

function tile(index) {
  const board = boards[index];
  const sort = controls.sort.value;
  const alreadyShown = ["", "score", "seconds", "insights", "onset"].includes(sort);
  const extra = alreadyShown || board[sort] === null ? "" : ` · ${sort.replace("_", " ")} ${+board[sort].toFixed(3)}`;
  const kinds = [...new Set(board.flags?.map(([kind]) => kind))];
  const holder = element("span", { class: "tile-picture", "aria-hidden": "true" });
  const button = element(
    "button",
    { "data-open": index, "data-board": board.id },
    element("b", {}, board.id),
    element("small", {}, gradeText(board) + (board.pinned ? " · pinned" : "") + extra),
    holder,
    strip(board),
    [solveText(board), timeText(board), board.estimate, board.title, decks.length > 1 && decks[board.deck].name].filter(Boolean).map((text) => element("small", {}, text)),
    kinds.map((kind) => element("small", { class: "flag" }, `⚑ ${kind}`)),
  );
  const box = element("input", { type: "checkbox", "data-tick": index, "aria-label": `Tick ${board.id}` });
  box.checked = isTicked(index);
  nearScreen.observe(holder);
  return element("li", {}, button, box);
}

function matches(board) {
  const facts = { ...board, deck: decks[board.deck].name };
  return (
    `${board.id}\n${board.title ?? ""}`.toLowerCase().includes(controls.search.value.trim().toLowerCase()) &&
    (board.flags || !controls.flagged.checked) &&
    ["deck", "size", "level", "techniques"].every((key) => !controls[key].value || [facts[key]].flat().includes(controls[key].value))
  );
}

function showMore() {
  const count = byId("sheet").childElementCount;
  byId("sheet").append(...matching.slice(count, count + PAGE).map(tile));
  byId("more").hidden = matching.length <= count + PAGE;
}

function showSheet() {
  const sort = controls.sort.value;
  matching = [...boards.keys()].filter((index) => matches(boards[index]));
  if (sort) matching.sort((a, b) => (boards[a][sort] ?? -1) - (boards[b][sort] ?? -1));
  if (controls.reverse.checked) matching.reverse();
  // A board that nobody has timed goes last either way, and so does an easy one among insights and onsets.
  const lacksFigure = (board) => board[sort] === null || (["insights", "onset"].includes(sort) && !solveText(board));
  matching.sort((a, b) => lacksFigure(boards[a]) - lacksFigure(boards[b]));
  nearScreen.disconnect();
  byId("sheet").replaceChildren();
  showMore();
  byId("shown").textContent = `${matching.length} of ${boards.length} boards. Choose one for its answer, hints and steps.`;
}

for (const control of controls) {
  if (recalled.filters) control[valueKey(control)] = recalled.filters[control.name];
  if (control.selectedIndex === -1) control.selectedIndex = 0;
}
byId("filters").oninput = () => {
  showSheet();
  remember({ filters: Object.fromEntries([...controls].map((control) => [control.name, control[valueKey(control)]])) });
};
byId("filters").onsubmit = (event) => event.preventDefault();
byId("more").onclick = showMore;
byId("tick-all").onclick = () => tick(matching, true);
addEventListener("hashchange", () => remember({}));
document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-open]");
  if (opener) openBoard(Number(opener.dataset.open)).catch((error) => alert(error.message));
});
showSheet();
