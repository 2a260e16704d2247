// Goes to the reader's today. With #days in the address, or with no puzzle today, it lists the days so far.
import { byId } from "../../webpage/dom.js";
import { followStorage, loadSettings } from "../../atlas/web/store.js";
import { applyTheme } from "../../atlas/web/theme.js";
import { resultOf, streakOn, streakWords } from "./streak.js";
import { onNewDay, readersToday } from "./today.js";

const dayLinks = [...document.querySelectorAll("[data-day]")].sort((a, b) => a.dataset.day.localeCompare(b.dataset.day));
const loadedOn = readersToday();

function showDays() {
  const today = readersToday();
  for (const link of dayLinks) {
    const { day } = link.dataset;
    const { solved } = resultOf(day);
    link.hidden = day > today;
    link.classList.toggle("solved", Boolean(solved));
    link.ariaLabel = link.title + (solved ? ", solved" : "");
    link.ariaCurrent = day === today ? "date" : null;
  }
  for (const month of document.querySelectorAll(".month")) month.hidden = !month.querySelector("[data-day]:not([hidden])");
  const past = dayLinks.filter((link) => !link.hidden);
  const solved = past.filter((link) => link.classList.contains("solved")).length;
  const streak = streakOn(today, past.findLast((link) => link.dataset.day < today)?.dataset.day);
  byId("tally").textContent = [solved && `${solved} of ${past.length} solved`, streak && streakWords(streak)].filter(Boolean).join(" · ");
  offerLatest(past.at(-1), today);
}

function offerLatest(latest, today) {
  const offer = (href, textContent) => Object.assign(byId("latest"), { href, textContent });
  byId("soon").hidden = Boolean(latest);
  byId("latest").hidden = !latest;
  byId("none-today").hidden = true;
  if (!latest) return;
  if (latest.dataset.day === today) {
    offer(latest.href, "Play today’s puzzle");
  } else if (today !== loadedOn) {
    // Today's may have been published since this page was loaded, and a fresh copy will know.
    offer("index.html", "Look for today’s puzzle");
  } else {
    offer(latest.href, "Play the latest puzzle");
    byId("none-today").hidden = false;
  }
}

function showIndex() {
  loadSettings();
  applyTheme();
  showDays();
}

showIndex();
const todaysLink = dayLinks.find((link) => link.dataset.day === loadedOn);
if (todaysLink && location.hash !== "#days") location.replace(todaysLink.href);
else document.body.classList.add("ready");
onNewDay(showIndex);
followStorage(showIndex);
