// What the play screen says of a game: how it stands, what a move changed, and how it ended.
import { EMPTY, LINK, MARK } from "./game.js";
import { clockText, plural } from "./words.js";

const FIRST_LINKS = 6; // until so many are drawn, the screen says how to draw
const MOST_NAMED = 4; // links; a move that changes more only counts them

export function statusText({ game, selected, marking }) {
  const { rules, drawn } = game;
  const own = drawn.size - rules.givens.size;
  if (selected) return `${selected} is selected. Tap a neighbour to ${marking ? "mark ×" : "draw or erase the link"} between them.`;
  if (marking) return "Marking where there is no link. To draw, switch Mark × off.";
  if (!own) return `Draw one loop: drag through cells, or tap two neighbours.${drawn.size ? " Heavy links are given." : ""}`;
  return rules.fault(drawn) + (own < FIRST_LINKS ? " Drag to draw, or tap both cells of each link." : "");
}

export function changeTexts(game, changed) {
  if (changed.length > MOST_NAMED) return [`${plural(changed.length, "link")} changed`];
  const verbs = { [LINK]: "drawn", [MARK]: "marked no link", [EMPTY]: "removed" };
  return changed.map((link) => `${link} ${verbs[game.stateOf(link)]}`);
}

export function outcomeText({ play, progress, seconds }) {
  const { first } = progress;
  const time = clockText(seconds);
  if (play.practice) return `Practice solved in ${time}.${first.help ? "" : ` Your record stays ${clockText(first.seconds)}.`}`;
  if (first.help) return `Solved in ${time}, with help.`;
  return `Solved in ${time}${first.reloaded ? ", across a reload" : ""}. That is your record.`;
}
