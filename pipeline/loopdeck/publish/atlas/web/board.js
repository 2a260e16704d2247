// A board on the page. The playable one has the test hooks and the screen reader's names; the demo's has not.
import { element, svgElement } from "../../webpage/dom.js";
import { DOWN, RIGHT, columnName } from "./grid.js";
import { linkPath, loopPath, markPath, ringPath, stubPath, wallPath } from "./strokes.js";

const NO_LINKS = new Set();

export class BoardView {
  constructor(stage, rules, playable) {
    const { grid } = rules;
    Object.assign(this, { rules, grid, playable, cells: new Map() });
    const rows = Array.from({ length: grid.height }, (_, y) =>
      element("div", { role: "row" }, Array.from({ length: grid.width }, (_, x) => this.#cell(grid.cellAt(x, y)))),
    );
    this.area = element("div", { class: "cells", role: "grid", "aria-label": "Board", "aria-describedby": "chart-facts" }, rows);
    this.ink = svgElement("svg", { viewBox: `0 0 ${grid.width} ${grid.height}`, "aria-hidden": "true" });
    this.clues = rules.sections.map((clue) => this.#edge("clue", clue.side, clue.index, 0.45, clue.value, { role: "img" }));
    this.totals = rules.totals.map(() => element("span", { class: "total" }));
    this.root = element(
      "div",
      { class: grid.wrap ? "board torus" : "board", style: `--columns:${grid.width};--rows:${grid.height}` },
      [this.area, this.ink, ...this.clues, ...this.#labels()],
    );
    if (!playable) this.root.setAttribute("aria-hidden", "true");
    stage.replaceChildren(this.root, element("div", { class: "totals" }, this.totals));
  }

  #cell(name) {
    const hooks = this.playable ? { "data-cell": name, role: "gridcell", tabindex: "-1" } : {};
    const node = element("div", { class: this.rules.blocked.has(name) ? "cell blocked" : "cell", ...hooks });
    this.cells.set(name, node);
    return node;
  }

  #edge(kind, side, index, distance, text, attributes = { "aria-hidden": "true" }) {
    const [x, y] = {
      top: [index + 0.5, -distance],
      bottom: [index + 0.5, this.grid.height + distance],
      left: [-distance, index + 0.5],
      right: [this.grid.width + distance, index + 0.5],
    }[side];
    return element("span", { class: `edge ${kind}`, style: `--x:${x};--y:${y}`, ...attributes }, String(text));
  }

  #labels() {
    const { grid } = this;
    const line = (near, far, index, name, exit) => [
      this.#edge("ruler", near, index, 1.02, name),
      ...(grid.wrap ? [near, far] : []).map((side) =>
        this.#edge("seam", side, index, 0.6, grid.links.get(exit.link).label, { "aria-hidden": "true", "data-wrap": exit.link }),
      ),
    ];
    const lastExit = (x, y, way) => grid.exits(grid.cellAt(x, y))[way];
    return [
      ...Array.from({ length: grid.width }, (_, x) => line("top", "bottom", x, columnName(x), lastExit(x, grid.height - 1, DOWN))),
      ...Array.from({ length: grid.height }, (_, y) => line("left", "right", y, y + 1, lastExit(grid.width - 1, y, RIGHT))),
    ].flat();
  }

  /** `pending` links are a stroke not yet released; `ghost` ones are haloed behind the drawing. */
  show({ drawn, marks, pending = NO_LINKS, ghost = NO_LINKS, checking = true }) {
    const { grid, rules } = this;
    const { mayCross } = rules.genre;
    const all = new Set([...drawn, ...pending]);
    const layer = (kind, items, path) => svgElement("path", { class: kind, d: [...items].map((item) => path(grid, item)).join("") });
    const wraps = [...grid.links.keys()].filter((link) => grid.links.get(link).label && rules.isFree(link));
    const links = [...all].reverse().map((link) =>
      svgElement("path", {
        class: `link ${rules.fixed.has(link) ? "fixed" : drawn.has(link) ? "" : "pending"}`,
        d: linkPath(grid, link, all, mayCross),
        ...(this.playable && drawn.has(link) ? { "data-link": link } : {}),
      }),
    );
    this.ink.replaceChildren(
      svgElement("path", { class: "ghost", d: loopPath(grid, ghost, mayCross) }),
      layer("stub", wraps, stubPath),
      layer("wall", rules.blocked, wallPath),
      layer("mark", marks, markPath),
      layer("crowded", checking ? rules.crowded(drawn) : [], ringPath),
      ...links,
    );
    this.#showClues(drawn, marks, checking);
    for (const [name, node] of this.cells) {
      node.classList.toggle("used", grid.ways(name, all).length > 0);
      if (this.playable) node.setAttribute("aria-label", this.#describe(name, drawn, marks));
    }
  }

  #showClues(drawn, marks, checking) {
    this.rules.sections.forEach((clue, index) => {
      const state = checking ? this.rules.sectionState(clue, drawn, marks) : "open";
      const line = ["left", "right"].includes(clue.side) ? `Row ${clue.index + 1}` : `Column ${columnName(clue.index)}`;
      this.clues[index].dataset.clue = state;
      this.clues[index].setAttribute("aria-label", `${line} ${clue.side} clue ${clue.value}${state === "open" ? "" : `, ${state}`}`);
    });
    this.rules.totals.forEach((total, index) => {
      const { count, state } = this.rules.totalState(total, drawn, marks);
      this.totals[index].dataset.clue = checking ? state : "open";
      this.totals[index].textContent = `${total.letter}: ${count} of ${total.value}`;
    });
  }

  /** Each clue's and total's state in words, to tell which ones a move has changed. */
  clueWords() {
    return [...this.clues.map((node) => node.getAttribute("aria-label")), ...this.totals.map((node) => node.textContent)];
  }

  #describe(cell, drawn, marks) {
    if (this.rules.blocked.has(cell)) return `${cell}, blocked`;
    const exits = this.grid.exits(cell);
    const names = (links) =>
      this.grid.ways(cell, links).map((way) => exits[way].to + (this.rules.fixed.has(exits[way].link) ? " (fixed)" : ""));
    const [linked, marked] = [names(drawn), names(marks)];
    return [
      cell,
      linked.length === 4 && this.rules.genre.mayCross ? "a crossing" : "",
      linked.length ? `linked to ${linked.join(" and ")}` : "empty",
      marked.length ? `marked no link to ${marked.join(" and ")}` : "",
    ].filter(Boolean).join(", ");
  }

  showCursor(cursor, selected) {
    for (const [name, node] of this.cells) {
      node.tabIndex = name === cursor ? 0 : -1;
      node.setAttribute("aria-selected", String(name === selected));
    }
  }
}
