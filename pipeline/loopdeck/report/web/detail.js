// One board opened: its answer, hints, nearest look-alike and replay.
import { boards, gradeText, grids, part, picture, textNode } from "./parts.js";

let opened = null;

function showStep(count) {
  const { replay, grid } = opened;
  const taken = replay.slice(0, Math.max(0, count));
  const [technique, newOn = [], newOff = [], words] = taken.at(-1) ?? [];
  const svg = picture(opened.puzzle ?? opened.answer);
  const overlay = (links, kind, stroke, width) => {
    const path = document.createElementNS(svg.namespaceURI, "path");
    const d = links.map((link) => grids[grid][link][kind]).join("");
    for (const pair of Object.entries({ d, stroke, "stroke-width": width, "stroke-linecap": "round" })) path.setAttribute(...pair);
    return path;
  };
  const ink = svg.querySelector("g");
  ink.prepend(overlay([...newOn, ...newOff], 0, "#fde7a9", 13));
  ink.append(overlay(taken.flatMap((step) => step[2]), 1, "#5a6270", 1), overlay(taken.flatMap((step) => step[1]), 0, "#0072b2", 3));
  part("replay-board").replaceChildren(svg);
  part("position").value = taken.length;
  const idle = replay.length ? `${replay.length} steps. Press Next to begin.` : "There is no replay here; loopdeck explain prints the steps.";
  part("step").replaceChildren(...(words ? [textNode("b", `${taken.length} of ${replay.length} · ${technique}\n`), words] : [idle]));
}

export function openBoard(index) {
  opened = boards[index];
  const nearest = boards[opened.nearest];
  part("detail-name").textContent = opened.id;
  const facts = [opened.size, gradeText(opened), opened.trouble || `hardest step: ${opened.hardest}`];
  part("detail-facts").textContent = facts.join(" · ");
  part("answer").replaceChildren(picture(opened.answer));
  part("gentle").textContent = opened.hints[0] ?? "None.";
  part("strong").textContent = opened.hints[1] ?? "None.";
  part("look-alike").hidden = !nearest;
  if (nearest) {
    const button = Object.assign(textNode("button", nearest.id), { className: "chip" });
    button.dataset.open = opened.nearest;
    part("nearest").replaceChildren(picture(nearest.answer));
    part("likeness").replaceChildren(button, `shares ${Math.round(100 * opened.likeness)}% of the links, turned or flipped`);
  }
  part("position").max = opened.replay.length;
  showStep(0);
  if (!part("detail").open) part("detail").showModal();
}

const position = () => part("position").valueAsNumber;
part("position").oninput = () => showStep(position());
part("previous").onclick = () => showStep(position() - 1);
part("forward").onclick = () => showStep(position() + 1);
part("key-step").onclick = () => {
  const uses = opened.replay.flatMap(([technique], index) => (technique === opened.hardest ? [index + 1] : []));
  showStep(uses.find((count) => count > position()) ?? uses[0] ?? 0);
};
part("close").onclick = () => part("detail").close();
