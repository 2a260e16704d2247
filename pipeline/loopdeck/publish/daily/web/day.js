// What a day's page adds to the atlas: the way to today's puzzle, the streak, and a result to copy.
import { byId } from "../../webpage/dom.js";
import { atlas } from "../../atlas/web/chart.js";
import { followStorage, loadProgress, loadSettings } from "../../atlas/web/store.js";
import { applyTheme } from "../../atlas/web/theme.js";
import { clockText } from "../../atlas/web/words.js";
import { forfeit, keepResult, resultOf, streakOn, streakWords } from "./streak.js";
import { onNewDay, readersToday } from "./today.js";

const HOW_SOLVED = { "": "with no help", gentle: "with a gentle hint", strong: "with a strong hint", answer: "after seeing the answer" };
const STREAK_RULE = "A streak counts puzzles first solved here on their own day, without the answer.";
const { day: pageDay, name: pageName, previous: previousDay } = byId("result").dataset;
const firstWin = () => loadProgress(atlas.charts[0]).first;

function showDay() {
  const [today, first] = [readersToday(), firstWin()];
  byId("other-day").hidden = pageDay === today;
  byId("streak-cost").hidden = pageDay !== today;
  byId("result").hidden = !first;
  if (first) showResult(first, today);
}

function showResult(first, today) {
  const { counts } = resultOf(pageDay);
  const length = today === pageDay ? streakOn(today, previousDay) : streakOn(today);
  byId("streak").textContent = [length && `You have a ${streakWords(length)}.`, !counts && STREAK_RULE].filter(Boolean).join(" ");
  const parts = [pageName, `solved in ${clockText(first.seconds)} ${HOW_SOLVED[first.help]}`];
  if (counts && streakOn(pageDay) > 1) parts.push(streakWords(streakOn(pageDay)));
  if (location.protocol.startsWith("http")) parts.push(location.origin + location.pathname);
  byId("result-line").textContent = parts.join(" · ");
}

async function copyResult() {
  try {
    await navigator.clipboard.writeText(byId("result-line").textContent);
    byId("copied").textContent = "Copied.";
  } catch {
    // Plain http has no clipboard, and a frame has one only if its host allows it.
    getSelection().selectAllChildren(byId("result-line"));
    byId("copied").textContent = "The line is selected, for you to copy.";
  }
}

/** A page may be left open overnight, so the reader says when to begin. */
function waitForTheDay() {
  document.body.append(byId("early").content);
  onNewDay(() => {
    byId("opens").hidden = pageDay <= readersToday();
    byId("open-day").hidden = !byId("opens").hidden;
  });
  return new Promise((begin) => byId("open-day").addEventListener("click", begin));
}

// The atlas's own script comes after this one, so until then no clue is drawn and no clock runs.
if (pageDay > readersToday()) {
  loadSettings();
  applyTheme();
  await waitForTheDay();
  byId("not-yet").remove();
}
document.addEventListener("loopdeck:won", () => {
  keepResult(pageDay, pageDay === readersToday() && firstWin().help !== "answer", previousDay);
  showDay();
});
byId("confirm-answer").addEventListener("click", () => pageDay === readersToday() && forfeit(pageDay));
byId("copy").addEventListener("click", copyResult);
// A win that has no result yet was made elsewhere, as in an atlas on the same site.
if (firstWin()) keepResult(pageDay, false);
showDay();
onNewDay(showDay);
followStorage(showDay);
