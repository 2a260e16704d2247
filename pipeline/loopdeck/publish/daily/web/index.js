// Goes to the reader's today. With #days in the address, or with no puzzle today, it lists the days so far.
import { byId } from "../../webpage/dom.js";
import { readersToday, resultOf, streakOn, streakWords } from "./streak.js";

const dayLinks = [...document.querySelectorAll("[data-day]")];

function showDays(today) {
  const past = dayLinks.filter((link) => link.dataset.day <= today);
  for (const link of dayLinks) {
    const { day } = link.dataset;
    const { solved } = resultOf(day);
    link.hidden = day > today;
    link.classList.toggle("solved", Boolean(solved));
    link.ariaLabel = link.title + (solved ? ", solved" : "");
    link.ariaCurrent = day === today ? "date" : null;
  }
  for (const month of document.querySelectorAll(".month")) month.hidden = !month.querySelector("[data-day]:not([hidden])");
  const latest = past.toSorted((a, b) => a.dataset.day.localeCompare(b.dataset.day)).at(-1);
  const isToday = latest?.dataset.day === today;
  byId("latest").hidden = !latest;
  byId("soon").hidden = Boolean(latest);
  byId("none-today").hidden = !latest || isToday;
  if (latest) Object.assign(byId("latest"), { href: latest.href, textContent: isToday ? "Play today’s puzzle" : "Play the latest puzzle" });
  const solved = past.filter((link) => link.classList.contains("solved")).length;
  byId("tally").textContent = [solved && `${solved} of ${past.length} solved`, streakOn(today) && streakWords(streakOn(today))].filter(Boolean).join(" · ");
}

function arrive() {
  const today = readersToday();
  const link = dayLinks.find((each) => each.dataset.day === today);
  if (link && location.hash !== "#days") return location.replace(link.href);
  showDays(today);
  document.body.classList.add("ready");
}

arrive();
addEventListener("pageshow", (event) => event.persisted && arrive());
