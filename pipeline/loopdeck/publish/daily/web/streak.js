// A player's results, a key for each day. They go by the folder's address, as one site may have several dailies.
import { readStored, writeStored } from "../../atlas/web/store.js";

const resultKey = (day) => `daily${location.pathname.replace(/[^/]*$/, "")}${day}`;
const dayBefore = (day) => new Date(Date.parse(day) - 86400000).toISOString().slice(0, 10);

export const resultOf = (day) => readStored(resultKey(day));

/** Only the first win is kept. `counts` is whether it adds to a streak. */
export function keepResult(day, counts) {
  if (!resultOf(day).solved) writeStored(resultKey(day), { solved: true, counts });
}

/** A streak is alive until a whole day has gone by without a win. */
export function streakOn(day) {
  let length = 0;
  for (let each = resultOf(day).counts ? day : dayBefore(day); resultOf(each).counts; each = dayBefore(each)) length += 1;
  return length;
}

export const streakWords = (length) => `${length}-day streak`;
