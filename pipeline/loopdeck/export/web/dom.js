// Elements are built, never parsed from strings, so a title or hint is always just text.

export const byId = (id) => document.getElementById(id);

function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) node.append(child);
  return node;
}

export const element = (name, attributes = {}, ...children) =>
  dress(document.createElement(name), attributes, children);

export const svgElement = (name, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

/** An explanation's lines, indented as in the text, with no link's name broken at its dash. */
export const reasoning = (text) =>
  text.split("\n").map((line) =>
    element(
      "p",
      { style: `padding-left:${line.search(/\S/) / 2}em` },
      line.split(/(\b[A-Z]\d+-[A-Z]\d+\b)/).map((part, n) => (n % 2 ? element("span", { class: "whole" }, part) : part)),
    ),
  );

export function announce(text) {
  // A new node each time, so that the same words are spoken again.
  byId("announcer").replaceChildren(element("span", {}, text));
}

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function clockText(seconds) {
  const whole = Math.floor(seconds);
  const two = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${start}:${two(whole % 60)}`;
}
