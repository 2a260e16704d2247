// The contact sheet: filtering and sorting.
import { byId, element } from "../../webpage/dom.js";
import { openBoard } from "./detail.js";
import { boards, gradeText, picture } from "./parts.js";

const PAGE = 300;
const FILTERS = ["deck", "size", "level", "techniques"];
const controls = byId("filters").elements;
let limit = PAGE;

function card([index, board]) {
  const button = element("button", { "data-open": index, "data-board": board.id });
  const sort = controls.sort.value;
  const extra = sort && sort !== "score" && board[sort] !== null ? ` · ${sort.replace("_", " ")} ${board[sort]}` : "";
  const drawing = picture(controls.answers.checked ? board.answer : (board.puzzle ?? board.answer));
  drawing.setAttribute("aria-hidden", "true");
  button.append(element("b", {}, board.id + (board.flagged ? " ⚑" : "")), element("small", {}, gradeText(board) + extra), drawing);
  return button;
}

function showSheet() {
  const sort = controls.sort.value;
  const chosen = [...boards.entries()].filter(
    ([, board]) =>
      board.id.toLowerCase().includes(controls.search.value.trim().toLowerCase()) &&
      (board.flagged || !controls.flagged.checked) &&
      FILTERS.every((key) => !controls[key].value || [board[key]].flat().includes(controls[key].value)),
  );
  if (sort) chosen.sort(([, a], [, b]) => (a[sort] ?? -1) - (b[sort] ?? -1));
  if (controls.reverse.checked) chosen.reverse();
  byId("sheet").replaceChildren(...chosen.slice(0, limit).map(card));
  byId("shown").textContent = `${chosen.length} of ${boards.length} boards. Choose one for its answer, hints and steps.`;
  byId("more").hidden = chosen.length <= limit;
}

for (const key of FILTERS) {
  const values = [...new Set(boards.flatMap((board) => board[key]))].filter(Boolean);
  controls[key].append(new Option("all", ""), ...(key === "techniques" ? values.sort() : values).map((value) => new Option(value, value)));
}
byId("filters").oninput = showSheet;
byId("filters").onsubmit = (event) => event.preventDefault();
byId("more").onclick = () => {
  limit += PAGE;
  showSheet();
};
document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-open]");
  if (opener) openBoard(Number(opener.dataset.open));
});
showSheet();
