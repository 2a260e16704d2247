// A control for each kind of field in forms.py, and a refusal shown at the field that caused it.
import { byId, element } from "../../../publish/webpage/dom.js";
import { ask, sentence } from "../../web/ask.js";
import { edition, isSettled, sendTyped, setValue } from "./edition.js";
import { GAMES, button, fold, idOf, isWithin } from "./parts.js";

const RANGE_HELP = "Such as 3, or 2 to 5, or at most 5.";
const GAME_NAMES = Object.fromEntries(GAMES.map(({ name, title }) => [name, title]));

const wordsFor = (field, choice) => field.names?.[choice] ?? GAME_NAMES[choice] ?? choice;

function textBox(field, tag, attributes, read = (text) => text) {
  const node = element(tag, { placeholder: field.default ?? "", autocomplete: "off", ...attributes });
  const isTyped = ["number", "range"].includes(field.kind);
  node.oninput = () => setValue(field.path, node.value.trim() ? read(node.value) : null, { isTyped, isTyping: true });
  node.onchange = sendTyped;
  return { node, show: (value) => node === document.activeElement || (node.value = value) };
}

function choice(field) {
  const usual = field.default ? [] : [element("option", { value: "" }, field.unset ?? "as usual")];
  const node = element("select", {}, usual, field.choices.map((value) => element("option", { value }, wordsFor(field, value))));
  node.onchange = () => setValue(field.path, node.value && field.isBoolean ? node.value === "yes" : node.value || null);
  return { node, show: (value) => (node.value = value || field.default) };
}

function toggle(field) {
  const node = element("input", { type: "checkbox" });
  node.onchange = () => setValue(field.path, node.checked === field.default ? null : node.checked);
  return { node, show: (value) => (node.checked = value) };
}

function several(field) {
  const boxes = field.choices.map((value) => element("input", { type: "checkbox", value, id: `${idOf(field.path)}-${value}` }));
  const node = element("div", { class: "ticks", role: "group", "aria-label": field.label }, boxes.map((box) => element("label", {}, box, wordsFor(field, box.value))));
  let ticked = []; // in the order that they had, or were ticked in
  node.onchange = ({ target }) => {
    ticked = [...ticked.filter((value) => value !== target.value), ...(target.checked ? [target.value] : [])];
    setValue(field.path, ticked.length || field.keepsEmpty ? ticked : null);
  };
  const show = (values) => {
    ticked = values.filter((value) => field.choices.includes(value));
    for (const box of boxes) box.checked = values.includes(box.value);
  };
  return { node, show };
}

function colour(field) {
  const node = element("input", { type: "color" });
  const reset = button(`${idOf(field.path)}-reset`, "Use the usual", () => setValue(field.path, null), "plain");
  node.oninput = () => setValue(field.path, node.value, { isTyping: true });
  const show = (value) => {
    const pen = element("canvas").getContext("2d"); // which knows the colours' names
    pen.fillStyle = value || field.default;
    [node.value, reset.hidden] = [pen.fillStyle, !value];
  };
  return { node, show, extras: [reset] };
}

function picture(field) {
  const node = element("input", { type: "file", accept: "image/png, image/jpeg, image/tiff" });
  const remove = button(`${idOf(field.path)}-remove`, "Take the picture away", () => setValue(field.path, null), "plain");
  node.onchange = () => {
    const [reader, { name }] = [new FileReader(), node.files[0]];
    reader.onload = () =>
      ask("/api/edition/picture", { body: { name, content: reader.result.split(",")[1] ?? "" } }).then(
        (kept) => setValue(field.path, kept.name),
        (error) => Object.assign(edition, { trouble: error.message }).onChange(),
      );
    reader.readAsDataURL(node.files[0]);
    node.value = "";
  };
  return { node, show: (value) => (remove.hidden = !value), extras: [remove] };
}

const CONTROLS = {
  text: (field) => textBox(field, "input", { type: "text" }),
  prose: (field) => textBox(field, "textarea", { rows: 4 }),
  number: (field) => textBox(field, "input", { type: "number", min: field.min, max: field.max, step: field.isWhole ? 1 : "any" }),
  range: (field) => textBox(field, "input", { type: "text", placeholder: "as usual" }),
  list: (field) => textBox(field, "input", { type: "text" }, (text) => text.split(",").map((word) => word.trim()).filter(Boolean)),
  switch: toggle,
  choice,
  several,
  colour,
  picture,
};

function fieldNode(field) {
  const id = idOf(field.path);
  const { node, show, extras = [] } = CONTROLS[field.kind](field);
  const help = field.help ?? (field.kind === "range" ? RANGE_HELP : "");
  const label = element(field.kind === "several" ? "span" : "label", { for: `${id}-value`, class: "label" }, field.label);
  node.id = `${id}-value`;
  node.setAttribute("aria-describedby", `refusal ${id}-help`);
  if (field.examples) {
    node.setAttribute("list", `${id}-examples`);
    extras.push(element("datalist", { id: `${id}-examples` }, field.examples.map((value) => element("option", { value }))));
  }
  show(field.value);
  const parts = [label, element("div", { class: "control" }, node, extras), element("small", { id: `${id}-help` }, help)];
  return Object.assign(element("div", { id, class: `field ${field.kind}` }, parts), { show, words: field.label });
}

/** The usual fields, and a fold with the others. That is open from the start if `isInUse`. */
export function fieldNodes(fields, path, moreWords, isInUse = false) {
  const more = fields.filter((field) => field.more);
  const hasValue = more.some((field) => field.kind !== "switch" && field.value.length);
  const usual = element("div", { class: "fields" }, fields.filter((field) => !field.more).map(fieldNode));
  return more.length ? [usual, fold(`${idOf(path)}-more`, moreWords, more.map(fieldNode), isInUse && hasValue)] : [usual];
}

/** A form without its values, which change without its being built again. */
export const shapeOf = (form) => JSON.stringify(form, (key, value) => (["value", "made", "count", "title"].includes(key) ? undefined : value));

/** Once the server has heard all that was typed, its values are the true ones. */
export function showValues(fields) {
  if (isSettled()) for (const field of fields) byId(idOf(field.path))?.show(field.value);
}

/** Gives whether its place is on screen. One that is about a whole table is blamed on the last change there. */
export function showRefusal(refusal) {
  const { lastPath } = edition;
  const isVague = refusal && !byId(idOf(refusal.path))?.show;
  const path = isVague && lastPath && refusal.path.length && isWithin(lastPath, refusal.path) ? lastPath : refusal?.path ?? [];
  const place = path.map((_, n) => byId(idOf(path.slice(0, n + 1)))).findLast(Boolean);
  const key = new RegExp(`^${path.at(-1)}\\b`);
  const words = place && sentence(place.words ? refusal.words.replace(key, place.words) : refusal.words);
  if (place && byId("refusal")?.parentNode === place && byId("refusal").textContent === words) return true;
  byId("refusal")?.remove();
  document.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  if (!place) return false;
  place.append(element("p", { id: "refusal", role: "alert" }, words));
  byId(`${place.id}-value`)?.setAttribute("aria-invalid", true);
  if (place.closest("details")) place.closest("details").open = true;
  byId("refusal").scrollIntoView({ block: "nearest" });
  return true;
}
