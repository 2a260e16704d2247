// The boards: the facts that came with the page, and the drawings and replays, unpacked when needed.
import { byId, element } from "../../webpage/dom.js";

export const { boards, colours, decks, perPack } = JSON.parse(byId("data").textContent);
const unpacked = new Map();

async function unpack(name) {
  const holder = byId(name);
  if (!holder.textContent) {
    // A page that is opened as a file may run a script beside it, though it may not fetch one.
    await new Promise((resolve, reject) => {
      const onerror = () => reject(new Error(`This needs ${holder.dataset.file}, which should be beside this page.`));
      document.head.append(Object.assign(element("script", { src: holder.dataset.file }), { onload: resolve, onerror }));
    });
  }
  const bytes = Uint8Array.from(atob(holder.textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** A board's "pictures", which are its puzzle and its answer, or its "replays". */
export async function partOf(kind, index) {
  const { deck } = boards[index];
  const place = index - decks[deck].first;
  const name = `${kind}-${deck}-${Math.floor(place / perPack)}`;
  if (!unpacked.has(name)) unpacked.set(name, unpack(name));
  return (await unpacked.get(name))[place % perPack];
}

export const gradeText = (board) => (board.score === null ? "ungraded" : `${board.level} ${board.score.toFixed(2)}`);

/** Filters, ticks and their action are kept with the visit, so Back and a reload find them as they were. */
export const recalled = history.state ?? {};
export const remember = (changes) => history.replaceState(Object.assign(recalled, changes), "");
