export const { boards, grids } = JSON.parse(document.getElementById("data").textContent);

export const part = (id) => document.getElementById(id);

export const textNode = (name, textContent) => Object.assign(document.createElement(name), { textContent });

/** A drawing holds only coordinates and clues, never anyone's text. */
export const picture = (svg) => document.importNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, true);

export const gradeText = (board) => (board.score === null ? "ungraded" : `${board.level} ${board.score.toFixed(2)}`);
