// The Settings dialog, and the download of a player's times.
import { byId, element } from "../../webpage/dom.js";
import { loadProgress, saveSettings, settings } from "./store.js";

function csvCell(value) {
  // A leading apostrophe stops a spreadsheet from running the cell as a formula.
  const text = /^'*\s*[=+\-@＝＋－＠]/.test(value) ? `'${value}` : value;
  return /[",;\t\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function downloadTimes(charts) {
  const rows = charts.flatMap((chart) => {
    const { first } = loadProgress(chart);
    if (!first) return [];
    return [[chart.id, Math.max(0.1, first.seconds).toFixed(1), settings.player, first.help, first.reloaded ? "yes" : ""]];
  });
  const text = [["id", "time", "player", "hint", "reloaded"], ...rows].map((row) => `${row.map(csvCell).join(",")}\n`).join("");
  const mark = /[^\n -~]/.test(text) ? "\ufeff" : ""; // Excel needs it to read more than ASCII
  const href = URL.createObjectURL(new Blob([mark + text], { type: "text/csv" }));
  element("a", { href, download: "playtest.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function setUpSettings(charts, onChange) {
  const [dark, calm] = ["(prefers-color-scheme: dark)", "(prefers-reduced-motion: reduce)"].map((query) => matchMedia(query));
  function apply() {
    const followDevice = !["light", "dark"].includes(settings.theme);
    document.documentElement.dataset.theme = followDevice ? (dark.matches ? "dark" : "light") : settings.theme;
    document.documentElement.classList.toggle("still", settings.still || calm.matches);
    onChange();
  }
  for (const control of byId("settings").querySelectorAll("[name]")) {
    const property = control.type === "checkbox" ? "checked" : "value";
    control[property] = settings[control.name];
    control.addEventListener("input", () => {
      settings[control.name] = control[property];
      saveSettings();
      apply();
    });
  }
  dark.onchange = calm.onchange = apply;
  byId("download").onclick = () => downloadTimes(charts);
  apply();
}
