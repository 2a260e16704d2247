// A controller in the standard layout. Browsers give no button events, so it is polled.
import { setSteering } from "./focus.js";
import { DOWN, LEFT, RIGHT, UP } from "./grid.js";

const D_PAD = { 12: UP, 13: DOWN, 14: LEFT, 15: RIGHT };
const STICK = { 12: [1, -1], 13: [1, 1], 14: [0, -1], 15: [0, 1] }; // the axis and sign that stand in for each
const [FIRST_REPEAT, REPEAT, IDLE_POLL] = [450, 130, 100]; // milliseconds

function padAction(app, button) {
  const onBoard = app.dialog ? null : app.play;
  if (button in D_PAD) return app.move(D_PAD[button]);
  ({
    0: () => (app.atBoard ? onBoard.choose() : activateFocused()),
    1: () => app.back(),
    2: () => onBoard?.clear(),
    3: () => onBoard?.nextTool(),
    4: () => onBoard?.undo(),
    5: () => onBoard?.redo(),
    6: () => onBoard?.hints.turn(-1),
    7: () => onBoard?.hints.turn(1),
    8: () => onBoard?.hints.open(),
    9: () => app.open("settings"),
    10: () => onBoard?.toggleMarking(),
  })[button]?.();
}

function activateFocused() {
  const control = document.activeElement;
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + 1) % control.length;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  } else {
    control.click();
  }
}

function isDown(pad, button) {
  const [axis, sign] = STICK[button] ?? [];
  return pad.buttons[button]?.pressed || pad.axes?.[axis] * sign > 0.6;
}

function connectedPads() {
  try {
    return [...navigator.getGamepads()].filter(Boolean);
  } catch {
    return []; // not offered here, or forbidden by the page that frames this one
  }
}

export function listenToGamepad(app) {
  const dueAt = new Map(); // for each button held down, when it next repeats
  function poll() {
    const pads = connectedPads();
    const now = performance.now();
    for (let button = 0; button < 16; button++) {
      if (!pads.some((pad) => isDown(pad, button))) {
        dueAt.delete(button);
      } else if (now >= (dueAt.get(button) ?? 0)) {
        dueAt.set(button, button in D_PAD ? now + (dueAt.has(button) ? REPEAT : FIRST_REPEAT) : Infinity);
        setSteering(true);
        padAction(app, button);
      }
    }
    if (pads.length) requestAnimationFrame(poll);
    else setTimeout(poll, IDLE_POLL);
  }
  poll();
}
