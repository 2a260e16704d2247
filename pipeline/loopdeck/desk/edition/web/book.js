// The book's form, beside its real pages.
import { capital } from "../../../publish/atlas/web/words.js";
import { element } from "../../../publish/webpage/dom.js";
import { ask, pause, sentence } from "../../web/ask.js";
import { change, edition, removeIfSure } from "./edition.js";
import { fieldNodes, shapeOf, showValues } from "./fields.js";
import { make, whenMade } from "./making.js";
import { button, download, idOf, quiet, refill } from "./parts.js";

const POINTS = { in: 72, mm: 72 / 25.4 };

/** `news` is the server's last word on what the preview is `of`. The `pages` stay on show until there are others. */
export const preview = { of: null, news: {}, pages: null };

async function followPreview(of) {
  Object.assign(preview, { of, news: { waiting: "Setting the pages…" } });
  while (preview.of === of && preview.news.waiting) {
    const news = await ask("/api/edition/preview", { query: { seen: preview.news.seen ?? 0 } }).catch((error) => ({ refusal: { path: [], words: error.message } }));
    if (preview.of !== of) return;
    Object.assign(preview, { news }, news.files && { pages: news }, news.lacksDecks && { pages: null });
    edition.onChange();
  }
}

function sectionNodes(book, heading, title, addWords, help) {
  const card = ({ path, fields }) =>
    element("div", { id: idOf(path), class: "card" }, fieldNodes(fields, path, "More", true), button(`${idOf(path)}-remove`, "Remove", () => removeIfSure(path, "this part of the book"), "plain corner"));
  const add = button(`add-${heading}`, addWords, () => change("add", { path: [...book.path, heading] }));
  return [element("h2", {}, title), quiet(help), ...book[heading].map(card), element("p", {}, add)];
}

function bookForm(book) {
  const { path, fields, cover } = book;
  const coverPath = [...path, "cover"];
  return [
    element("h2", {}, "The book"),
    element("div", { id: idOf(path), class: "card" }, fieldNodes(fields, path, "Foreword, ISBN and more")),
    element("h2", {}, "Its cover"),
    cover ? element("div", { id: idOf(coverPath), class: "card" }, fieldNodes(cover, coverPath, "More")) : element("p", {}, button("add-cover", "+ A cover", () => change("add", { path: coverPath }))),
    sectionNodes(book, "chapter", "Chapters of your own", "+ A chapter", "Each takes the puzzles of its game, level and size."),
    sectionNodes(book, "back", "At the back", "+ A section", "Such as a page about you, or your other books."),
    element("p", {}, button("remove-book", "Remove the book", () => removeIfSure(path, "the book"), "plain")),
  ];
}

const isCover = (file) => file.name.startsWith("cover");

/** What is downloaded is the build's own file, which has been through the verifier. */
async function downloadPdfs(wantsCover) {
  await whenMade(async () => {
    while (preview.news.waiting) await pause(0.1);
    const { isJoint, decks } = edition.state.book;
    const files = preview.news.files?.filter((file) => isCover(file) === wantsCover) ?? [];
    for (const { name } of files) download(`/generated/${isJoint ? "" : `${decks[0]}/`}${name}`);
  });
}

function sizeWords([width, height]) {
  const sides = (unit, digits) => [width, height].map((side) => +(side / POINTS[unit]).toFixed(digits)).join(" × ");
  return `${sides("in", 2)} in (${sides("mm", 0)} mm)`;
}

function headNodes() {
  const { pages, news } = preview;
  const volumes = pages?.files.filter((file) => !isCover(file)) ?? [];
  const heading = pages ? `${volumes.map((file) => file.pages).join(" + ")} pages` : "Preview";
  const words = news.waiting ?? (news.files ? sizeWords(volumes[0].size) : pages ? "As it was before the change that is marked." : "");
  return [
    element("div", {}, element("h2", { id: "page-count" }, heading), element("p", { class: "quiet", role: "status" }, words)),
    pages && button("download-book", "Download the pages", () => downloadPdfs(false)),
    pages?.files.some(isCover) && button("download-cover", "Download the cover", () => downloadPdfs(true)),
  ];
}

/** A page that is there already keeps its picture until the new one has come. */
function pageNodes({ key, files, notes }) {
  const sheet = (file, number) => {
    const id = `${file.name}-${number}`;
    const node = document.getElementById(id) ?? element("img", { id, loading: number > 3 ? "lazy" : "eager", alt: isCover(file) ? "The cover" : `Page ${number}` });
    if (file.name === "book.pdf") node.dataset.page = number;
    node.style.aspectRatio = file.size.join("/");
    return Object.assign(node, { src: `/preview/${key}/${file.name}/${number}.png` });
  };
  const block = (file) => element("div", { class: isCover(file) ? "cover" : "pages" }, Array.from({ length: file.pages }, (_, n) => sheet(file, n + 1)));
  const noteNodes = notes.map((note) => element("p", { class: "note" }, sentence(capital(note))));
  return [noteNodes, files.filter(isCover).map(block), files.filter((file) => !isCover(file)).map(block)];
}

function emptyNodes() {
  const { lacksDecks, waiting } = preview.news;
  const words = waiting ? "The pages will appear here." : `The real pages appear here once ${lacksDecks ? "the puzzles are made" : "what is marked in red is mended"}.`;
  const canMake = lacksDecks && !edition.state.making.isBusy;
  return [element("div", { class: "empty" }, words, canMake ? button("make-first", "Make the puzzles", make, "primary") : [])];
}

export function showBook(book) {
  const { version, decks, making } = edition.state;
  refill("form", shapeOf(book), () => bookForm(book));
  showValues([...[book, ...book.chapter, ...book.back].flatMap((form) => form.fields), ...(book.cover || [])]);
  const of = JSON.stringify([version, decks.map((deck) => deck.made?.version)]);
  if (of !== preview.of) followPreview(of);
  const { pages, news } = preview;
  const isOld = decks.some((deck) => book.decks.includes(deck.name) && deck.made && !deck.made.hasPuzzles);
  refill("beside-head", ["book", pages?.key, news.waiting, Boolean(news.files)], headNodes);
  refill("beside-body", ["book", pages?.key ?? [news.lacksDecks, !news.waiting, making.isBusy], isOld], () => [
    pages && isOld && element("p", { class: "note" }, "These pages have the puzzles that were made before. Make brings in the new ones."),
    ...(pages ? pageNodes(pages) : emptyNodes()),
  ]);
}
