// One board opened: its answer, hints, nearest look-alike and replay.
import { byId, element, reasoning, svgElement } from "../../webpage/dom.js";
import { boards, gradeText, grids, picture } from "./parts.js";

let opened = null;

function showStep(count) {
  const { replay, grid } = opened;
  const taken = replay.slice(0, Math.max(0, count));
  const [technique, newOn = [], newOff = [], words] = taken.at(-1) ?? [];
  const svg = picture(opened.puzzle ?? opened.answer);
  const overlay = (links, kind, stroke, width) =>
    svgElement("path", { d: links.map((link) => grids[grid][link][kind]).join(""), stroke, "stroke-width": width, "stroke-linecap": "round" });
  const ink = svg.querySelector("g");
  ink.prepend(overlay([...newOn, ...newOff], 0, "#fde7a9", 13));
  ink.append(overlay(taken.flatMap((step) => step[2]), 1, "#5a6270", 1), overlay(taken.flatMap((step) => step[1]), 0, "#0072b2", 3));
  byId("replay-board").replaceChildren(svg);
  byId("position").value = taken.length;
  const idle = replay.length ? `${replay.length} steps. Press Next to begin.` : "There is no replay here; loopdeck explain prints the steps.";
  byId("step").replaceChildren(...(words ? [element("b", {}, `${taken.length} of ${replay.length} · ${technique}`), ...reasoning(words)] : [idle]));
}

export function openBoard(index) {
  opened = boards[index];
  const nearest = boards[opened.nearest];
  byId("detail-name").textContent = opened.id;
  const facts = [opened.size, gradeText(opened), opened.trouble || `hardest step: ${opened.hardest}`];
  byId("detail-facts").textContent = facts.join(" · ");
  byId("answer").replaceChildren(picture(opened.answer));
  byId("gentle").textContent = opened.hints[0] ?? "None.";
  byId("strong").replaceChildren(...reasoning(opened.hints[1] ?? "None."));
  byId("look-alike").hidden = !nearest;
  if (nearest) {
    const button = element("button", { class: "chip", "data-open": opened.nearest }, nearest.id);
    byId("nearest").replaceChildren(picture(nearest.answer));
    byId("likeness").replaceChildren(button, `shares ${Math.round(100 * opened.likeness)}% of the links, turned or flipped`);
  }
  byId("position").max = opened.replay.length;
  showStep(0);
  if (!byId("detail").open) byId("detail").showModal();
}

const position = () => byId("position").valueAsNumber;
byId("position").oninput = () => showStep(position());
byId("previous").onclick = () => showStep(position() - 1);
byId("forward").onclick = () => showStep(position() + 1);
byId("key-step").onclick = () => {
  const uses = opened.replay.flatMap(([technique], index) => (technique === opened.hardest ? [index + 1] : []));
  showStep(uses.find((count) => count > position()) ?? uses[0] ?? 0);
};
byId("close").onclick = () => byId("detail").close();
