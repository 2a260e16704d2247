// How large the board is on its stage. It starts whole; zoomed in, the stage scrolls and the clues stay in sight.

const [SMALLEST_CELL, LEGIBLE_CELL, FINGER_CELL, LARGEST_CELL] = [5, 14, 36, 84]; // pixels

export class Zoom {
  /** `buttons` is an element that is shown only while zooming is of use. */
  constructor(stage, view, buttons) {
    Object.assign(this, { stage, view, buttons, cell: 0, whole: 0 });
    const around = view.grid.hasMargin ? 2 : 0.5; // cells
    stage.style.setProperty("--across", view.grid.width + around);
    stage.style.setProperty("--down", view.grid.height + around);
    stage.classList.toggle("large", Math.max(view.grid.width, view.grid.height) > 9);
    this.observer = new ResizeObserver(() => this.refit());
    this.observer.observe(stage, { box: "border-box" });
    this.refit();
  }

  close() {
    this.observer.disconnect();
  }

  /** The largest cell at which so many columns and rows fit the stage. */
  #fitting(columns, rows) {
    const { grid } = this.view;
    const fits = ({ cell, width, height }) =>
      width - cell * (grid.width - columns) <= this.stage.offsetWidth && height - cell * (grid.height - rows) <= this.stage.offsetHeight;
    let cell = LARGEST_CELL;
    while (cell > SMALLEST_CELL && !fits(this.view.measure(cell))) cell -= cell > 20 ? 1 : 0.5;
    return cell;
  }

  refit() {
    const zoomed = this.cell > this.whole;
    this.whole = this.#fitting(this.view.grid.width, this.view.grid.height);
    this.#resize(zoomed ? this.cell : this.whole);
  }

  #resize(cell) {
    this.cell = Math.max(this.whole, Math.min(LARGEST_CELL, cell));
    this.view.resize(this.cell);
    this.stage.classList.toggle("zoomed", this.cell > this.whole);
    this.buttons.hidden = this.cell === this.whole && this.whole >= FINGER_CELL;
  }

  /** A point on the screen, in cells from the board's corner. */
  place([x, y]) {
    const box = this.view.area.getBoundingClientRect();
    return [(x - box.left) / this.cell, (y - box.top) / this.cell];
  }

  /** Whether a place on the board can be seen: it is on the stage, and not beneath the rulers or the clues. */
  shows(place) {
    if (this.cell === this.whole) return true;
    const { stage, view } = this;
    const { left, top } = stage.getBoundingClientRect();
    const { ruler, margin } = view.measure(this.cell);
    const clues = (view.grid.wrap ? 0 : margin) - 1; // less a pixel, as scrolling is rounded
    const first = this.place([left + ruler + clues, top + ruler + clues]);
    const last = this.place([left + stage.clientWidth - clues, top + stage.clientHeight - clues]);
    return place.every((value, axis) => first[axis] <= value && value <= last[axis]);
  }

  /** Change the size of a cell, and bring a place on the board to a point on the screen. */
  hold(place, point, cell) {
    this.#resize(cell);
    const [x, y] = this.place(point);
    this.stage.scrollBy((place[0] - x) * this.cell, (place[1] - y) * this.cell);
  }

  get #middle() {
    const box = this.stage.getBoundingClientRect();
    const { ruler } = this.view.measure(this.cell);
    return [box.left + (this.stage.clientWidth + ruler) / 2, box.top + (this.stage.clientHeight + ruler) / 2];
  }

  by(factor, point = this.#middle) {
    this.hold(this.place(point), point, this.cell * factor);
  }

  /** Bring cells into sight, and close in on them if they are too small to make out. */
  pointOut(cells) {
    if (this.cell < LEGIBLE_CELL && cells.length) this.#resize(FINGER_CELL);
    this.reveal(cells);
  }

  /** Bring cells into sight, zooming out if they need more room. */
  reveal(cells) {
    if (this.cell === this.whole || !cells.length) return;
    const places = cells.map((cell) => this.view.grid.cells.get(cell));
    const room = this.view.grid.hasMargin ? 0 : 1; // cells; with no margin, they would be left at the very edge
    const spans = ["x", "y"].map((axis) => places.map((place) => place[axis])).map((all) => [Math.min(...all) - room, Math.max(...all) + 1 + room]);
    this.#resize(Math.min(this.cell, this.#fitting(...spans.map(([low, high]) => high - low))));
    const { ruler, margin } = this.view.measure(this.cell);
    const middle = this.place(this.#middle);
    const shift = spans.map(([low, high], axis) => {
      const reach = ([this.stage.clientWidth, this.stage.clientHeight][axis] - ruler - 2 * margin) / this.cell / 2;
      return Math.min(0, low - (middle[axis] - reach)) + Math.max(0, high - (middle[axis] + reach));
    });
    this.stage.scrollBy(shift[0] * this.cell, shift[1] * this.cell);
  }
}
