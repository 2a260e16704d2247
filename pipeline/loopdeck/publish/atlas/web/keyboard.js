import { DOWN, LEFT, RIGHT, UP } from "./grid.js";

const ARROWS = { ArrowLeft: LEFT, ArrowRight: RIGHT, ArrowUp: UP, ArrowDown: DOWN };

export function listenToKeyboard(app) {
  document.addEventListener("keydown", (event) => {
    const action = keyAction(app, event);
    if (action) {
      event.preventDefault();
      action();
    }
  });
}

function keyAction(app, event) {
  const { play } = app;
  const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "Escape") return () => app.back();
  if (app.dialog || event.altKey) return null;
  if (play && (key === "y" || key === "z")) return () => (key === "y" || event.shiftKey && (event.ctrlKey || event.metaKey) ? play.redo() : play.undo());
  if (event.ctrlKey || event.metaKey) return null; // Ctrl-R is the browser's
  if (key in ARROWS) return () => app.move(ARROWS[key], event.shiftKey);
  if (!play) return null;
  if (key === "Enter" || key === " ") return event.target.closest("button") ? null : () => play.choose();
  return {
    Delete: () => play.clear(),
    Backspace: () => play.clear(),
    m: () => play.toggleMarking(),
    h: () => app.open("hints"),
    r: () => app.open("confirm"),
  }[key];
}
