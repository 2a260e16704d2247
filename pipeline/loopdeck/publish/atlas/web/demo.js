// The animated demonstration in Help, on a chart that is not in the atlas.
import { BoardView } from "./board.js";
import { byId } from "../../webpage/dom.js";
import { Rules } from "./rules.js";

const MILLISECONDS_PER_LETTER = 30;

export function setUpDemo(chart, genre) {
  const rules = new Rules(chart, genre);
  const view = new BoardView(byId("demo-stage"), rules, false);
  const useful = chart.steps.filter((step) => step.technique !== "givens");
  const steps = useful.slice(0, useful.findLastIndex((step) => step.on.length) + 1);
  let [done, timer] = [0, null];

  function show(count, playing) {
    done = Math.max(0, Math.min(steps.length, count));
    const [taken, finished] = [steps.slice(0, done), done === steps.length];
    const last = taken.at(-1);
    view.show({
      drawn: new Set([...rules.fixed, ...taken.flatMap((step) => step.on)]),
      marks: new Set(finished ? [] : taken.flatMap((step) => step.off)),
      ghost: new Set(last && !finished ? [...last.on, ...last.off] : []),
    });
    const text = last ? `${done} of ${steps.length}. ${last.text}${finished ? " The loop is whole." : ""}` : "Each step needs only the rules.";
    byId("demo-text").textContent = text;
    byId("demo-text").setAttribute("aria-live", playing ? "off" : "polite");
    clearTimeout(timer);
    timer = playing && !finished ? setTimeout(() => show(done + 1, true), MILLISECONDS_PER_LETTER * text.length) : null;
    byId("demo-play").textContent = timer ? "Pause" : "Play";
  }

  byId("demo-back").onclick = () => show(done - 1, false);
  byId("demo-step").onclick = () => show(done + 1, false);
  byId("demo-play").onclick = () => show(done % steps.length, !timer);
  byId("demo").ontoggle = () => show(0, byId("demo").open && !document.documentElement.classList.contains("still"));
  byId("help").addEventListener("close", () => show(done, false));
  show(0, false);
}
