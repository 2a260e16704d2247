// A solve, step by step, in the dialog of replay.html. replay.py makes its scenes.
import { byId, element, reasoning } from "../../webpage/dom.js";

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

/** The board, with what the earlier steps left on it, and this one's marks. */
function slideDrawing({ first, view }) {
  const [paper, grid, clues, end] = opened.board;
  const marks = [...opened.steps.slice(0, first).map((step) => step.leaves), view.marks];
  const [under, lines, over] = [0, 1, 2].map((layer) => marks.map((layers) => layers[layer]).join(""));
  return [paper, under, grid, lines, clues, over, end].join("");
}

function showSlide(count) {
  byId("position").value = count;
  const slide = slides[position() - 1];
  const idle = opened.steps.length ? `${opened.steps.length} steps. Press Next to begin.` : "It has no steps to replay.";
  byId("replay-board").replaceChildren(picture(slide ? slideDrawing(slide) : opened.board.join("")));
  byId("step").replaceChildren(...(slide ? slideWords(slide) : [...(opened.preface ?? []), idle]));
  opened.onSlide?.(slide);
  byId("legend").hidden = !slide;
  for (const node of byId("legend").children) node.hidden = !slide?.view.signs.includes(node.dataset.sign);
  byId("words").scrollTop = 0;
}

/** Unfold the routine, or fold it again, and stay at the same place in the solve. */
export function refold(first = slides[position() - 1]?.first ?? -1) {
  dealSlides();
  showSlide(first < 0 ? 0 : slides.findIndex((slide) => slide.stop > first) + 1);
}

function showHardest() {
  const uses = opened.steps.filter((step) => step.technique === opened.hardest).map((step) => step.first);
  const next = uses.find((first) => first > (slides[position() - 1]?.first ?? -1)) ?? uses[0];
  if (next === undefined) return;
  if (!opened.folded.includes(next)) byId("every").checked = true;
  refold(next);
}

/** A drawing holds only coordinates and clues, never anyone's text. A board that could not be read has none. */
export function picture(svg) {
  if (!svg) return element("span", { class: "quiet" }, "Its clues cannot be read.");
  return document.importNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, true);
}

/**
 * Open the dialog, before the first step. Beside `board`, `steps` and `folded`, a replay has its `hardest`
 * technique and the nodes of a `preface`; and `onSlide` is told of each slide that is shown.
 */
export function openReplay(replay) {
  opened = replay;
  if (!byId("detail").open) byId("detail").showModal();
  refold(-1);
}

byId("position").oninput = () => showSlide(position());
byId("previous").onclick = () => showSlide(position() - 1);
byId("forward").onclick = () => showSlide(position() + 1);
byId("every").onchange = () => refold();
byId("key-step").onclick = showHardest;
byId("close").onclick = () => byId("detail").close();
