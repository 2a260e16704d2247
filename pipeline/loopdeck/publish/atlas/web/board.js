// A board on the page. It draws what it is shown, and knows nothing of a game or its storage.
import { element, svgElement } from "../../webpage/dom.js";
import { SIDES, columnName } from "./grid.js";
import { blockPath, dotPath, linkPath, loopPath, markPath, markRingPath, ringPath, stubPath, wallPath, wideRingPath } from "./strokes.js";
import { capital } from "./words.js";

const DISCS = { "○": "hollow", "●": "solid" }; // glyphs that are drawn, and not set in type
const MOST_FLAGGED = 8; // clues; more than that need no help to be found
const upTo = (length) => Array.from({ length }, (_, index) => index);
const classes = (wanted) => Object.keys(wanted).filter((name) => wanted[name]).join(" ");

/** Setting an attribute costs the browser work even if it is the same, and a large board has thousands. */
function update(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

export class BoardView {
  /**
   * A `playable` board has the test hooks and the screen reader's names. `places` are where a clue may be put:
   * squares such as "C3", and ends of lines such as "top:C" and "left:2". Each gets a node in `this.places`.
   */
  constructor(stage, captions, rules, { playable = true, places = [] } = {}) {
    const { grid } = rules;
    Object.assign(this, { rules, grid, playable, cells: new Map() });
    const rows = upTo(grid.height).map((y) => element("div", { role: "row" }, upTo(grid.width).map((x) => this.#cell(grid.cellAt(x, y)))));
    this.ink = svgElement("svg", { viewBox: `0 0 ${grid.width} ${grid.height}`, "aria-hidden": "true" });
    this.area = element("div", { class: "cells", role: "grid", "aria-label": "Board", "aria-describedby": "chart-facts" }, rows);
    this.squares = grid.onDots ? this.#squares() : this.cells;
    const sides = grid.hasMargin ? SIDES : [];
    this.margins = Object.fromEntries(sides.map((side) => [side, element("div", { class: `strip margin ${side}` }, this.#wrapLabels(side))]));
    this.places = new Map(places.map((place) => [place, this.#place(place)]));
    captions.replaceChildren();
    this.signs = rules.clues.map((clue) => clue.signs.map((sign) => this.#sign(sign, captions)));
    const ruler = (side, names) => element("div", { class: `strip ruler ${side}`, "aria-hidden": "true" }, names.map((name) => element("span", {}, name)));
    this.root = element(
      "div",
      { class: classes({ board: true, torus: grid.wrap, "on-dots": grid.onDots, shades: rules.shades }), style: `--columns:${grid.width};--rows:${grid.height}` },
      grid.onDots ? this.#betweenDots() : [],
      [this.area, this.ink, ...Object.values(this.margins)],
      [ruler("top", upTo(grid.columns).map(columnName)), ruler("left", upTo(grid.rows).map((y) => y + 1))],
    );
    if (!playable) this.root.setAttribute("aria-hidden", "true");
    stage.replaceChildren(this.root);
  }

  #cell(name) {
    const hooks = this.playable ? { "data-cell": name, role: "gridcell", tabindex: "-1" } : {};
    this.cells.set(name, element("div", { class: classes({ cell: true, wall: this.rules.closed.has(name) }), ...hooks }));
    return this.cells.get(name);
  }

  #squares() {
    const names = [...this.cells.keys()].filter((dot) => this.grid.squareBy(dot) === dot);
    return new Map(names.map((name) => [name, element("div", { class: "square" })]));
  }

  /** The squares and the edges. A screen reader hears of them from the dots. */
  #betweenDots() {
    const edge = ([link, ends]) => {
      const [from, to] = ends.map((dot) => this.grid.cells.get(dot));
      return element("span", { "data-edge": link, style: `--x:${(from.x + to.x) / 2};--y:${(from.y + to.y) / 2}` });
    };
    const edges = this.playable ? [...this.grid.links].map(edge) : [];
    return element("div", { class: "squares", "aria-hidden": "true" }, [...this.squares.values()], edges);
  }

  #place(place) {
    const [side, line] = place.split(":");
    if (!line) {
      this.squares.get(place).dataset.place = place;
      return this.squares.get(place);
    }
    const number = Number(line) || upTo(this.grid.columns).map(columnName).indexOf(line) + 1;
    return this.margins[side].appendChild(element("span", { class: "slot", style: `--line:${number}`, "data-place": place }));
  }

  #wrapLabels(side) {
    const label = (link, line) => element("span", { class: "seam", style: `--line:${line + 1}`, "aria-hidden": "true", "data-wrap": link }, this.grid.wraps.get(link));
    return this.grid.wrapsOver(side).map(label);
  }

  #sign({ side, line, cell, text }, captions) {
    const node = element("span", side || cell ? { class: "clue", role: "img", style: `--line:${(line ?? 0) + 1}` } : { class: "total" }, text);
    if (cell && text.length > 2) node.classList.add("long");
    if (DISCS[text]) {
      node.classList.add("disc", DISCS[text]);
      node.textContent = "";
    }
    (this.margins[side] ?? this.squares.get(cell) ?? captions).append(node);
    return node;
  }

  /** The lengths that go with a size of cell, in pixels. Type stops shrinking before it cannot be read. */
  measure(cell) {
    const small = Math.min(13, Math.max(9, 0.22 * cell), 0.85 * cell);
    const ruler = Math.ceil(1.4 * small);
    const letters = Math.max(0, ...[...this.grid.wraps.values()].map((label) => label.length));
    let margin = this.grid.onDots ? 0 : 2; // for the frame
    if (this.grid.wrap) margin = Math.ceil(0.4 * cell + 0.72 * small * letters + 6);
    else if (this.grid.hasMargin) margin = Math.ceil(Math.max(0.76 * cell, 16));
    const around = ruler + 2 * margin;
    return { cell, small, ruler, margin, width: cell * this.grid.width + around, height: cell * this.grid.height + around };
  }

  resize(size) {
    const lengths = this.measure(size);
    for (const name of ["cell", "small", "ruler", "margin"]) this.root.style.setProperty(`--${name}`, `${lengths[name]}px`);
    this.root.classList.toggle("tight", size < 22);
    this.root.classList.toggle("crammed", size < 15 && this.grid.columns > 26);
  }

  /**
   * `drawn` and `marks` may hold cells, as in rules.js. `pending` links are a stroke not yet released, and `ghost` ones a halo behind the drawing.
   * `hint` is a scene of one. `shades` maps squares to "inside" or "outside".
   * `fault` has the cells to ring, and the clues that a closed loop fails.
   */
  show({ drawn, marks, shades = new Map(), pending = [], ghost = [], checking = true, hint = {}, fault = {} }) {
    const { grid, rules } = this;
    const all = new Set([...drawn, ...pending]);
    const layer = (kind, items, path) => svgElement("path", { class: kind, d: [...items].map((item) => path(grid, item)).join("") });
    // While a case is tried, the links to draw keep their hook but show no halo: the case may cross them out.
    const withheld = hint.supposed ? " withheld" : "";
    const halo = (kind, part) => {
      const [block, d] = grid.cells.has(part) ? [" block", blockPath(grid, part)] : ["", loopPath(grid, new Set([part]))];
      return svgElement("path", { class: kind + block + withheld, d, [`data-${kind}`]: part });
    };
    // A link is marked with a ×, and a cell with a spot, which its line then stands in for.
    const marked = (kind, parts = []) => {
      const [crossed, spotted] = grid.split(parts);
      const bare = spotted.filter((cell) => !grid.ways(cell, all).length);
      return [layer(kind, crossed, markPath), ...(bare.length ? [layer(`${kind} spot`, bare, dotPath)] : [])];
    };
    const blocks = (parts = []) => grid.split(parts)[1].map((cell) => blockPath(grid, cell)).join("");
    const links = grid.split(all)[0].reverse().map((link) =>
      svgElement("path", {
        class: `link ${rules.givens.has(link) ? "given" : drawn.has(link) ? "" : "pending"}`,
        d: linkPath(grid, link, all),
        ...(this.playable && drawn.has(link) ? { "data-link": link } : {}),
      }),
    );
    this.ink.replaceChildren(
      layer("dot", this.#dotted(all), dotPath),
      svgElement("path", { class: "ghost", d: loopPath(grid, new Set(ghost)) }),
      ...(hint.draw ?? []).map((link) => halo("hinted", link)),
      ...(hint.wrong ?? []).map((link) => halo("mistake", link)),
      ...(fault.cells ?? []).map((cell) => svgElement("path", { class: "at-fault", d: wideRingPath(grid, cell), "data-fault": cell })),
      layer("stub", [...grid.wraps.keys()].filter((link) => rules.isFree(link)), stubPath),
      layer("cross", rules.walls, wallPath),
      ...marked("mark", marks),
      ...marked("ruled-out", hint.ruledOut),
      ...marked("supposed-off", hint.supposed?.off),
      layer("supposed-ring", hint.supposed?.off ?? [], markRingPath),
      layer("crowded", checking ? [...rules.crowded(drawn), ...rules.clashing(drawn)] : [], ringPath),
      ...links,
      svgElement("path", { class: "supposed", d: loopPath(grid, new Set(hint.supposed?.on)) + blocks(hint.supposed?.on) }),
    );
    this.#showClues(drawn, marks, checking, hint.clues ?? [], fault.clues ?? []);
    for (const [name, node] of this.squares) {
      // A hint's shading stands in for the player's, which may have the two sides the other way round.
      const shown = (hint.shades?.size ? hint.shades : shades).get(name);
      for (const shade of ["inside", "outside", "dark"]) node.classList.toggle(shade, shown === shade);
    }
    const spokenOf = new Set(hint.cells);
    const faint = new Set([...ghost, ...(hint.shaded ?? [])]);
    for (const [name, node] of this.cells) {
      node.classList.toggle("spoken-of", spokenOf.has(name));
      node.classList.toggle("faint", faint.has(name));
      if (rules.shadeable.has(name)) update(node, "data-shade", drawn.has(name) ? "shaded" : marks.has(name) ? "dotted" : "");
      if (this.playable) update(node, "aria-label", this.#describe(name, drawn, marks, shades.get(name)));
    }
  }

  /** The cells that show a dot. Where clues stand in the cells, one might pass for a clue. */
  #dotted(links) {
    const { grid, rules } = this;
    if (!grid.hasMargin) return grid.onDots ? this.cells.keys() : [];
    return [...this.cells.keys()].filter((name) => !this.cells.get(name).firstChild && !rules.walls.has(name) && !grid.ways(name, links).length);
  }

  #showClues(drawn, marks, checking, cited, failed) {
    /** Each clue's state in words, to tell which ones a move has changed. */
    this.clueWords = this.rules.judgeClues(drawn, marks).map(({ state: soFar, text, finished = false }, index) => {
      const state = failed.includes(index) ? "broken" : soFar;
      const { name } = this.rules.clues[index];
      const words = (text ?? capital(name)) + (checking && state !== "open" ? `, ${state}` : "");
      for (const node of this.signs[index]) {
        update(node, "data-clue", checking ? state : "open");
        node.classList.toggle("finished", checking && finished);
        node.classList.toggle("failed", failed.length <= MOST_FLAGGED && failed.includes(index));
        node.classList.toggle("spoken-of", cited.includes(index));
        if (text) node.textContent = text;
        if (node.hasAttribute("role")) update(node, "aria-label", words);
      }
      return words;
    });
  }

  #describe(cell, drawn, marks, shade) {
    const { grid, rules } = this;
    const name = capital(rules.names.cell(cell));
    if (rules.walls.has(cell)) return `${name}, blocked`;
    const given = (way) => (rules.givens.has(grid.exits(cell)[way].link) ? " (given)" : "");
    const [linked, marked] = [drawn, marks].map((links) => grid.ways(cell, links).map((way) => rules.names.exit(cell, way) + given(way)));
    const clue = this.squares.get(cell)?.firstChild?.getAttribute("aria-label");
    if (rules.closed.has(cell)) return `${name}, ${clue}`;
    const own = drawn.has(cell) ? "shaded" : marks.has(cell) ? "dotted as on the loop" : "";
    return [
      name,
      clue,
      own,
      shade && `${cell} shaded ${shade}`,
      linked.length === 4 && !rules.room(cell, drawn) ? "a crossing" : "",
      linked.length ? `linked ${rules.names.towards(linked)}` : own ? "" : "empty",
      marked.length ? `marked no link ${rules.names.towards(marked)}` : "",
    ].filter(Boolean).join(", ");
  }

  showCursor(cursor, selected) {
    const offered = selected ? this.grid.exits(selected).filter((exit) => this.rules.isFree(exit?.link)).map((exit) => exit.to) : [];
    for (const [name, node] of this.cells) {
      update(node, "tabindex", name === cursor ? "0" : "-1");
      update(node, "aria-selected", String(name === selected));
      node.classList.toggle("offered", offered.includes(name));
    }
  }
}
