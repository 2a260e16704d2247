// The rest: each deck's atlas and kit, a daily site, and panels for a newspaper.
import { byId, element } from "../../../publish/webpage/dom.js";
import { sentence } from "../../web/ask.js";
import { edition, jobEnds, send } from "./edition.js";
import { whenMade } from "./making.js";
import { button, download, quiet, refill } from "./parts.js";

const dayFromNow = (days) => new Date(Date.now() + 60_000 * (1440 * days - new Date().getTimezoneOffset())).toISOString().slice(0, 10);

const DATED = {
  daily: {
    title: "A daily site",
    words: "A page for each day, with a calendar and streaks. Upload its files to any web host, and make it again as the days go by.",
    fields: {
      start: { label: "First day", type: "date", usual: dayFromNow(0) },
      until: { label: "Last day", type: "date", usual: dayFromNow(0), help: "Anyone can read the answers up to this day." },
      url: { label: "Its web address", type: "text", usual: "", help: "If you know it, for its feed." },
    },
  },
  panels: {
    title: "Newspaper panels",
    words: "A PDF, an SVG and a PNG for each day, with the day before's answer. They agree with the daily site.",
    fields: {
      start: { label: "First day", type: "date", usual: dayFromNow(0) },
      until: { label: "Last day", type: "date", usual: dayFromNow(6) },
      width: { label: "Column width", type: "text", usual: "84mm", help: "Such as 84mm or 3.3in." },
    },
  },
};

function builtCard(title, words, actions) {
  const row = ({ name, title: deck }) => {
    const files = (pattern) => edition.state.decks.find((each) => each.name === name).made.files.filter((file) => pattern.test(file));
    const action = ([label, pattern, use]) => {
      const node = button(`${label}-${name}`.replaceAll(" ", "-"), label, () => whenMade(() => files(pattern).forEach((file) => use(`/generated/${name}/${file}`, `${name}-${file}`))));
      node.setAttribute("aria-label", `${label}: ${deck}`);
      return node;
    };
    return element("div", { class: "row" }, element("b", {}, deck), actions.map(action));
  };
  return element("section", { class: "card" }, element("h2", {}, title), quiet(words), edition.state.decks.map(row));
}

function datedCard(form) {
  const { title, words, fields } = DATED[form];
  const { dated, decks } = edition.state;
  const last = { start: dated.daily.start ?? dated.panels.start, ...dated[form] };
  if (form === "daily" && last.until < dayFromNow(0)) last.until = dayFromNow(0);
  const field = ([name, { label, type, usual, help = "" }]) => {
    const input = element("input", { id: `${form}-${name}`, name, type, value: last[name] ?? usual });
    input.required = Boolean(usual);
    return element("div", { class: "field" }, element("label", { for: input.id, class: "label" }, label), input, element("small", {}, help));
  };
  const tick = ({ name, title: deck }) =>
    element("label", {}, Object.assign(element("input", { type: "checkbox", name: "decks", value: name }), { checked: last.decks?.includes(name) ?? true }), deck);
  const node = element(
    "form",
    { class: "card" },
    element("h2", {}, title),
    quiet(words),
    element("div", { class: "fields" }, Object.entries(fields).map(field)),
    element("div", { class: "ticks", role: "group", "aria-label": "Decks" }, decks.map(tick)),
    element("p", { id: `${form}-refusal`, class: "bad", role: "alert" }),
    element("div", { class: "row" }, element("button", { id: `make-${form}` }, `Make and download the ${form === "daily" ? "site" : form}`)),
  );
  node.onsubmit = (event) => {
    event.preventDefault();
    const values = new FormData(node);
    whenMade(async () => {
      const asked = { ...Object.fromEntries(values), form, decks: values.getAll("decks") };
      if ((await send("export", asked)) && (await jobEnds())) download(`/${form}.zip`);
    });
  };
  return node;
}

/** An export's own names for its fields are the form's. */
function datedRefusal(form, { what, refusal }) {
  if (what !== form || !refusal) return "";
  const labelled = (name) => DATED[form].fields[name]?.label ?? name;
  return sentence(refusal.words.replace(/^(start|until|url|width)\b|(?<=before |earlier )(start|until)\b/g, labelled));
}

export function showRest() {
  const { decks, making } = edition.state;
  refill("form", ["rest", decks.map(({ name, title }) => [name, title])], () => [
    builtCard("Play in a browser", "The atlas is one file with every puzzle and its hints. It needs no network.", [
      ["Play", /^atlas/, (url) => open(url)],
      ["Download", /^atlas/, download],
    ]),
    builtCard("A kit to print at home", "Sheets for the players, and a guide with the hints and answers.", [
      ["Sheets", /^players/, download],
      ["Guide", /^guide/, download],
    ]),
    Object.keys(DATED).map(datedCard),
  ]);
  for (const form of Object.keys(DATED)) {
    const words = datedRefusal(form, making);
    if (byId(`${form}-refusal`).textContent !== words) byId(`${form}-refusal`).textContent = words;
  }
}
