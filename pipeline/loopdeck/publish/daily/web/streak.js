// A player's results, a key for each day. They go by the folder's address, as one site may have several dailies.
import { readStored, writeStored } from "../../atlas/web/store.js";

const resultKey = (day) => `daily${location.pathname.replace(/[^/]*$/, "")}${day}`;
const dayBefore = (day) => new Date(Date.parse(day) - 86400000).toISOString().slice(0, 10);

export const resultOf = (day) => readStored(resultKey(day));

/** Only the first win is kept. `counts` is whether it adds to a streak, and `after` the last day with a puzzle before it. */
export function keepResult(day, counts, after) {
  if (!resultOf(day).solved) writeStored(resultKey(day), { solved: true, counts, after });
}

/** The answer has been seen, so the day can no longer count. */
export function forfeit(day) {
  if (!resultOf(day).solved) writeStored(resultKey(day), { counts: false });
}

/** A streak is alive while a day can still count. Days without a puzzle do not break it. */
export function streakOn(day, previous = dayBefore(day)) {
  let length = 0;
  let each = "counts" in resultOf(day) ? day : previous;
  for (; resultOf(each).counts; each = resultOf(each).after || dayBefore(each)) length += 1;
  return length;
}

export const streakWords = (length) => `${length}-day streak`;
