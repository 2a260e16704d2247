// The atlas screen. It never shows a clue, because seeing the clues starts the clock.
import { byId, element, svgElement } from "../../webpage/dom.js";
import { clockText, plural } from "./words.js";
import { Grid } from "./grid.js";
import { loadProgress } from "./store.js";
import { loopPath } from "./strokes.js";

function thumbnail(chart, genre, solved) {
  const { width, height } = chart;
  const dots = () => Array.from({ length: width * height }, (_, n) => `M${(n % width) + 0.5} ${Math.floor(n / width) + 0.5}h0`).join("");
  const d = solved ? loopPath(new Grid(width, height, genre.wrap), new Set(chart.solution), genre.mayCross) : dots();
  return svgElement("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, svgElement("path", { d }));
}

function tile(chart, genre, { first, play }, game) {
  const record = first && `${clockText(first.seconds)}`;
  const [shown, spoken] = !first
    ? Array(2).fill(play ? "started" : "new")
    : first.help
      ? ["✓ with help", "solved with help"]
      : [`✓ ${record}${first.reloaded ? " ↻" : ""}`, `record ${record}${first.reloaded ? ", across a reload" : ""}`];
  const notes = [game, chart.level].filter(Boolean);
  return element(
    "button",
    {
      class: "tile",
      "data-chart": chart.id,
      "data-progress": first ? "done" : play ? "started" : "new",
      "aria-label": [chart.id, ...notes, spoken].join(", "),
    },
    element("b", {}, chart.id),
    thumbnail(chart, genre, first),
    [...notes, shown].map((text) => element("small", {}, text)),
  );
}

export function showShelves({ charts, genre, games }) {
  const gameOf = new Map(games.flatMap((ids, index) => ids.map((id) => [id, `Game ${index + 1}`])));
  const shelves = new Map();
  for (const chart of charts) {
    const size = `${chart.width} × ${chart.height}`;
    if (!shelves.has(size)) shelves.set(size, []);
    shelves.get(size).push([chart, loadProgress(chart)]);
  }
  const solvedIn = (items) => items.filter(([, progress]) => progress.first).length;
  byId("shelves").replaceChildren(
    ...[...shelves].map(([size, items]) =>
      element(
        "section",
        { class: "shelf" },
        element(
          "header",
          {},
          element("h2", {}, size),
          element("progress", { max: items.length, value: solvedIn(items), "aria-hidden": "true" }),
          element("span", { class: "quiet" }, `${solvedIn(items)} of ${items.length} solved`),
        ),
        element("div", { class: "tiles" }, items.map(([chart, progress]) => tile(chart, genre, progress, gameOf.get(chart.id)))),
      ),
    ),
  );
  const solved = solvedIn([...shelves.values()].flat());
  byId("tally").textContent = `${plural(charts.length, genre.noun)}, ${solved} solved. The clock starts when you open one.`;
}
