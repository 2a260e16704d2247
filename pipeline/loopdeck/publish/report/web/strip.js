// A solve at a glance: its steps from left to right, taller the harder they are, with a dot over each insight.
import { svgElement } from "../../webpage/dom.js";
import { colours } from "./boards.js";

const STRIP_HEIGHT = 28;

/** `levels` has a digit for each step, with 0 for easy. Steps from `current.first` to `current.stop` are underlined. */
export function strip({ levels, insightSteps }, current) {
  const across = (steps) => `${(100 * steps) / levels.length}%`;
  const block = (first, stop, foot, height, fill) =>
    svgElement("rect", { x: across(first), width: across(stop - first), y: foot - height, height, fill });
  const svg = svgElement("svg", { class: "strip", height: STRIP_HEIGHT, "aria-hidden": "true" });
  if (current) svg.append(block(current.first, current.stop, STRIP_HEIGHT + 6, 3, "#1d2430"));
  const heightOf = (level) => 4 + 5 * Math.min(level, 3);
  for (const { 0: run, 1: level, index } of levels.matchAll(/(\d)\1*/g)) {
    svg.append(block(index, index + run.length, STRIP_HEIGHT, heightOf(level), colours[level]));
  }
  for (const step of insightSteps) {
    svg.append(svgElement("circle", { cx: across(step + 0.5), cy: STRIP_HEIGHT - heightOf(levels[step]) - 5, r: 2.5 }));
  }
  return svg;
}

export function solveText({ levels, insights, onset }) {
  if (!/[^0]/.test(levels)) return ""; // it is easy, or has no solve
  return `${insights} ${insights === 1 ? "insight" : "insights"}, onset ${Math.round(100 * onset)}%`;
}
