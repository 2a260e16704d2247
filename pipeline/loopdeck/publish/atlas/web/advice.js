// What to tell a player at a position. This only chooses among the solver's steps; it deduces nothing.
import { fittedScenes } from "./argument.js";
import { capital, listed } from "./words.js";

const MOST_WORDS = 200;
const BEFORE_A_CASE = "Press › to try a case.";

/**
 * Advice has links and cells that are `wrong`, to `draw` or to `cross` out, a gentle scene, and the scenes of its argument.
 * `ruledOut` is what the player has been shown already, and need not be argued again.
 */
export const advise = (game, ruledOut) => mistakes(game) ?? nextLink(game, ruledOut);

function mistakes({ chart, rules, drawn, marks }) {
  const { grid, names } = rules;
  const [links, shaded] = grid.split([...drawn].filter((part) => !chart.solution.has(part)));
  const [crosses, dotted] = grid.split([...marks].filter((part) => chart.solution.has(part)));
  const wrong = [...links, ...shaded, ...crosses, ...dotted];
  if (!wrong.length) return null;
  const ends = grid.ends(wrong[0]);
  const around = new Set([...ends, ...ends.flatMap((cell) => grid.exits(cell).filter(Boolean).map((exit) => exit.to))]);
  const more = wrong.length > 1 ? ` It is one of ${wrong.length} mistakes.` : "";
  const [is, it] = [(parts) => (parts.length > 1 ? "are" : "is"), (parts) => (parts.length > 1 ? "them" : "it")];
  const text = [
    links.length && `${capital(names.links(links))} ${is(links)} not in the loop. Erase ${it(links)} with a tap.`,
    shaded.length && `${listed(shaded)} ${is(shaded)} on the loop, but you have shaded ${it(shaded)}. A tap turns shading into a dot.`,
    crosses.length && `The loop does use ${names.links(crosses)}, where you have marked ×. A tap clears a ×.`,
    dotted.length && `The loop misses ${listed(dotted)}, which you have dotted. A tap clears a dot.`,
  ].filter(Boolean).join(" ");
  const what = links.length ? capital(names.aLink) : shaded.length ? "Some shading" : "A mark";
  const gentle = `${what} among the tinted ${names.cellNoun}s, near ${grid.squareBy(ends[0])}, is wrong.${more}`;
  return {
    wrong,
    draw: [],
    cross: [],
    leansOn: [],
    gentle: { text: gentle, cells: [...around] },
    scenes: [{ text, cells: wrong.flatMap((part) => grid.ends(part)) }],
  };
}

/** Whether a link cannot be drawn, or a cell cannot be shaded, at a glance. */
function isPlainlyOff({ rules, drawn, marks }, part) {
  if (marks.has(part) || rules.walled.has(part) || rules.isOnLine(part, drawn)) return true;
  return rules.grid.links.get(part)?.some((cell) => drawn.has(cell) || rules.room(cell, drawn) <= 0) ?? false;
}

/** The drawing, with the cells shaded that its line has shut in: a player need not shade at all. */
function plainlyOn(game) {
  const { rules, drawn } = game;
  const isShutIn = (cell) => !rules.isOnLine(cell, drawn) && rules.grid.exits(cell).every((exit) => !exit || isPlainlyOff(game, exit.link));
  return new Set([...drawn, ...[...rules.shadeable].filter(isShutIn)]);
}

const levelOf = (steps) => Math.max(...steps.map((step) => step.level));
const movesIn = (steps) => steps.flatMap((step) => step.scenes).length;
const easier = (steps, rival) => (!rival || (levelOf(steps) - levelOf(rival) || movesIn(steps) - movesIn(rival)) < 0 ? steps : rival);

/** The easiest step that gives a new link or shaded cell from here, after the steps that rule out what it needs. */
function easiestChain(game, drawn, ruledOut) {
  const usable = game.chart.steps
    .filter((step) => step.needs.on.every((link) => drawn.has(link)))
    .map((step) => [step, step.needs.off.filter((link) => !ruledOut.has(link) && !isPlainlyOff(game, link))]);
  const chainTo = new Map(); // for each link that can be ruled out without drawing another
  let best = null;
  // The steps come from several solves, so an easier way to rule a link out may stand after the step that needs it.
  for (let improved = true; improved; ) {
    improved = false;
    for (const [step, lacking] of usable) {
      if (!lacking.every((link) => chainTo.has(link))) continue;
      const steps = [...new Set([...lacking.flatMap((link) => chainTo.get(link)), step])];
      if (step.on.some((link) => !drawn.has(link))) best = easier(steps, best);
      else {
        const eased = step.off.filter((link) => easier(steps, chainTo.get(link)) === steps);
        for (const link of eased) chainTo.set(link, steps);
        improved ||= eased.length > 0;
      }
    }
  }
  return best;
}

function wordsIn(steps) {
  const scenes = steps.flatMap((step) => step.scenes);
  const texts = [scenes[0].supposed ? BEFORE_A_CASE : "", ...scenes.map(({ text }) => text)];
  return texts.join(" ").match(/\S+/g).length;
}

function nextLink(game, ruledOut) {
  const { chart, rules, marks } = game;
  const drawn = plainlyOn(game);
  const chain = easiestChain(game, drawn, ruledOut)?.map((step) => ({ ...step, scenes: fittedScenes(step, game) }));
  if (!chain) {
    // The solver ran out of time on this chart, so there is a link to give, but no reason.
    const link = [...chart.solution].find((each) => !drawn.has(each));
    const cells = rules.grid.links.get(link);
    const gentle = { text: `Look at ${rules.names.cell(cells[0])}.`, cells };
    return { wrong: [], draw: [link], cross: [], leansOn: [], gentle, scenes: [{ text: `Draw ${rules.names.links([link])}.`, cells }] };
  }
  // A long way to a link is told over several hints, and the first ones only rule links out.
  const steps = chain.filter((_, place) => !place || wordsIn(chain.slice(0, place + 1)) <= MOST_WORDS);
  const crosses = steps.length < chain.length ? steps.flatMap((step) => step.off) : [];
  const scenes = steps.flatMap((step, number) =>
    step.scenes.map((scene, place) => {
      const settles = place === step.scenes.length - 1 ? step.off : [];
      const part = steps.length > 1 ? `, part ${number + 1} of ${steps.length}` : "";
      const earlier = step.scenes.slice(0, place);
      return { ...scene, part, earlier, settles, shaded: step.needs.on, ruledOut: [...step.needs.off, ...settles] };
    }),
  );
  // A case hides the links to draw, so a hint that begins with one shows those first.
  if (scenes[0].supposed) scenes.unshift({ ...scenes[0], text: BEFORE_A_CASE, orders: [], supposed: null });
  const { nudge, where } = steps[0];
  const { cells, clues } = steps[0].scenes.at(-1);
  // A nudge may speak of drawing, though this player has drawn all that the step gives.
  const [toCross] = rules.grid.split(steps[0].off.filter((part) => !isPlainlyOff(game, part)));
  const task = rules.shades && !toCross.length ? "puts a cell on the loop: dot it" : `rules ${rules.names.aLink} out: mark it with ×`;
  const onlyRulesOut = `Look at ${where}. The next step only ${task}, and ask again.`;
  return {
    wrong: [],
    draw: steps.at(-1).on.filter((link) => !drawn.has(link)),
    cross: [...new Set(crosses)].filter((link) => !marks.has(link) && !rules.walled.has(link) && !rules.isOnLine(link, drawn)),
    leansOn: steps.flatMap((step) => step.needs.on).filter((part) => game.drawn.has(part)),
    gentle: { text: chain.length > 1 ? onlyRulesOut : nudge, cells, clues },
    scenes,
  };
}
