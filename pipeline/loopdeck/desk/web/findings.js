// The findings in words: the verdict, how far each level gets, the grade, and what to change.
import { capital, plural } from "../../publish/atlas/web/words.js";
import { openReplay, refold } from "../../publish/report/web/replay.js";
import { byId, element } from "../../publish/webpage/dom.js";
import { sentence } from "./ask.js";
import { LEVELS, bench, showForced, withPartners } from "./bench.js";
import { change, complain, errand, session, tell } from "./session.js";

const quiet = (text) => element("p", { class: "quiet" }, text);
const linkNoun = () => bench.view.rules.names.linkNoun;

function chip(text, onclick) {
  return Object.assign(element("button", { class: "chip" }, text), { onclick });
}

function verdictWords({ verdict, count, isExact, error }) {
  if (verdict === "multiple") {
    if (isExact) return `${count.toLocaleString("en")} solutions`;
    return count > 2 ? `Over ${(count - 1).toLocaleString("en")} solutions` : "Several solutions";
  }
  return { unique: "One solution", none: "No solution", undecided: "Undecided: time ran out" }[verdict] ?? (error ? "No verdict" : "Working…");
}

function sharedWords({ verdict, forced }) {
  if (verdict === "undecided") return "More clues make the search quicker, or start the desk with a longer --timeout.";
  if (verdict !== "multiple" || forced === undefined) return "";
  if (!forced) return "Time ran out before it was known what they share.";
  if (!forced.on.length && !forced.off.length) return "They share nothing yet.";
  const loose = bench.view.grid.links.size - forced.on.length - forced.off.length;
  return `They share ${plural(forced.on.length, linkNoun())} and rule out ${forced.off.length}; ${loose} are loose.`;
}

function showVerdict() {
  const { found, trouble } = session;
  const heading = element("h2", {}, trouble ? "No verdict" : verdictWords(found));
  // The hook waits for the forced links, so that whoever sees it can read those too.
  if ("forced" in found) heading.dataset.verdict = found.verdict;
  const bad = (text) => element("p", { class: "bad" }, sentence(text));
  const { drawing } = found;
  const lines = [
    (trouble || found.error) && bad(trouble || found.error),
    sharedWords(found) && quiet(sharedWords(found)),
    found.conflict && bad(found.conflict.words),
    drawing && (drawing.fits ? quiet(drawing.words) : bad(drawing.words)),
  ].filter(Boolean);
  refill("verdict", [heading, ...lines]);
}

/** Left alone if it is the same, so that a button keeps its focus while other findings come in. If not, the board gets it. */
function refill(id, nodes) {
  const old = byId(id).children;
  if (old.length === nodes.length && nodes.every((node, n) => node.isEqualNode(old[n]))) return;
  if (byId(id).contains(document.activeElement)) byId("stage").focus({ preventScroll: true });
  byId(id).replaceChildren(...nodes);
}

function showLevels() {
  const { found } = session;
  const total = found.forced?.on.length;
  for (const button of byId("levels").children) {
    const reach = found[button.dataset.level];
    const [, bar, words] = button.children;
    bar.firstChild.style.width = reach && total ? `${(100 * reach.on.length) / total}%` : 0;
    button.setAttribute("aria-pressed", bench.level === button.dataset.level);
    if (!reach) words.textContent = reach === null ? "time ran out" : "";
    else if (total === undefined) words.textContent = `draws ${reach.on.length}`;
    else if (reach.on.length < total) words.textContent = `stalls at ${reach.on.length} of ${total}`;
    else words.textContent = found.verdict === "unique" ? "solves it" : total ? `finds all ${total}` : "nothing to find";
  }
}

async function showReplay(step) {
  const { version, sheet, found } = session;
  tell("Drawing the steps…");
  const replay = await errand("replay", {}, () => session.version === version).catch(complain);
  if (!replay) return;
  tell("");
  byId("detail-name").textContent = sheet.id || sheet.title;
  byId("detail-facts").textContent = found.grade ? gradeWords(found.grade) : "As far as logic goes";
  const ofLevel = (level) => replay.steps.find((each) => each.name.endsWith(`(${level})`));
  const hardest = [...LEVELS, "beyond"].map(ofLevel).findLast(Boolean)?.technique;
  openReplay({ ...replay, hardest });
  if (step !== undefined) refold(step);
}

const gradeWords = ({ level, score }) => `${capital(level)}, ${score.toFixed(2)}`;

function gradeNodes({ verdict, grade }) {
  if (!["unique", "multiple"].includes(verdict)) return [];
  const replay = chip("Replay the steps", () => showReplay());
  const besideReplay = (...words) => element("p", { class: "row spread" }, element("span", { class: "quiet" }, words), replay);
  if (!grade) return [besideReplay(grade === null ? "Time ran out before it was graded." : "Press a level to see its reach.")];
  const heading = besideReplay(element("b", {}, gradeWords(grade)), " by the solver");
  if (grade.level === LEVELS[0]) return [heading];
  const insights = grade.insights.map(([step, technique]) => chip(`${step + 1}: ${technique}`, () => showReplay(step)));
  const words = `${plural(insights.length, "insight")}; ${Math.round(100 * grade.onset)}% of the loop comes first.`;
  return [heading, quiet(words), element("div", { class: "chips" }, insights)];
}

const changeClues = (named, on) => change("clues", { clues: named.flatMap(withPartners).map(({ clue }) => clue), on });

/** A button for each clue, which lights its place while it is pointed at. */
function clueChips(clues, on) {
  const chips = clues.map((named) => {
    const others = ["", " and its partner"][named.partners.length] ?? " and its partners";
    const node = chip(`${on ? "Add" : "Remove"} ${named.name}${others}`, () => changeClues([named], on));
    const light = (lit) => () => withPartners(named).forEach(({ place }) => bench.places.get(place)?.classList.toggle("lit", lit));
    return Object.assign(node, { onpointerenter: light(true), onfocus: light(true), onpointerleave: light(false), onblur: light(false) });
  });
  return element("div", { class: "chips" }, chips);
}

/** Its kind gives it the swatch of the places that it speaks of. */
const adviceHeading = (text, kind) => element("h3", { class: kind }, text);

function remedyNodes({ clues, words, anyOne, isLong }) {
  if (words) return [quiet(words)];
  if (anyOne) return [adviceHeading(clues.length > 1 ? "Any one of these settles it" : "This settles it", "remedy"), clueChips(clues, true)];
  const addAll = chip(clues.length > 2 ? `Add all ${clues.length}` : "Add both", () => changeClues(clues, true));
  if (isLong) return [quiet(`It is far from settled. One way would take ${clues.length} more clues.`), element("div", { class: "chips" }, addAll)];
  const chips = clueChips(clues, true);
  addAll.classList.add("primary");
  chips.prepend(addAll);
  return [adviceHeading("Together, these settle it", "remedy"), chips];
}

function adviceNodes({ conflict, remedy, spare }) {
  if (conflict?.clues.length) return [adviceHeading("In conflict", "conflict"), clueChips(conflict.clues, false)];
  if (remedy) return remedyNodes(remedy);
  if (spare?.clues.length) return [adviceHeading(`${spare.clues.length} spare: any one can go`, "spare"), clueChips(spare.clues, false)];
  if (spare === undefined) return [];
  return [quiet(spare ? "No clue is spare." : "Time ran out before the spare clues were found.")];
}

export function showFindings() {
  const { found, sheet } = session;
  showVerdict();
  if (!sheet) return;
  showForced();
  showLevels();
  refill("grade", gradeNodes(found));
  refill("advice", adviceNodes(found));
  for (const button of document.querySelectorAll(".needs-unique")) button.setAttribute("aria-disabled", found.verdict !== "unique");
}

byId("levels").onclick = ({ target }) => {
  const level = target.closest("[data-level]")?.dataset.level;
  bench.level = level === bench.level ? null : level;
  showFindings();
};
