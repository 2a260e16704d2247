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
      line.split(/(\b[A-Z]+\d+-[A-Z]+\d+\b)/).map((part, n) => (n % 2 ? element("span", { style: "white-space:nowrap" }, part) : part)),
    ),
  );
