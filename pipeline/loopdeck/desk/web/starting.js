// Starting another board: empty, from a patterned layout, from text or a file, or from an earlier version.
import { byId, element, svgElement } from "../../publish/webpage/dom.js";
import { ask, sentence } from "./ask.js";
import { change, complain, session, tell } from "./session.js";
import { pickTool } from "./tools.js";

let layoutsFor = null; // the latest request for layouts

const valuesOf = (form) => Object.fromEntries(new FormData(byId(form)));

async function start(type, details) {
  const onRefusal = (error) => (byId("starting-trouble").textContent = sentence(error.message));
  if (!(await change(type, details, onRefusal))) return;
  byId("starting").close();
  pickTool("clues");
  byId("stage").focus({ preventScroll: true });
  if (details.layout) tell("Each ∗ waits for a clue. Fill them yourself, or ask for the rest.");
}

async function listLayouts() {
  const asked = (layoutsFor = valuesOf("blank"));
  // A size that is half typed has none, and is refused only by Start empty.
  const { width, height, layouts } = await ask("/api/layouts", { query: asked }).catch(() => ({ layouts: [] }));
  if (asked !== layoutsFor) return;
  const dot = (square) => svgElement("circle", { cx: (square % width) + 0.5, cy: Math.floor(square / width) + 0.5, r: 0.36 });
  const choice = ({ layout, squares }, n) => {
    const node = element("button", { "aria-label": `Layout ${n + 1}, of ${squares.length} clues` }, svgElement("svg", { viewBox: `0 0 ${width} ${height}` }, squares.map(dot)));
    return Object.assign(node, { onclick: () => start("new", { ...asked, layout }) });
  };
  byId("layout-list").replaceChildren(...layouts.map(choice));
  byId("layouts").hidden = !layouts.length;
}

async function listFoundVersions() {
  const { versions } = await ask("/api/found");
  const option = ({ time, text }) => element("option", { value: text }, new Date(1000 * time).toLocaleString());
  byId("found").elements.text.replaceChildren(...versions.map(option));
  byId("found").hidden = !versions.length;
}

export function listenToStarting() {
  for (const [form, type] of [["blank", "new"], ["pasted", "load"], ["found", "load"]]) {
    byId(form).onsubmit = (event) => {
      event.preventDefault();
      start(type, valuesOf(form));
    };
  }
  byId("blank").oninput = byId("other-layouts").onclick = listLayouts;
  byId("file").onchange = ({ target }) => {
    const reader = new FileReader();
    reader.onload = () => start("load", { file: reader.result.split(",")[1] ?? "" }); // its bytes, in base 64
    reader.readAsDataURL(target.files[0]);
    target.value = "";
  };
  byId("new").onclick = () => {
    byId("starting-trouble").textContent = "";
    if (session.sheet) byId("blank").elements.genre.value = session.sheet.genre;
    byId("starting").showModal();
    listLayouts();
    listFoundVersions().catch(complain);
  };
}
