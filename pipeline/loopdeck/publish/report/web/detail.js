// One board opened: why it is flagged, its answer, hints and nearest look-alike, and its replay.
import { byId, element, reasoning } from "../../webpage/dom.js";
import { boards, gradeText, partOf } from "./boards.js";
import { isTicked } from "./decision.js";
import { openReplay, picture, refold } from "./replay.js";
import { solveText, strip } from "./strip.js";

function insightButton(step, steps) {
  const button = element("button", { class: "chip" }, `step ${step + 1}: ${steps[step].technique}`);
  button.onclick = () => refold(step);
  return button;
}

function timeWords([time, player, leftOut]) {
  return [time, player && `by ${player}`, leftOut && `(${leftOut}, so left out)`].filter(Boolean).join(" ");
}

export async function openBoard(index) {
  const board = boards[index];
  const nearest = boards[board.nearest];
  const [[, answer], replay, twin] = await Promise.all([
    partOf("pictures", index),
    partOf("replays", index),
    nearest && partOf("pictures", board.nearest),
  ]);
  byId("detail-name").textContent = board.id;
  const effort = board.effort && `effort ${Math.round(board.effort)}`;
  const facts = [board.size, gradeText(board), effort, board.estimate, board.hardest && `hardest step: ${board.hardest}`, board.pinned && "pinned"];
  byId("detail-facts").textContent = facts.filter(Boolean).join(" · ");
  const times = board.times?.map(timeWords).join("; ");
  const about = { Title: board.title, Author: board.author, Note: board.note, Times: times, "Among the weakest": board.weakness };
  const labels = Object.entries(about).filter(([, text]) => text);
  byId("about").replaceChildren(...labels.map(([label, text]) => element("p", {}, element("b", {}, `${label}: `), text)));
  byId("insights").replaceChildren(`${solveText(board)} `, ...board.insightSteps.map((step) => insightButton(step, replay.steps)));
  byId("tick").dataset.tick = index;
  byId("tick").checked = isTicked(index);
  byId("answer").replaceChildren(picture(answer));
  byId("gentle").textContent = replay.hints?.[0] ?? "None.";
  byId("strong").replaceChildren(...reasoning(replay.hints?.[1] ?? "None."));
  byId("look-alike").hidden = !nearest;
  if (nearest) {
    const button = element("button", { class: "chip", "data-open": board.nearest }, nearest.id);
    byId("nearest").replaceChildren(picture(twin[1]));
    byId("likeness").replaceChildren(button, `shares ${Math.round(100 * board.likeness)}% of the loop, turned or flipped`);
  }
  const preface = (board.flags ?? []).map(([kind, text]) => element("p", { class: "flag" }, element("b", {}, `⚑ ${kind}: `), text));
  const onSlide = (slide) => byId("solve").replaceChildren(strip(board, slide));
  openReplay({ ...replay, hardest: board.hardest, preface, onSlide });
}
