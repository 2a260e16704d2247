import { WAYS } from "./grid.js";

/** Move the focus to the nearest control in a direction, for arrow keys and the D-pad. */
export function moveFocus(scope, way) {
  const controls = [...scope.querySelectorAll("button, summary, select, input")].filter((control) => control.checkVisibility());
  const current = document.activeElement;
  if (!controls.includes(current)) return (scope.querySelector("[data-chart]") ?? controls[0])?.focus();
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
