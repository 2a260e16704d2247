// The animated demonstration in Help, on a chart that is not in the atlas.
import { BoardView } from "./board.js";
import { byId } from "../../webpage/dom.js";
import { Rules } from "./rules.js";

const [LOOKING, READING_A_WORD] = [2000, 400]; // milliseconds

export function setUpDemo(chart) {
  const rules = new Rules(chart);
  const view = new BoardView(byId("demo-stage"), byId("demo-captions"), rules, { playable: false });
  const steps = chart.steps.filter((step) => [...step.on, ...step.off].some((link) => rules.isFree(link)));
  let [done, timer] = [0, null];

  function show(count, playing) {
    done = Math.max(0, Math.min(steps.length, count));
    const [taken, finished] = [steps.slice(0, done), done === steps.length];
    const last = taken.at(-1);
    view.show({
      drawn: new Set([...rules.givens, ...taken.flatMap((step) => step.on)]),
      marks: new Set(finished ? [] : taken.flatMap((step) => step.off).filter((link) => rules.isFree(link))),
      ghost: last && !finished ? last.on : [],
      hint: last && !finished ? last.scenes.at(-1) : {},
    });
    const reason = last?.scenes.map((scene) => scene.text).join(" ");
    const text = last ? `${done} of ${steps.length}. ${reason}${finished ? " The loop is whole." : ""}` : "Each step needs only the rules.";
    byId("demo-text").textContent = text;
    byId("demo-text").setAttribute("aria-live", playing ? "off" : "polite");
    clearTimeout(timer);
    timer = playing && !finished ? setTimeout(() => show(done + 1, true), LOOKING + READING_A_WORD * text.split(" ").length) : null;
    byId("demo-play").textContent = timer ? "Pause" : "Play";
  }

  byId("demo-back").onclick = () => show(done - 1, false);
  byId("demo-step").onclick = () => show(done + 1, false);
  byId("demo-play").onclick = () => show(done % steps.length, !timer);
  byId("demo").ontoggle = () => {
    view.resize(Math.max(20, Math.min(44, (Math.min(innerWidth - 60, innerHeight * 0.42)) / (rules.grid.width + (rules.grid.hasMargin ? 2 : 0.5)))));
    show(0, byId("demo").open && !document.documentElement.classList.contains("still"));
    if (byId("demo").open) byId("demo-body").scrollIntoView({ block: "nearest" });
  };
  byId("help").addEventListener("close", () => show(done, false));
}
