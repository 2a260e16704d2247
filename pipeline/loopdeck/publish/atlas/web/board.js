// A board on the page. The playable one has the test hooks and the screen reader's names; the demo's has not.
import { element, svgElement } from "../../webpage/dom.js";
import { SIDES, columnName } from "./grid.js";
import { dotPath, linkPath, loopPath, markPath, markRingPath, ringPath, stubPath, wallPath } from "./strokes.js";

const upTo = (length) => Array.from({ length }, (_, index) => index);

export class BoardView {
  constructor(stage, captions, rules, playable) {
    const { grid } = rules;
    Object.assign(this, { rules, grid, playable, cells: new Map() });
    const rows = upTo(grid.height).map((y) => element("div", { role: "row" }, upTo(grid.width).map((x) => this.#cell(grid.cellAt(x, y)))));
    this.ink = svgElement("svg", { viewBox: `0 0 ${grid.width} ${grid.height}`, "aria-hidden": "true" });
    this.area = element("div", { class: "cells", role: "grid", "aria-label": "Board", "aria-describedby": "chart-facts" }, rows);
    this.margins = Object.fromEntries(SIDES.map((side) => [side, element("div", { class: `strip margin ${side}` }, this.#wrapLabels(side))]));
    captions.replaceChildren();
    this.signs = rules.clues.map((clue) => clue.signs.map((sign) => this.#sign(sign, captions)));
    const ruler = (side, names) => element("div", { class: `strip ruler ${side}`, "aria-hidden": "true" }, names.map((name) => element("span", {}, name)));
    this.root = element(
      "div",
      { class: grid.wrap ? "board torus" : "board", style: `--columns:${grid.width};--rows:${grid.height}` },
      [this.area, this.ink, ...Object.values(this.margins)],
      [ruler("top", upTo(grid.width).map(columnName)), ruler("left", upTo(grid.height).map((y) => y + 1))],
    );
    if (!playable) this.root.setAttribute("aria-hidden", "true");
    stage.replaceChildren(this.root);
  }

  #cell(name) {
    const hooks = this.playable ? { "data-cell": name, role: "gridcell", tabindex: "-1" } : {};
    this.cells.set(name, element("div", { class: this.rules.walls.has(name) ? "cell wall" : "cell", ...hooks }));
    return this.cells.get(name);
  }

  #wrapLabels(side) {
    const label = (link, line) => element("span", { class: "seam", style: `--line:${line + 1}`, "aria-hidden": "true", "data-wrap": link }, this.grid.wraps.get(link));
    return this.grid.wrapsOver(side).map(label);
  }

  #sign({ side, line, cell, text }, captions) {
    const node = element("span", side || cell ? { class: "clue", role: "img", style: `--line:${(line ?? 0) + 1}` } : { class: "total" }, text);
    (this.margins[side] ?? this.cells.get(cell) ?? captions).append(node);
    return node;
  }

  /** The lengths that go with a size of cell, in pixels. Type stops shrinking before it cannot be read. */
  measure(cell) {
    const small = Math.min(13, Math.max(9, 0.22 * cell), 0.85 * cell);
    const ruler = Math.ceil(1.4 * small);
    const letters = Math.max(0, ...[...this.grid.wraps.values()].map((label) => label.length));
    const margin = Math.ceil(this.grid.wrap ? 0.4 * cell + 0.72 * small * letters + 6 : Math.max(0.76 * cell, 16));
    const around = ruler + 2 * margin;
    return { cell, small, ruler, margin, width: cell * this.grid.width + around, height: cell * this.grid.height + around };
  }

  resize(size) {
    const lengths = this.measure(size);
    for (const name of ["cell", "small", "ruler", "margin"]) this.root.style.setProperty(`--${name}`, `${lengths[name]}px`);
    this.root.classList.toggle("tight", size < 22);
  }

  /** `pending` links are a stroke not yet released, and `ghost` ones a halo behind the drawing. `hint` is a scene of one. */
  show({ drawn, marks, pending = [], ghost = [], checking = true, hint = {} }) {
    const { grid, rules } = this;
    const all = new Set([...drawn, ...pending]);
    const layer = (kind, items, path) => svgElement("path", { class: kind, d: [...items].map((item) => path(grid, item)).join("") });
    // While a case is tried, the links to draw keep their hook but show no halo: the case may cross them out.
    const withheld = hint.supposed ? " withheld" : "";
    const halo = (kind, link) => svgElement("path", { class: kind + withheld, d: loopPath(grid, new Set([link])), [`data-${kind}`]: link });
    const links = [...all].reverse().map((link) =>
      svgElement("path", {
        class: `link ${rules.givens.has(link) ? "given" : drawn.has(link) ? "" : "pending"}`,
        d: linkPath(grid, link, all),
        ...(this.playable && drawn.has(link) ? { "data-link": link } : {}),
      }),
    );
    const bare = [...this.cells].filter(([name, node]) => !node.firstChild && !rules.walls.has(name) && !grid.ways(name, all).length);
    this.ink.replaceChildren(
      layer("dot", bare.map(([name]) => name), dotPath),
      svgElement("path", { class: "ghost", d: loopPath(grid, new Set(ghost)) }),
      ...(hint.draw ?? []).map((link) => halo("hinted", link)),
      ...(hint.wrong ?? []).map((link) => halo("mistake", link)),
      layer("stub", [...grid.wraps.keys()].filter((link) => rules.isFree(link)), stubPath),
      layer("cross", rules.walls, wallPath),
      layer("mark", marks, markPath),
      layer("ruled-out", hint.ruledOut ?? [], markPath),
      layer("supposed-off", hint.supposed?.off ?? [], markPath),
      layer("supposed-ring", hint.supposed?.off ?? [], markRingPath),
      layer("crowded", checking ? rules.crowded(drawn) : [], ringPath),
      ...links,
      svgElement("path", { class: "supposed", d: loopPath(grid, new Set(hint.supposed?.on)) }),
    );
    this.#showClues(drawn, marks, checking, hint.clues ?? []);
    for (const [name, node] of this.cells) {
      node.classList.toggle("spoken-of", hint.cells?.includes(name) ?? false);
      if (this.playable) node.setAttribute("aria-label", this.#describe(name, drawn, marks));
    }
  }

  #showClues(drawn, marks, checking, cited) {
    /** Each clue's state in words, to tell which ones a move has changed. */
    this.clueWords = this.rules.judgeClues(drawn, marks).map(({ state, text }, index) => {
      const { name } = this.rules.clues[index];
      const words = (text ?? name[0].toUpperCase() + name.slice(1)) + (checking && state !== "open" ? `, ${state}` : "");
      for (const node of this.signs[index]) {
        node.dataset.clue = checking ? state : "open";
        node.classList.toggle("spoken-of", cited.includes(index));
        if (text) node.textContent = text;
        if (node.hasAttribute("role")) node.setAttribute("aria-label", words);
      }
      return words;
    });
  }

  #describe(cell, drawn, marks) {
    if (this.rules.walls.has(cell)) return `${cell}, blocked`;
    const exits = this.grid.exits(cell);
    const names = (links) => this.grid.ways(cell, links).map((way) => exits[way].to + (this.rules.givens.has(exits[way].link) ? " (given)" : ""));
    const [linked, marked] = [names(drawn), names(marks)];
    return [
      cell,
      this.cells.get(cell).firstChild?.getAttribute("aria-label"),
      linked.length === 4 && !this.rules.room(cell, drawn) ? "a crossing" : "",
      linked.length ? `linked to ${linked.join(" and ")}` : "empty",
      marked.length ? `marked no link to ${marked.join(" and ")}` : "",
    ].filter(Boolean).join(", ");
  }

  showCursor(cursor, selected) {
    const offered = selected ? this.grid.exits(selected).filter((exit) => this.rules.isFree(exit?.link)).map((exit) => exit.to) : [];
    for (const [name, node] of this.cells) {
      node.tabIndex = name === cursor ? 0 : -1;
      node.setAttribute("aria-selected", String(name === selected));
      node.classList.toggle("offered", offered.includes(name));
    }
  }
}
