// Taps, drags and right clicks on the board.
import { MARK } from "./game.js";
import { DOWN, LEFT, RIGHT, UP } from "./grid.js";

const OFF_THE_EDGE = 0.3; // in cells: how far a drag must leave the grid to wrap
const SAMPLES_PER_CELL = 8;

export function listenToPointer(play) {
  const { grid, view } = play;
  let drag = null;

  function place(event) {
    const box = view.area.getBoundingClientRect();
    return [((event.clientX - box.left) / box.width) * grid.width, ((event.clientY - box.top) / box.height) * grid.height];
  }

  const cellUnder = ([x, y]) => grid.cellAt(Math.floor(x), Math.floor(y));

  function add(link) {
    drag.moved = true;
    play.extendStroke(link);
  }

  function visit([x, y]) {
    const cell = cellUnder([x, y]);
    if (cell && cell !== drag.cell) {
      const link = grid.between(drag.cell, cell);
      if (link) add(link);
      Object.assign(drag, { cell, moved: true });
    } else if (!cell && grid.wrap) {
      const beyond = { [LEFT]: -x, [RIGHT]: x - grid.width, [UP]: -y, [DOWN]: y - grid.height };
      const exit = grid.exits(drag.cell).find((each, way) => each.wraps && beyond[way] > OFF_THE_EDGE);
      if (exit) add(exit.link);
    }
  }

  view.area.addEventListener("pointerdown", (event) => {
    const cell = cellUnder(place(event));
    if (event.button !== 0 || !cell || drag) return;
    drag = { id: event.pointerId, cell, at: place(event), moved: false };
    view.area.setPointerCapture(event.pointerId);
  });

  view.area.addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.id) return;
    const [from, to] = [drag.at, place(event)];
    const target = cellUnder(to);
    // A quick hand skips cells between two events, so walk the line that it took.
    const length = target && grid.between(drag.cell, target) ? 0 : Math.hypot(to[0] - from[0], to[1] - from[1]);
    const samples = Math.ceil(length * SAMPLES_PER_CELL);
    for (let n = 1; n < samples; n++) visit(from.map((start, axis) => start + ((to[axis] - start) * n) / samples));
    visit(to);
    drag.at = to;
  });

  function release(event) {
    if (event.pointerId !== drag?.id) return;
    const { cell, moved } = drag;
    drag = null;
    play.cursor = cell;
    if (moved || event.type === "pointercancel") play.endStroke(event.type === "pointerup");
    else play.choose(cell);
    play.focus();
  }

  view.area.addEventListener("pointerup", release);
  view.area.addEventListener("pointercancel", release);

  view.root.addEventListener("click", (event) => {
    const { wrap, cell } = event.target.dataset;
    if (wrap) play.toggle(wrap);
    // A screen reader may click a cell with no pointer behind it.
    else if (cell && event.detail === 0) play.choose(cell);
  });

  view.area.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const [x, y] = place(event);
    const cell = cellUnder([x, y]);
    if (!cell || drag) return;
    const [dx, dy] = [(x % 1) - 0.5, (y % 1) - 0.5];
    const exit = grid.exits(cell)[Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? LEFT : RIGHT) : dy < 0 ? UP : DOWN];
    if (exit) play.toggle(exit.link, MARK);
  });
}
