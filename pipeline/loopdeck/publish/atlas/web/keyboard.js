import { setSteering } from "./focus.js";
import { MARK } from "./game.js";
import { DOWN, LEFT, RIGHT, UP } from "./grid.js";

const ARROWS = { ArrowLeft: LEFT, ArrowRight: RIGHT, ArrowUp: UP, ArrowDown: DOWN };

/** On a layout with no Latin letters, a key means what it would on an American one. */
function keyOf({ key = "", code = "" }) {
  if (key.length !== 1) return key;
  return (key > "~" && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

export function listenToKeyboard(app) {
  document.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (key in ARROWS || ["Tab", "Enter", " "].includes(key)) setSteering(true);
    const action = keyAction(app, event, key);
    if (action) {
      event.preventDefault();
      action();
    }
  });
}

function keyAction(app, event, key) {
  const { play } = app;
  if (key === "Escape") return () => app.back();
  if (key === "Enter" && event.repeat) return () => {}; // held down, it would press whatever came next
  if (app.dialog || event.altKey) return null;
  if (play && (key === "y" || key === "z")) return () => (key === "y" || event.shiftKey && (event.ctrlKey || event.metaKey) ? play.redo() : play.undo());
  if (event.ctrlKey || event.metaKey) return null; // Ctrl-R is the browser's
  if (key in ARROWS) return () => app.move(ARROWS[key], event.shiftKey);
  if (!play) return null;
  if (key === "Enter" || key === " ") return event.target.closest("a, button") ? null : () => play.choose();
  if (play.game.solved) return null;
  return {
    Delete: () => play.clear(),
    Backspace: () => play.clear(),
    m: () => play.toggleMarking(),
    s: () => (play.game.rules.shades ? play.shadeCell() : play.toggleShading()),
    d: () => play.shadeCell(MARK),
    h: () => play.hints.open(),
    n: () => play.hints.turn(1),
    p: () => play.hints.turn(-1),
    r: () => app.open("confirm"),
    "+": () => play.zoom.by(1.5),
    "-": () => play.zoom.by(1 / 1.5),
  }[key];
}
