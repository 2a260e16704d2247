// The atlas screen. It never shows a clue, because seeing the clues starts the clock.
import { atlas, shapeOf, sizeOf, solutionOf } from "./chart.js";
import { byId, element, svgElement } from "../../webpage/dom.js";
import { clockText, plural } from "./words.js";
import { Grid } from "./grid.js";
import { loadProgress } from "./store.js";
import { loopPath } from "./strokes.js";

function thumbnail(chart, solved) {
  const shape = shapeOf(chart);
  const [width, height] = [shape.columns, shape.rows].map((squares) => squares + Number(shape.onDots));
  const dots = () => Array.from({ length: height }, (_, y) => `M0.5 ${y + 0.5}h0${"m1 0h0".repeat(width - 1)}`).join("");
  const d = solved ? loopPath(new Grid(shape), solutionOf(chart)) : dots();
  return svgElement("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, svgElement("path", { d }));
}

function tile(chart, { first, play }, shelf) {
  const record = first && clockText(first.seconds);
  const [shown, spoken] = !first
    ? [play ? "started" : "new", ""]
    : first.help
      ? ["✓ with help", "solved with help"]
      : [`✓ ${record}${first.reloaded ? " ↻" : ""}`, `record ${record}${first.reloaded ? ", across a reload" : ""}`];
  const size = sizeOf(shapeOf(chart));
  const notes = [chart.title, size !== shelf && size, chart.level].filter(Boolean);
  return element(
    "button",
    {
      class: "tile",
      "data-chart": chart.id,
      "data-progress": first ? "done" : play ? "started" : "new",
      title: spoken,
    },
    element("b", {}, chart.id),
    thumbnail(chart, first),
    [...notes, shown].map((text) => element("small", {}, text)),
  );
}

const tiles = new Map(); // for each chart, its tile and the progress that it shows

/** A tile is made again only if its progress has changed, so that an atlas of thousands returns at once. */
function refreshTile(chart, shelf) {
  const progress = loadProgress(chart);
  const shows = JSON.stringify([progress.first, Boolean(progress.play)]);
  const old = tiles.get(chart);
  if (old?.shows !== shows) {
    tiles.set(chart, { shows, solved: Boolean(progress.first), node: tile(chart, progress, shelf.name) });
    if (old) old.node.replaceWith(tiles.get(chart).node);
    else shelf.tiles.append(tiles.get(chart).node);
  }
  return tiles.get(chart);
}

const shelves = atlas.shelves.map(({ name, places }) => ({
  name,
  charts: places.map((place) => atlas.charts[place]),
  bar: element("progress", { max: places.length, "aria-hidden": "true" }),
  tally: element("span", { class: "quiet" }),
  tiles: element("div", { class: "tiles" }),
}));

export const chartsInOrder = shelves.flatMap((shelf) => shelf.charts);
export const tileOf = (chart) => tiles.get(chart)?.node;

export function showShelves() {
  let solved = 0;
  for (const shelf of shelves) {
    if (!shelf.tiles.isConnected) {
      const header = element("header", {}, element("h2", {}, shelf.name), shelf.bar, shelf.tally);
      byId("shelves").append(element("section", { class: shelf.charts.length > 4 ? "shelf" : "shelf short" }, header, shelf.tiles));
    }
    const count = shelf.charts.filter((chart) => refreshTile(chart, shelf).solved).length;
    shelf.bar.value = count;
    shelf.tally.textContent = `${count} of ${shelf.charts.length} solved`;
    solved += count;
  }
  byId("tally").textContent = `${plural(atlas.charts.length, atlas.noun)}, ${solved} solved. The clock starts when you open one.`;
}
