// How large the board is on its stage. It starts whole; zoomed in, the stage scrolls and the clues stay in sight.

const [SMALLEST_CELL, LEGIBLE_CELL, FINGER_CELL, LARGEST_CELL] = [5, 22, 36, 84]; // pixels

export class Zoom {
  /** `buttons` is an element that is shown only while zooming is of use. */
  constructor(stage, view, buttons) {
    Object.assign(this, { stage, view, buttons, cell: 0, whole: 0 });
    this.subject = []; // the cells that a hint is chiefly about
    this.isByHint = false; // whether a hint has zoomed in, and not the player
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
    // What a hint did is undone after it, if the whole board can be read again.
    const isNeedless = this.isByHint && !this.subject.length && this.whole >= LEGIBLE_CELL;
    this.#resize(zoomed && !isNeedless ? this.cell : this.whole);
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
    this.isByHint = false;
    this.#resize(cell);
    const [x, y] = this.place(point);
    this.stage.scrollBy((place[0] - x) * this.cell, (place[1] - y) * this.cell);
  }

  get #middle() {
    const box = this.stage.getBoundingClientRect();
    const { ruler } = this.view.measure(this.cell);
    return [box.left + (this.stage.clientWidth + ruler) / 2, box.top + (this.stage.clientHeight + ruler) / 2];
  }

  /** About a point on the screen, or else about the hint on show, or else about the middle. */
  by(factor, point) {
    if (!point && this.subject.length) this.#centre(this.subject, this.cell * factor);
    else this.hold(this.place(point ?? this.#middle), point ?? this.#middle, this.cell * factor);
  }

  #centre(cells, size) {
    this.#resize(size); // first, since the rulers grow too, and so move the middle
    this.hold(this.#spans(cells).map(([low, high]) => (low + high) / 2), this.#middle, size);
  }

  /** Bring a hint's cells into sight, large enough to make out. If they lie too far apart for that, its `subject` will do. */
  pointOut(cells, subject) {
    if (!cells.length) return;
    this.subject = subject;
    const shown = this.#holding(cells) >= LEGIBLE_CELL ? cells : subject;
    if (this.cell < LEGIBLE_CELL) {
      this.#centre(shown, Math.min(FINGER_CELL, this.#holding(shown)));
      this.isByHint = true;
    }
    this.reveal(shown);
  }

  /** The hint is over. */
  letGo() {
    this.subject = [];
  }

  /** Across and down, the first and last places of the box round some cells. */
  #spans(cells) {
    const places = cells.map((cell) => this.view.grid.cells.get(cell));
    const room = this.view.grid.hasMargin ? 0 : 1; // cells; with no margin, they would be left at the very edge
    return ["x", "y"].map((axis) => places.map((place) => place[axis])).map((all) => [Math.min(...all) - room, Math.max(...all) + 1 + room]);
  }

  /** The largest cell at which they all fit the stage. */
  #holding(cells) {
    return this.#fitting(...this.#spans(cells).map(([low, high]) => high - low));
  }

  /** Bring cells into sight, zooming out if they need more room. */
  reveal(cells) {
    if (this.cell === this.whole || !cells.length) return;
    this.#resize(Math.min(this.cell, this.#holding(cells)));
    const { ruler, margin } = this.view.measure(this.cell);
    const middle = this.place(this.#middle);
    const shift = this.#spans(cells).map(([low, high], axis) => {
      const reach = ([this.stage.clientWidth, this.stage.clientHeight][axis] - ruler - 2 * margin) / this.cell / 2;
      return Math.min(0, low - (middle[axis] - reach)) + Math.max(0, high - (middle[axis] + reach));
    });
    this.stage.scrollBy(shift[0] * this.cell, shift[1] * this.cell);
  }
}
