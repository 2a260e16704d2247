// Progress and settings in localStorage. Players keep this data, so its keys and fields must stay readable.
import { byId } from "../../webpage/dom.js";

const PREFIX = "loopdeck/1/";
const HELP_ORDER = ["gentle", "strong", "answer"];
const unsaved = new Map(); // stands in when storage is blocked or full

function readStored(key) {
  try {
    const value = JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key));
    return value && typeof value === "object" ? value : {};
  } catch {
    return {};
  }
}

function writeStored(key, value) {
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
          seconds: isTime(play.seconds) ? play.seconds : null,
          links: listOf(play.links),
          marks: listOf(play.marks),
          undo: steps(play.undo),
          redo: steps(play.redo),
        }
      : null,
  };
}

/** Another tab may have had help or set the record since this one loaded; neither is ever undone. */
export function catchUp(chart, progress) {
  const stored = loadProgress(chart);
  progress.help = HELP_ORDER.filter((kind) => [...stored.help, ...progress.help].includes(kind));
  progress.first = stored.first ?? progress.first;
}

export function saveProgress(chart, progress) {
  catchUp(chart, progress);
  writeStored(chart.key, progress);
}

const DEFAULT_SETTINGS = { theme: "auto", clock: true, checking: true, chain: false, still: false, player: "" };
const storedSettings = readStored("settings");

export const settings = Object.fromEntries(
  Object.entries(DEFAULT_SETTINGS).map(([name, value]) => [
    name,
    typeof storedSettings[name] === typeof value ? storedSettings[name] : value,
  ]),
);

export const saveSettings = () => writeStored("settings", settings);
