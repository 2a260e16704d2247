// The four tools, and what a tap or a drag does with each. The cursor is a place, a cell or a face, as the tool has it.
import { listenToPointer } from "../../publish/atlas/web/pointer.js";
import { capital } from "../../publish/atlas/web/words.js";
import { byId, element } from "../../publish/webpage/dom.js";
import { bench, showDrawing } from "./bench.js";
import { change, session } from "./session.js";

const DABS_PER_SQUARE = 4;
const DRAWING_HELP = "Drag along the board, or click two neighbours. By keyboard: Shift and an arrow.";
const HELP = {
  clues: "Choose a place and type, or double-click it.",
  draw: `${DRAWING_HELP} The player never sees this.`,
  paint: "Paint squares, by mouse or with Space. Their outline is the loop.",
  give: `${DRAWING_HELP} The player is given these.`,
};

export const tools = { tool: "clues", cursor: null };
let anchor = null; // the cell that was clicked first, of two
let stroke = []; // the links or faces of a drag

export const targets = () => ({ clues: bench.places, paint: bench.faces })[tools.tool] ?? bench.view.cells;

export function pickTool(tool) {
  if (!session.sheet || (tool === "give" && !session.sheet.givenLinks)) return;
  tools.tool = tool;
  moveCursor(null);
}

export function moveCursor(name, anchored = null) {
  [tools.cursor, anchor] = [name, anchored];
  showTools();
}

export function showTools() {
  if (tools.tool === "give" && !session.sheet.givenLinks) tools.tool = "clues";
  if (!targets().has(tools.cursor)) tools.cursor = anchor = null;
  const { tool, cursor } = tools;
  byId("bench").dataset.using = tool;
  const takesMarks = Object.values(session.sheet.choices).flat().some(({ key }) => key === "*");
  byId("help").textContent = tool === "clues" && takesMarks ? `${HELP.clues} * asks for a clue there, ! for none.` : HELP[tool];
  for (const button of byId("tools").children) {
    button.setAttribute("aria-pressed", button.dataset.tool === tool);
    button.hidden = button.dataset.tool === "give" && !session.sheet.givenLinks;
  }
  document.querySelector(".cursor")?.classList.remove("cursor");
  targets().get(cursor)?.classList.add("cursor");
  bench.view.showCursor(null, anchor);
  byId("cursor-words").textContent = cursor === null ? "" : cursorWords();
  showPalette();
}

function cursorWords() {
  const { tool, cursor } = tools;
  if (tool === "clues") return `${cursor}: ${session.sheet.typed[cursor] ?? "empty"}`;
  if (tool !== "paint") return bench.view.cells.get(cursor).getAttribute("aria-label");
  const across = bench.view.grid.width - 1;
  const corner = bench.view.grid.cellAt(cursor % across, Math.floor(cursor / across));
  return `The square at ${corner}: ${session.sheet.painted.includes(cursor) ? "painted" : "bare"}`;
}

export const choicesAt = (place) => session.sheet.choices[session.sheet.places[place]];

/** Clues that are a number and an arrow are too many to list. Each half gets buttons, which keep the other half as it is. */
function inHalves(choices, typed) {
  const [pairs, others] = [true, false].map((wanted) => choices.filter(({ key }) => /^\d+\D$/.test(key) === wanted));
  const { key: now } = pairs.find(({ key }) => key === typed) ?? pairs[0] ?? {};
  const numbers = pairs.filter(({ key }) => key.at(-1) === now.at(-1)).map(({ key }) => ({ key, glyph: key.slice(0, -1) }));
  const arrows = pairs.filter(({ key }) => parseInt(key) === parseInt(now)).map(({ key, glyph }) => ({ key, glyph: glyph.at(-1) }));
  return [...numbers, ...arrows, ...others];
}

function showPalette() {
  const place = tools.tool === "clues" ? tools.cursor : null;
  const all = choicesAt(place ?? Object.keys(session.sheet.places)[0]);
  const choices = [...inHalves(all, session.sheet.typed[place]), { key: "", glyph: "clear" }];
  const button = ({ key, glyph }) => {
    const node = element("button", { "aria-disabled": !place, class: /[○●]/.test(glyph) ? "disc" : "" }, capital(glyph));
    if (place && key) node.setAttribute("aria-pressed", session.sheet.typed[place] === key);
    node.onclick = () => place && put(key);
    return node;
  };
  const hadFocus = byId("palette").contains(document.activeElement);
  byId("palette").replaceChildren(...choices.map(button));
  if (hadFocus) byId("stage").focus({ preventScroll: true });
}

export const put = (key) => change("put", { place: tools.cursor, key });

/** The drawn loop's own clue, if it has one here; or else each value in turn, and then none. */
export function putNext() {
  const place = tools.cursor;
  const values = choicesAt(place).map(({ key }) => key).filter((key) => key !== "*" && key !== "!");
  change("put", ({ typed, truths }) => {
    const turns = place in truths ? [truths[place]] : values;
    return { place, alone: true, key: turns[turns.indexOf(typed[place]) + 1] ?? "" };
  });
}

/** A stroke that runs only along what is drawn rubs it out. */
export function toggleLinks(links) {
  const given = tools.tool === "give";
  if (!links.length) return;
  change("draw", (sheet) => {
    const there = given ? sheet.board.givens : sheet.drawn;
    return { links, given, on: !links.every((link) => there.includes(link)) };
  });
}

export const toggleFaces = (faces) => change("paint", ({ painted }) => ({ faces, on: !painted.includes(faces[0]) }));

export function chooseCell(cell) {
  const link = anchor && bench.view.grid.between(anchor, cell);
  if (link) toggleLinks([link]);
  moveCursor(cell, link || cell === anchor ? null : cell);
}

const hand = {
  get view() {
    return bench.view;
  },
  get zoom() {
    return bench.zoom;
  },
  tap(spot) {
    if (tools.tool === "clues" && spot.place) moveCursor(spot.place);
    else if (tools.tool === "paint") return;
    else if (spot.on === "link") toggleLinks([spot.link]);
    else if (spot.on === "cell" && tools.tool !== "clues") chooseCell(spot.cell);
  },
  rightClick({ place }) {
    if (tools.tool !== "clues" || !place) return;
    moveCursor(place);
    put("");
  },
  extendStroke(link) {
    if (tools.tool === "paint" || stroke.includes(link)) return;
    stroke.push(link);
    showDrawing(stroke);
  },
  endStroke(keep) {
    if (keep) toggleLinks(stroke);
    else showDrawing();
    stroke = [];
  },
};

function listenToBrush(stage) {
  let faces = [];
  let last = null; // where the pointer was
  const dab = (x, y) => {
    const node = document.elementFromPoint(x, y);
    const face = Number(node?.dataset.face ?? NaN);
    if (Number.isNaN(face) || faces.includes(face)) return;
    faces.push(face);
    node.classList.toggle("painted", !session.sheet.painted.includes(faces[0]));
  };
  // A quick hand skips squares between two events, so walk the line that it took.
  const brush = ({ clientX: x, clientY: y }) => {
    const [fromX, fromY] = faces.length ? last : [x, y];
    const dabs = 1 + Math.floor((DABS_PER_SQUARE * Math.hypot(x - fromX, y - fromY)) / bench.zoom.cell);
    for (let n = 1; n <= dabs; n++) dab(fromX + ((x - fromX) * n) / dabs, fromY + ((y - fromY) * n) / dabs);
    last = [x, y];
  };
  const release = () => {
    if (faces.length) {
      toggleFaces(faces);
      moveCursor(faces.at(-1));
    }
    faces = [];
  };
  stage.addEventListener("pointerdown", (event) => event.button === 0 && tools.tool === "paint" && brush(event));
  addEventListener("pointermove", (event) => faces.length && brush(event));
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}

export function listenToTools() {
  listenToPointer(byId("stage"), () => bench.view && hand);
  listenToBrush(byId("stage"));
  byId("tools").onclick = ({ target }) => target.dataset.tool && pickTool(target.dataset.tool);
  byId("totals").onclick = ({ target }) => {
    if (!target.dataset.place) return;
    tools.tool = "clues";
    moveCursor(target.dataset.place);
  };
  // Each press of a quick run but the first. A `dblclick` would be lost when the board is drawn again.
  byId("stage").addEventListener("mousedown", (event) => {
    const isOnCursor = document.elementFromPoint(event.clientX, event.clientY)?.closest(".cursor");
    if (event.button === 0 && event.detail > 1 && tools.tool === "clues" && isOnCursor) putNext();
  });
}
