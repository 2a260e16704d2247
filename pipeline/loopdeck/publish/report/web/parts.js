import { byId } from "../../webpage/dom.js";

export const { boards, grids } = JSON.parse(byId("data").textContent);

/** A drawing holds only coordinates and clues, never anyone's text. */
export const picture = (svg) => document.importNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, true);

export const gradeText = (board) => (board.score === null ? "ungraded" : `${board.level} ${board.score.toFixed(2)}`);
