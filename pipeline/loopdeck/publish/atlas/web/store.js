// Progress and settings in localStorage. Players keep this data, so its keys and fields must stay readable.
import { byId } from "../../webpage/dom.js";

const PREFIX = "loopdeck/1/";
const HELP_ORDER = ["gentle", "strong", "answer"];
const unsaved = new Map(); // stands in when storage is blocked or full

export function readStored(key) {
  try {
    const value = JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key));
    return value && typeof value === "object" ? value : {};
  } catch {
    return {};
  }
}

export function writeStored(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
    byId("storage-notice").hidden = false;
  }
}

const listOf = (value) => (Array.isArray(value) ? value : []);
const isTime = (value) => Number.isFinite(value) && value >= 0;

/** Each part is checked apart, so that damage to a drawing does not cost the record. */
export function loadProgress(chart) {
  const { first, help, play } = readStored(chart.key);
  const isChange = (change) => Array.isArray(change) && change.length === 3;
  const steps = (stack) => listOf(stack).map((step) => listOf(step).filter(isChange));
  return {
    help: HELP_ORDER.filter((kind) => listOf(help).includes(kind)),
    first: isTime(first?.seconds)
      ? { seconds: first.seconds, reloaded: first.reloaded === true, help: HELP_ORDER.find((kind) => kind === first.help) ?? "" }
      : null,
    play: isTime(play?.started)
      ? {
          started: play.started,
          visit: play.visit,
          practice: play.practice === true,
          showsAnswer: play.showsAnswer === true,
          seconds: isTime(play.seconds) ? play.seconds : null,
          links: listOf(play.links),
          marks: listOf(play.marks),
          shades: Array.isArray(play.shades) ? play.shades.filter(Array.isArray) : undefined,
          undo: steps(play.undo),
          redo: steps(play.redo),
        }
      : null,
  };
}

export const saveProgress = (chart, progress) => writeStored(chart.key, progress);

const DEFAULT_SETTINGS = { theme: "auto", clock: true, checking: true, chain: false, still: false, player: "" };

export const settings = {};

export function loadSettings() {
  const stored = readStored("settings");
  for (const [name, value] of Object.entries(DEFAULT_SETTINGS)) settings[name] = typeof stored[name] === typeof value ? stored[name] : value;
}

/** Only this one changes, whatever another tab has done to the rest. */
export function saveSetting(name, value) {
  loadSettings();
  settings[name] = value;
  writeStored("settings", settings);
}

/** Call back when another tab saves, and when this page returns from the browser's history. */
export function followStorage(listener) {
  addEventListener("storage", (event) => event.key?.startsWith(PREFIX) && listener());
  addEventListener("pageshow", (event) => event.persisted && listener());
}
