// The Settings dialog, and the download of a player's times.
import { byId, element } from "../../webpage/dom.js";
import { followStorage, loadProgress, loadSettings, saveSetting, settings } from "./store.js";
import { applyTheme } from "./theme.js";

function csvCell(value) {
  // A leading apostrophe stops a spreadsheet from running the cell as a formula.
  const text = /^'*\s*[=+\-@＝＋－＠]/.test(value) ? `'${value}` : value;
  return /[",;\t\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function downloadTimes(charts) {
  const rows = charts.flatMap((chart) => {
    const { first } = loadProgress(chart);
    if (!first) return [];
    return [[chart.id, Math.max(0.1, first.seconds).toFixed(1), settings.player, first.help, first.reloaded ? "yes" : "", chart.key]];
  });
  const text = [["id", "time", "player", "hint", "reloaded", "key"], ...rows].map((row) => `${row.map(csvCell).join(",")}\n`).join("");
  const mark = /[^\n -~]/.test(text) ? "\ufeff" : ""; // Excel needs it to read more than ASCII
  const href = URL.createObjectURL(new Blob([mark + text], { type: "text/csv" }));
  element("a", { href, download: "playtest.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function setUpSettings(charts, onChange) {
  const controls = byId("settings").querySelectorAll("[name]");
  const property = (control) => (control.type === "checkbox" ? "checked" : "value");
  function apply() {
    loadSettings();
    applyTheme();
    for (const control of controls) {
      if (control[property(control)] !== settings[control.name]) control[property(control)] = settings[control.name];
    }
  }
  for (const control of controls) {
    control.addEventListener("input", () => {
      saveSetting(control.name, control[property(control)]);
      apply();
      onChange();
    });
  }
  byId("download").onclick = () => downloadTimes(charts);
  followStorage(apply);
  apply();
}
