// One board opened: why it is flagged, its answer, hints and nearest look-alike, and its replay.
import { byId, element, reasoning } from "../../webpage/dom.js";
import { boards, gradeText, partOf, picture } from "./boards.js";
import { isTicked } from "./decision.js";
import { solveText, strip } from "./strip.js";

let opened = null;
/** What Next goes through: a picture for each scene, or for each of a scene's cases. */
let slides = [];

const position = () => byId("position").valueAsNumber;

function dealSlides() {
  const { steps, folded } = opened;
  const scenes = byId("every").checked ? steps : folded.map((scene) => (typeof scene === "number" ? steps[scene] : scene));
  slides = scenes.flatMap((scene) => scene.views.map((view, number) => ({ ...scene, view, number })));
  byId("position").max = slides.length;
}

function slideWords({ first, stop, name, text, end, views, view, number }) {
  const place = stop - first > 1 ? `${first + 1} to ${stop}` : stop;
  const heading = `${place} of ${opened.steps.length} · ${name}${views.length > 1 ? ` · case ${number + 1} of ${views.length}` : ""}`;
  const moves = view.moves?.map((move) => element("li", {}, reasoning(move)));
  const argument = moves ? [...reasoning(view.suppose), element("ol", {}, moves)] : [];
  const last = end && number === views.length - 1;
  return [element("b", {}, heading), ...(text ? reasoning(text) : []), ...argument, ...(last ? reasoning(end) : [])];
}

function showSlide(count) {
  byId("position").value = count;
  const slide = slides[position() - 1];
  const idle = opened.steps.length ? `${opened.steps.length} steps. Press Next to begin.` : "It has no steps to replay.";
  const flags = (opened.board.flags ?? []).map(([kind, text]) => element("p", { class: "flag" }, element("b", {}, `⚑ ${kind}: `), text));
  byId("replay-board").replaceChildren(picture(slide?.view.svg ?? opened.puzzle));
  byId("step").replaceChildren(...(slide ? slideWords(slide) : [...flags, idle]));
  byId("solve").replaceChildren(strip(opened.board, slide));
  byId("legend").hidden = !slide;
  byId("words").scrollTop = 0;
}

/** Unfold the routine, or fold it again, and stay at the same place in the solve. */
function refold(first = slides[position() - 1]?.first ?? -1) {
  dealSlides();
  showSlide(first < 0 ? 0 : slides.findIndex((slide) => slide.stop > first) + 1);
}

function showHardest() {
  const uses = opened.steps.filter((step) => step.technique === opened.board.hardest).map((step) => step.first);
  const next = uses.find((first) => first > (slides[position() - 1]?.first ?? -1)) ?? uses[0];
  if (next === undefined) return;
  if (!opened.folded.includes(next)) byId("every").checked = true;
  refold(next);
}

function insightButton(step) {
  const button = element("button", { class: "chip" }, `step ${step + 1}: ${opened.steps[step].technique}`);
  button.onclick = () => refold(step);
  return button;
}

function timeWords([time, player, leftOut]) {
  return [time, player && `by ${player}`, leftOut && `(${leftOut}, so left out)`].filter(Boolean).join(" ");
}

export async function openBoard(index) {
  const board = boards[index];
  const nearest = boards[board.nearest];
  const [[puzzle, answer], replay, twin] = await Promise.all([
    partOf("pictures", index),
    partOf("replays", index),
    nearest && partOf("pictures", board.nearest),
  ]);
  opened = { board, puzzle, ...replay };
  byId("detail-name").textContent = board.id;
  const facts = [board.size, gradeText(board), board.hardest && `hardest step: ${board.hardest}`, board.pinned && "pinned"];
  byId("detail-facts").textContent = facts.filter(Boolean).join(" · ");
  const times = board.times?.map(timeWords).join("; ");
  const about = { Title: board.title, Author: board.author, Note: board.note, Times: times, "Among the weakest": board.weakness };
  const labels = Object.entries(about).filter(([, text]) => text);
  byId("about").replaceChildren(...labels.map(([label, text]) => element("p", {}, element("b", {}, `${label}: `), text)));
  byId("insights").replaceChildren(`${solveText(board)} `, ...board.insightSteps.map(insightButton));
  byId("tick").dataset.tick = index;
  byId("tick").checked = isTicked(index);
  byId("answer").replaceChildren(picture(answer));
  byId("gentle").textContent = replay.hints?.[0] ?? "None.";
  byId("strong").replaceChildren(...reasoning(replay.hints?.[1] ?? "None."));
  byId("look-alike").hidden = !nearest;
  if (nearest) {
    const button = element("button", { class: "chip", "data-open": board.nearest }, nearest.id);
    byId("nearest").replaceChildren(picture(twin[1]));
    byId("likeness").replaceChildren(button, `shares ${Math.round(100 * board.likeness)}% of the links, turned or flipped`);
  }
  if (!byId("detail").open) byId("detail").showModal();
  refold(-1);
}

byId("position").oninput = () => showSlide(position());
byId("previous").onclick = () => showSlide(position() - 1);
byId("forward").onclick = () => showSlide(position() + 1);
byId("every").onchange = () => refold();
byId("key-step").onclick = showHardest;
byId("close").onclick = () => byId("detail").close();
