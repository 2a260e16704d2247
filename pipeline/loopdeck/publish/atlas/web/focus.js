import { WAYS } from "./grid.js";

const isShown = (control) => control.getClientRects().length && !control.closest("details:not([open]) > :not(summary)");

/** While keys or a controller steer, the board shows its cursor. A pointer has none. */
export const setSteering = (steering) => document.body.classList.toggle("steering", steering);
export const isSteering = () => document.body.classList.contains("steering");

/** Move the focus to the nearest control in a direction, for arrow keys and the D-pad. */
export function moveFocus(scope, way) {
  const controls = [...scope.querySelectorAll("a, button, summary, select, input")].filter(isShown);
  const current = document.activeElement;
  if (!controls.includes(current)) return (scope.querySelector(".tile, .primary:not([hidden])") ?? controls[0])?.focus();
  const [dx, dy] = WAYS[way];
  const from = current.getBoundingClientRect();
  const cost = (control) => {
    const to = control.getBoundingClientRect();
    const ahead = [from.left - to.right, to.left - from.right, from.top - to.bottom, to.top - from.bottom][way];
    const aside = Math.abs(dy * (to.left + to.right - from.left - from.right) + dx * (to.top + to.bottom - from.top - from.bottom));
    // Up and down always reach the next row, however far to one side its control is.
    return ahead < -1 ? Infinity : ahead + aside * (dx ? 4 : 0.01);
  };
  const [nearest] = controls.map((control) => [cost(control), control]).sort((a, b) => a[0] - b[0]);
  if (nearest[0] < Infinity) nearest[1].focus();
  else scope.scrollBy(0, dy * 120);
}
