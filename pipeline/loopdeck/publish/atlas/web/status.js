// What the play screen says of a game: how it stands, what a move changed, and how it ended.
import { EMPTY, INSIDE, LINK, MARK, OUTSIDE } from "./game.js";
import { settings } from "./store.js";
import { capital, clockText, listed, plural } from "./words.js";

const FIRST_LINKS = 6; // until so many are drawn, the screen says how to draw
const MOST_NAMED = 4; // links or squares; any more are only counted
const MOST_RINGED = 8; // cells; with more loose ends than that, the puzzle is simply not finished
const HOW_TO_DRAW = {
  cell: ["drag through cells, or tap two neighbours", "Drag to draw, or tap both cells of each link. Tap a link to erase it."],
  shades: ["drag through cells. A tap shades a cell, and a second dots it", "Drag to draw, and tap a link to erase it. Tap a cell to shade or dot it."],
  dot: ["tap an edge, or drag from dot to dot", "To erase an edge, tap it again. For a ×, right-click it, or touch it twice."],
};

export function statusText({ game, selected, marking, shading, linking }) {
  const { rules, drawn } = game;
  const { names } = rules;
  const own = rules.grid.split(drawn)[0].length - rules.givens.size;
  const [firstWords, reminder] = HOW_TO_DRAW[rules.shades && !linking ? "shades" : names.cellNoun];
  if (selected) return `${capital(names.cell(selected))} is selected. Tap a neighbour to ${marking ? "mark ×" : `draw or erase the ${names.linkNoun}`} between them.`;
  if (marking) return `Marking where there is no ${rules.grid.onDots ? "line" : "link"}. To draw, switch Mark × off.`;
  if (shading) return "Tap a cell once for inside the loop, and twice for outside. To draw, switch Shade off.";
  if (!own) return `Draw one loop: ${firstWords}.${rules.givens.size ? ` Heavy ${names.linkNoun}s are given.` : ""}`;
  return own < FIRST_LINKS ? `${rules.fault(drawn).text} ${reminder}` : faultText(game);
}

/** The cells and clues to point out, where a count alone would leave the player to search a large board. */
export function placesAtFault({ rules, drawn }) {
  const { cells = [], clues = [] } = (drawn.size > rules.givens.size && rules.fault(drawn)) || {};
  const isNearlyDone = () => cells.length <= MOST_RINGED || rules.judgeClues(drawn).every(({ state }) => state === "met");
  return { cells: isNearlyDone() ? cells : [], clues: settings.checking ? clues : [] };
}

/** With the places by name, since they may be out of sight. */
export function faultText(game) {
  const { rules, drawn } = game;
  const { cells, clues } = placesAtFault(game);
  const places = [...new Set(cells.map((cell) => rules.grid.squareBy(cell)))];
  const { text } = rules.fault(drawn);
  if (clues.length) return `${text} See ${rules.clues[clues[0]].name}.`;
  return places.length && places.length <= MOST_NAMED ? `${text} Look ${rules.grid.onDots ? "near" : "at"} ${listed(places)}.` : text;
}

export function changeTexts(game, changed) {
  const { grid, names } = game.rules;
  const isLink = (part) => grid.links.has(part);
  if (changed.length > MOST_NAMED) return [`${plural(changed.length, changed.some(isLink) ? names.linkNoun : "cell")} changed`];
  const verbs = { [LINK]: "drawn", [MARK]: "marked no link", [EMPTY]: "removed" };
  const shades = { [LINK]: "shaded", [MARK]: "dotted as on the loop", [INSIDE]: "shaded inside", [OUTSIDE]: "shaded outside", [EMPTY]: game.rules.shades ? "cleared" : "unshaded" };
  return changed.map((part) => (isLink(part) ? `${capital(names.links([part]))} ${verbs[game.stateOf(part)]}` : `${part} ${shades[game.stateOf(part)]}`));
}

export function outcomeText({ play, progress, seconds }) {
  const { first } = progress;
  const time = clockText(seconds);
  if (play.practice) return `Practice solved in ${time}.${first.help ? "" : ` Your record stays ${clockText(first.seconds)}.`}`;
  if (first.help) return `Solved in ${time}, with help.`;
  return `Solved in ${time}${first.reloaded ? ", across a reload" : ""}. That is your record.`;
}
