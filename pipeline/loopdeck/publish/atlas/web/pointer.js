// Taps, drags and right clicks on the board. One finger draws; two zoom and pan, and never draw, wherever the other is.
//
// They are passed to a "hand", which has the board's `view` and `zoom`, and these:
//   tap(spot), rightClick(spot)   a spot is as in spot.js, with `byFinger`, and the clue's `place` if there is one
//   extendStroke(link)            a drag has run along a link
//   sweep(square)                 a drag on dots has passed over a square; optional
//   endStroke(keep, cell)         it was released at a cell, or else given up
//   letsPageScroll                whether a finger on the board is left to the browser; optional
import { spotAt } from "./spot.js";

const SLIP = 5; // pixels that a tap may move
const EDGE_SLIP = 0.3; // the same on dots, in cells: there the least slip would run along the tapped edge
const EDGE_GRIP = 0.2; // cells: a drag that begins or ends so near the middle of an edge takes it in
const OVERSHOOT = [18, 0.4]; // pixels and cells: a drag wraps only if it leaves the board by more than both
const SAMPLES_PER_CELL = 8;

const pointOf = (event) => [event.clientX, event.clientY];
const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
const along = (from, to, share) => from.map((start, axis) => start + (to[axis] - start) * share);

function spotOf(event, { view, zoom }) {
  const spot = spotAt(view.grid, zoom.place(pointOf(event)));
  const isOnStub = spot.link && spot.on === "margin" && spot.beyond * zoom.cell <= view.measure(zoom.cell).margin;
  const place = event.target.closest("[data-place]")?.dataset.place;
  return { ...spot, on: isOnStub ? "link" : spot.on, place, byFinger: event.pointerType === "touch" || event.pointerType === "pen" };
}

/** One pointer's way from down to up. */
class Drag {
  constructor(hand, event) {
    const [start, first] = [pointOf(event), spotOf(event, hand)];
    Object.assign(this, { hand, grid: hand.view.grid, start, first, at: hand.zoom.place(start), moved: false });
    Object.assign(this, { cell: first.cell, outside: first.beyond > 0, stub: first.beyond > 0 ? first.link : null });
  }

  move(point) {
    const { grid, hand } = this;
    if (!this.moved && distance(this.start, point) < Math.max(SLIP, grid.onDots ? EDGE_SLIP * hand.zoom.cell : 0)) return;
    if (!this.moved && grid.onDots) {
      this.#grip(this.first);
      hand.sweep?.(this.first.square);
    }
    const to = hand.zoom.place(point);
    // A quick hand skips cells between two events, so walk the line that it took.
    const samples = Math.ceil(distance(this.at, to) * SAMPLES_PER_CELL);
    for (let n = 1; n <= samples; n++) this.#visit(along(this.at, to, n / samples));
    this.at = to;
  }

  #visit(position) {
    const { grid, hand } = this;
    const { cell, link, square, beyond } = spotAt(grid, position);
    const nearestOnBoard = [grid.width, grid.height].map((size, axis) => Math.max(0, Math.min(size, position[axis])));
    if (!hand.zoom.shows(nearestOnBoard)) {
      // The stroke stops at the edge of what is in sight, and goes on where the pointer comes back.
      Object.assign(this, { moved: true, outside: true, stub: null });
      return;
    }
    if (grid.onDots) hand.sweep?.(square);
    if (this.outside) {
      if (beyond > 0) return;
      // A drag that began on a stub comes in along its wrap.
      this.#draw(grid.wraps.has(this.stub) && grid.links.get(this.stub).includes(cell) ? this.stub : null);
      Object.assign(this, { cell, outside: false, stub: null });
    } else if (beyond > Math.max(OVERSHOOT[0] / hand.zoom.cell, OVERSHOOT[1])) {
      this.#draw(cell === this.cell ? link : null);
      this.outside = true;
    } else if (cell !== this.cell) {
      this.#draw(grid.exits(this.cell).find((exit) => exit?.to === cell && !exit.wraps)?.link);
      this.cell = cell;
    }
  }

  #grip({ link, offLink }) {
    this.#draw(offLink < EDGE_GRIP ? link : null);
  }

  #draw(link) {
    this.moved = true;
    if (link) this.hand.extendStroke(link);
  }

  end() {
    if (!this.moved) return this.hand.tap(this.first);
    if (!this.outside) this.#grip(spotAt(this.grid, this.at));
    this.hand.endStroke(true, this.cell);
  }
}

/** `handNow` gives the hand of the board that is on the stage, or null while there is none. */
export function listenToPointer(stage, handNow) {
  const points = new Map(); // of the pointers that are down, anywhere on the page
  let [drag, pinch] = [null, null];
  let [unconfirmed, hasSlid] = [null, false]; // a tap that awaits its click, and whether the finger has moved at all
  let onStage = false; // whether any of them came down on the stage
  // Zoomed in, cells pass beneath the clues and rulers, and a press there is not meant for them.
  const isCovered = (event) => stage.matches(".zoomed") && event.target.matches("#stage, .ruler, .ruler *, :not(.torus) > .margin, .margin > *:not(.seam)");

  function regrip() {
    const [one, other] = points.values();
    const { zoom } = handNow();
    pinch = other && onStage && { place: zoom.place(along(one, other, 0.5)), spread: Math.max(1, distance(one, other)) / zoom.cell };
  }

  function dropStroke() {
    if (drag && drag.hand === handNow()) drag.hand.endStroke(false);
    drag = null;
  }

  addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !handNow()) return;
    const pressesStage = stage.contains(event.target);
    if (event.isPrimary) points.clear();
    onStage = pressesStage || (onStage && points.size > 0);
    points.set(event.pointerId, pointOf(event));
    dropStroke();
    [unconfirmed, hasSlid] = [null, false];
    if (event.isPrimary && pressesStage && event.target.matches(".margin > [data-place]")) {
      handNow().tap({ on: "margin", place: event.target.dataset.place });
    } else if (event.isPrimary && pressesStage && !isCovered(event)) {
      drag = new Drag(handNow(), event);
      stage.setPointerCapture(event.pointerId);
    }
    regrip();
  });

  addEventListener("pointermove", (event) => {
    if (!points.has(event.pointerId) || !handNow()) return;
    points.set(event.pointerId, pointOf(event));
    drag?.move(pointOf(event));
    const [one, other] = points.values();
    if (pinch) handNow().zoom.hold(pinch.place, along(one, other, 0.5), distance(one, other) / pinch.spread);
  });

  function release(event) {
    if (!points.delete(event.pointerId)) return;
    // In a frame, a still finger may be half of a pinch with one outside. Only the browser knows, and then sends no click.
    const mayBePinch = event.pointerType === "touch" && window.parent !== window && !hasSlid && !drag?.moved;
    if (drag?.hand !== handNow() || event.type !== "pointerup") dropStroke();
    else if (mayBePinch) unconfirmed = drag;
    else drag.end();
    drag = null;
    if (handNow()) regrip();
  }

  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  const onTouchMove = (event) => {
    // A finger on the page that frames this one sends no pointer event here, but it is among the touches.
    if (event.touches.length > 1) dropStroke();
    hasSlid = true;
    // Left alone, a flick sets off an unseen fling in Chromium, and the next tap on a button only stops that.
    if (event.cancelable && !handNow()?.letsPageScroll) event.preventDefault();
  };
  stage.addEventListener("touchmove", onTouchMove, { passive: false });

  stage.addEventListener("click", (event) => {
    if (event.detail > 0 && unconfirmed?.hand === handNow()) unconfirmed.end();
    unconfirmed = null;
    // A screen reader may click with no pointer behind it.
    if (event.detail > 0) return;
    const { cell, edge, place } = event.target.dataset;
    if (edge) handNow().tap({ on: "link", link: edge });
    else if (cell) handNow().tap({ on: "cell", cell, square: handNow().view.grid.squareBy(cell), place });
    else if (place) handNow().tap({ on: "margin", place });
  });

  stage.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!points.size && !isCovered(event)) handNow().rightClick(spotOf(event, handNow()));
  });

  // A trackpad's pinch comes as a wheel with Ctrl.
  const onWheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    handNow().zoom.by(Math.exp(Math.max(-30, Math.min(30, -event.deltaY)) / 100), pointOf(event));
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
}
