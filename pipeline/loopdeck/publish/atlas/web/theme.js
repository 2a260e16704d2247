// Colours and motion, as the settings or the device have them.
import { settings } from "./store.js";

const [PREFERS_DARK, PREFERS_STILL] = ["(prefers-color-scheme: dark)", "(prefers-reduced-motion: reduce)"].map((query) => matchMedia(query));

export function applyTheme() {
  const followDevice = !["light", "dark"].includes(settings.theme);
  document.documentElement.dataset.theme = followDevice ? (PREFERS_DARK.matches ? "dark" : "light") : settings.theme;
  document.documentElement.classList.toggle("still", settings.still || PREFERS_STILL.matches);
}

PREFERS_DARK.onchange = PREFERS_STILL.onchange = applyTheme;
