// Taps, drags and right clicks on the board. One finger draws; two zoom and pan, and never draw, wherever the other is.
import { MARK } from "./game.js";
import { DOWN, LEFT, RIGHT, UP } from "./grid.js";

const SLIP = 5; // pixels that a tap may move
const OVERSHOOT = [18, 0.4]; // pixels and cells: a drag wraps only if it leaves the board by more than both
const SAMPLES_PER_CELL = 8;

const pointOf = (event) => [event.clientX, event.clientY];
const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
const along = (from, to, share) => from.map((start, axis) => start + (to[axis] - start) * share);

/** One pointer's way from down to up. */
class Drag {
  constructor(play, point) {
    Object.assign(this, { play, start: point, at: play.zoom.place(point), moved: false });
    const { cell, wrap, beyond } = this.#locate(this.at);
    Object.assign(this, { cell, outside: beyond > 0, stub: wrap });
  }

  /** The cell nearest to a place, how far off the board the place is, and the wrap whose stub lies there. */
  #locate([x, y]) {
    const { grid } = this.play;
    const within = (value, size) => Math.max(0, Math.min(size - 1, Math.floor(value)));
    const cell = grid.cellAt(within(x, grid.width), within(y, grid.height));
    const past = [-x, x - grid.width, -y, y - grid.height];
    const ways = [LEFT, RIGHT, UP, DOWN].filter((way) => past[way] > 0);
    return { cell, beyond: Math.max(...past), wrap: ways.length === 1 ? grid.exits(cell)[ways[0]]?.link : null };
  }

  move(point) {
    if (!this.moved && distance(this.start, point) < SLIP) return;
    const to = this.play.zoom.place(point);
    // A quick hand skips cells between two events, so walk the line that it took.
    const samples = Math.ceil(distance(this.at, to) * SAMPLES_PER_CELL);
    for (let n = 1; n <= samples; n++) this.#visit(along(this.at, to, n / samples));
    this.at = to;
  }

  #visit(place) {
    const { grid, zoom } = this.play;
    const { cell, wrap, beyond } = this.#locate(place);
    const nearestOnBoard = [grid.width, grid.height].map((size, axis) => Math.max(0, Math.min(size, place[axis])));
    if (!zoom.shows(nearestOnBoard)) {
      // The stroke stops at the edge of what is in sight, and goes on where the pointer comes back.
      Object.assign(this, { moved: true, outside: true, stub: null });
    } else if (this.outside) {
      if (beyond > 0) return;
      // A drag that began on a stub comes in along its wrap.
      this.#draw(grid.wraps.has(this.stub) && grid.links.get(this.stub).includes(cell) ? this.stub : null);
      Object.assign(this, { cell, outside: false, stub: null });
    } else if (beyond > Math.max(OVERSHOOT[0] / zoom.cell, OVERSHOOT[1])) {
      this.#draw(cell === this.cell ? wrap : null);
      this.outside = true;
    } else if (cell !== this.cell) {
      this.#draw(grid.exits(this.cell).find((exit) => exit?.to === cell && !exit.wraps)?.link);
      this.cell = cell;
    }
  }

  #draw(link) {
    this.moved = true;
    if (link) this.play.extendStroke(link);
  }

  end() {
    const { play } = this;
    play.cursor = this.cell;
    if (this.moved) play.endStroke(true);
    else if (!this.outside) play.choose(this.cell);
    else if (this.stub && this.#locate(this.at).beyond * play.zoom.cell <= play.view.measure(play.zoom.cell).margin) play.toggle(this.stub);
    play.focus();
  }

  /** The link nearest to the pointer. */
  get link() {
    const [dx, dy] = this.at.map((value) => (value % 1) - 0.5);
    const way = Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? LEFT : RIGHT) : dy < 0 ? UP : DOWN;
    return this.outside ? this.stub : this.play.grid.exits(this.cell)[way]?.link;
  }
}

export function listenToPointer(stage, app) {
  const points = new Map(); // of the pointers that are down, anywhere on the page
  let [drag, pinch] = [null, null];
  let onStage = false; // whether any of them came down on the stage
  // Zoomed in, cells pass beneath the clues and rulers, and a press there is not meant for them.
  const isCovered = (event) => stage.matches(".zoomed") && event.target.matches("#stage, .ruler, .ruler *, :not(.torus) > .margin, .margin > .clue");

  function regrip() {
    const [one, other] = points.values();
    const { zoom } = app.play;
    pinch = other && onStage && { place: zoom.place(along(one, other, 0.5)), spread: Math.max(1, distance(one, other)) / zoom.cell };
  }

  function dropStroke() {
    if (drag && drag.play === app.play) app.play.endStroke(false);
    drag = null;
  }

  addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !app.play) return;
    const pressesStage = stage.contains(event.target);
    if (event.isPrimary) points.clear();
    onStage = pressesStage || (onStage && points.size > 0);
    points.set(event.pointerId, pointOf(event));
    dropStroke();
    if (event.isPrimary && pressesStage && !isCovered(event)) {
      drag = new Drag(app.play, pointOf(event));
      stage.setPointerCapture(event.pointerId);
    }
    regrip();
  });

  addEventListener("pointermove", (event) => {
    if (!points.has(event.pointerId) || !app.play) return;
    points.set(event.pointerId, pointOf(event));
    drag?.move(pointOf(event));
    const [one, other] = points.values();
    if (pinch) app.play.zoom.hold(pinch.place, along(one, other, 0.5), distance(one, other) / pinch.spread);
  });

  function release(event) {
    if (!points.delete(event.pointerId)) return;
    if (drag && drag.play === app.play && event.type === "pointerup") drag.end();
    else dropStroke();
    drag = null;
    if (app.play) regrip();
  }

  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  const onTouchMove = (event) => {
    // A finger on the page that frames this one sends no pointer event here, but it is among the touches.
    if (event.touches.length > 1) dropStroke();
    // Left alone, a flick sets off an unseen fling in Chromium, and the next tap on a button only stops that.
    if (event.cancelable && !app.play?.game.waiting) event.preventDefault();
  };
  stage.addEventListener("touchmove", onTouchMove, { passive: false });

  // A screen reader may click with no pointer behind it.
  stage.addEventListener("click", (event) => {
    if (event.detail === 0 && event.target.dataset.cell) app.play.choose(event.target.dataset.cell);
  });

  stage.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const { link } = new Drag(app.play, pointOf(event));
    if (link && !points.size && !isCovered(event)) app.play.toggle(link, MARK);
  });

  // A trackpad's pinch comes as a wheel with Ctrl.
  const onWheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    app.play.zoom.by(Math.exp(Math.max(-30, Math.min(30, -event.deltaY)) / 100), pointOf(event));
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
}
