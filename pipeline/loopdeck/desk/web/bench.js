// The atlas's board, with the setter's marks and the findings laid over it.
import { BoardView } from "../../publish/atlas/web/board.js";
import { Rules } from "../../publish/atlas/web/rules.js";
import { linkPath, markPath, markRingPath } from "../../publish/atlas/web/strokes.js";
import { Zoom } from "../../publish/atlas/web/zoom.js";
import { byId, element, svgElement } from "../../publish/webpage/dom.js";
import { session } from "./session.js";

export const LEVELS = [...document.querySelectorAll("[data-level]")].map((node) => node.dataset.level);

/** `places` and `faces` map names to nodes. With a `level`, only what that level finds is shown. */
export const bench = { view: null, zoom: null, places: new Map(), faces: new Map(), level: null };

const findingsLayer = svgElement("g", { id: "forced" });

/** A clue that is named comes and goes with its partners. */
export const withPartners = (named) => [named, ...named.partners];

const glyphOf = (place, key) => session.sheet.choices[session.sheet.places[place]].find((choice) => choice.key === key)?.glyph ?? key;

export function buildBoard() {
  const { sheet } = session;
  const stage = byId("stage");
  const hadFocus = stage.contains(document.activeElement) || byId("totals").contains(document.activeElement);
  const isSameBoard = stage.dataset.kind === sheet.kind;
  const closeUp = isSameBoard && bench.zoom.cell > bench.zoom.whole && [bench.zoom.cell, stage.scrollLeft, stage.scrollTop];
  if (!isSameBoard) findingsLayer.replaceChildren();
  stage.dataset.kind = sheet.kind;
  const onBoard = Object.keys(sheet.places).filter((place) => !sheet.totals.includes(place));
  bench.zoom?.close();
  bench.view = new BoardView(stage, element("div"), new Rules(sheet.board), { places: onBoard });
  const totals = sheet.totals.map((place) => [place, totalButton(place)]);
  byId("totals").replaceChildren(...totals.map(([, node]) => node));
  bench.places = new Map([...bench.view.places, ...totals]);
  addFaces();
  addMarks();
  bench.zoom = new Zoom(stage, bench.view, byId("zoom"));
  if (closeUp) {
    bench.zoom.by(closeUp[0] / bench.zoom.cell);
    stage.scrollTo(closeUp[1], closeUp[2]);
  }
  byId("chart-facts").textContent = sheet.facts;
  if (hadFocus) stage.focus({ preventScroll: true });
  showDrawing();
}

function totalButton(place) {
  const value = session.sheet.typed[place] ?? "?";
  return element("button", { class: "total", "data-place": place }, `${place.toUpperCase()} = ${value}`);
}

/** The squares of a picture lie between the points that the loop passes through. */
function addFaces() {
  const { width, height } = bench.view.grid;
  const painted = new Set(session.sheet.painted);
  const face = (_, number) => [number, element("div", { "data-face": number, class: painted.has(number) ? "painted" : "" })];
  bench.faces = new Map(Array.from({ length: (width - 1) * (height - 1) }, face));
  bench.view.root.append(element("div", { class: session.sheet.isPainted ? "faces pictured" : "faces" }, [...bench.faces.values()]));
}

/** A place shows its * or !. Where the setter has drawn a loop, an empty one shows faintly what it would hold. */
function addMarks() {
  const { typed, truths } = session.sheet;
  for (const [place, node] of bench.view.places) {
    if (place in typed) node.dataset.typed = typed[place];
    else if (place in truths) node.dataset.truth = [...glyphOf(place, truths[place])].length > 2 ? "×" : glyphOf(place, truths[place]);
  }
}

/** `pending` links are a stroke that has not been released. */
export function showDrawing(pending = []) {
  const { view } = bench;
  const drawn = new Set([...session.sheet.drawn, ...view.rules.givens]);
  view.show({ drawn: session.sheet.isLoop ? view.rules.filledIn(drawn) : drawn, marks: new Set(), pending, checking: session.sheet.drawn.length > 0 });
  view.ink.prepend(findingsLayer);
}

/** Each link that all solutions share, in the colour of the first level that finds it. */
export function showForced() {
  const { found } = session;
  const { grid, rules } = bench.view;
  const hasNews = "forced" in found;
  // Until there is news the old links stay, faded and without their hooks, so that the board does not flash.
  findingsLayer.classList.toggle("stale", !hasNews);
  if (!hasNews) findingsLayer.childNodes.forEach((path) => path.removeAttribute("data-forced"));
  else findingsLayer.replaceChildren(...(found.forced ? forcedPaths(found, grid) : []));

  const reach = found[bench.level];
  const decided = new Set(reach ? [...reach.on, ...reach.off] : []);
  const wanted = reach && found.forced ? found.forced.on : [];
  const stalled = new Set(wanted.filter((link) => !decided.has(link)).flatMap((link) => grid.links.get(link)));
  const off = new Set((reach ?? found.forced)?.off);
  const isShutIn = (cell) => grid.exits(cell).every((exit) => !rules.isFree(exit?.link) || off.has(exit.link));
  for (const [cell, node] of bench.view.cells) {
    node.classList.toggle("stalled", stalled.has(cell));
    node.classList.toggle("shut-in", rules.shadeable.has(cell) && isShutIn(cell));
  }
  for (const kind of ["conflict", "spare", "remedy"]) {
    const named = new Set(found[kind]?.isLong ? [] : found[kind]?.clues.flatMap(withPartners).map((clue) => clue.place));
    for (const [place, node] of bench.places) node.classList.toggle(kind, named.has(place));
    const links = [...named].filter((place) => grid.links.has(place));
    const pathOf = (link) => (kind === "spare" ? markRingPath(grid, link) : linkPath(grid, link, new Set()));
    if (hasNews) findingsLayer.append(...links.map((link) => svgElement("path", { class: kind, d: pathOf(link) })));
  }
}

function forcedPaths(found, grid) {
  const { on, off } = found.forced;
  const reached = new Map(LEVELS.toReversed().flatMap((level) => (found[level]?.on ?? []).map((link) => [link, level])));
  const isShown = (link) => !found[bench.level] || found[bench.level].on.includes(link);
  const all = new Set(on);
  const halos = on.map((link) =>
    svgElement("path", { "data-forced": link, class: isShown(link) ? (reached.get(link) ?? "") : "unreached", d: linkPath(grid, link, all) }),
  );
  // Round a whole answer, the crosses would only be clutter.
  const crossed = found[bench.level]?.off ?? (found.verdict === "unique" ? [] : off);
  const free = crossed.filter((link) => bench.view.rules.isFree(link));
  return [...halos, svgElement("path", { class: "off", d: free.map((link) => markPath(grid, link)).join("") })];
}
