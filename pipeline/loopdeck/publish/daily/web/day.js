// What a day's page adds to the atlas: the streak, and a result to copy.
import { byId } from "../../webpage/dom.js";
import { clockText } from "../../atlas/web/words.js";
import { keepResult, readersToday, resultOf, streakOn, streakWords } from "./streak.js";

const HOW_SOLVED = { "": "with no help", gentle: "with a gentle hint", strong: "with a strong hint", answer: "after seeing the answer" };

function showResult(first) {
  const { day, name } = byId("result").dataset;
  keepResult(day, first);
  const { counts } = resultOf(day);
  const today = readersToday();
  const length = streakOn(counts && day > today ? day : today);
  const rule = "A streak counts puzzles solved on their own day, without the answer.";
  byId("streak").textContent = [length && `You have a ${streakWords(length)}.`, !counts && rule].filter(Boolean).join(" ");
  const parts = [name, `solved in ${clockText(first.seconds)} ${HOW_SOLVED[first.help]}`];
  if (counts && streakOn(day) > 1) parts.push(streakWords(streakOn(day)));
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

document.addEventListener("loopdeck:solved", (event) => showResult(event.detail));
byId("copy").addEventListener("click", copyResult);
