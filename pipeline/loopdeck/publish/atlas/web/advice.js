// What to tell a player at a position. This only chooses among the solver's steps; it deduces nothing.
import { fittedScenes } from "./argument.js";
import { capital } from "./words.js";

const MOST_WORDS = 200;
const BEFORE_A_CASE = "Press › to try a case.";

/**
 * Advice has links that are `wrong`, to `draw` or to `cross` out, a gentle scene, and the scenes of its argument.
 * `ruledOut` is what the player has been shown already, and need not be argued again.
 */
export const advise = (game, ruledOut) => mistakes(game) ?? nextLink(game, ruledOut);

function mistakes({ chart, rules, drawn, marks }) {
  const [links, crosses] = [[...drawn].filter((link) => !chart.solution.has(link)), [...marks].filter((link) => chart.solution.has(link))];
  const wrong = [...links, ...crosses];
  if (!wrong.length) return null;
  const { names } = rules;
  const ends = rules.grid.links.get(wrong[0]);
  const around = ends.flatMap((cell) => rules.grid.exits(cell).filter(Boolean).map((exit) => exit.to));
  const more = wrong.length > 1 ? ` It is one of ${wrong.length} mistakes.` : "";
  const text = [
    links.length && `${capital(names.links(links))} ${links.length > 1 ? "are" : "is"} not in the loop. Erase ${links.length > 1 ? "them" : "it"} with a tap.`,
    crosses.length && `The loop does use ${names.links(crosses)}, where you have marked ×. A tap clears a ×.`,
  ].filter(Boolean).join(" ");
  return {
    wrong,
    draw: [],
    cross: [],
    leansOn: [],
    gentle: { text: `${links.length ? capital(names.aLink) : "A mark"} among the shaded ${names.cellNoun}s, near ${rules.grid.squareBy(ends[0])}, is wrong.${more}`, cells: around },
    scenes: [{ text, cells: wrong.flatMap((link) => rules.grid.links.get(link)) }],
  };
}

const levelOf = (steps) => Math.max(...steps.map((step) => step.level));
const movesIn = (steps) => steps.flatMap((step) => step.scenes).length;
const easier = (steps, rival) => (!rival || (levelOf(steps) - levelOf(rival) || movesIn(steps) - movesIn(rival)) < 0 ? steps : rival);

/** The easiest step that gives a new link from here, after the steps that rule out what it needs. */
function easiestChain({ chart, rules, drawn, marks }, ruledOut) {
  const isPlainlyOff = (link) =>
    [marks, ruledOut, rules.walled].some((links) => links.has(link)) || rules.grid.links.get(link).some((cell) => rules.room(cell, drawn) <= 0);
  const usable = chart.steps
    .filter((step) => step.needs.on.every((link) => drawn.has(link)))
    .map((step) => [step, step.needs.off.filter((link) => !isPlainlyOff(link))]);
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
  const { chart, rules, drawn, marks } = game;
  const chain = easiestChain(game, ruledOut)?.map((step) => ({ ...step, scenes: fittedScenes(step, game) }));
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
      return { ...scene, part, earlier, settles, ruledOut: [...step.needs.off, ...settles] };
    }),
  );
  // A case hides the links to draw, so a hint that begins with one shows those first.
  if (scenes[0].supposed) scenes.unshift({ ...scenes[0], text: BEFORE_A_CASE, orders: [], supposed: null });
  const { nudge, where } = steps[0];
  const { cells, clues } = steps[0].scenes.at(-1);
  // A nudge may speak of drawing, though this player has drawn all that the step gives.
  const onlyRulesOut = `Look at ${where}. The next step only rules ${rules.names.aLink} out: mark it with ×, and ask again.`;
  return {
    wrong: [],
    draw: steps.at(-1).on.filter((link) => !drawn.has(link)),
    cross: [...new Set(crosses)].filter((link) => !marks.has(link) && !rules.walled.has(link)),
    leansOn: steps.flatMap((step) => step.needs.on),
    gentle: { text: chain.length > 1 ? onlyRulesOut : nudge, cells, clues },
    scenes,
  };
}
