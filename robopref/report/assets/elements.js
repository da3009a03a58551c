// The page's scripts are joined into one module, this file first.

/** The only way that data enters the page: a string among the children becomes a text node. */
function filled(made, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child) => child !== null && child !== false));
  return made;
}

const element = (tag, ...parts) => filled(document.createElement(tag), ...parts);
const shape = (tag, ...parts) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), ...parts);
const byId = (id) => document.getElementById(id);
const embedded = (id) => JSON.parse(byId(id).textContent);
const thousands = (n) => (Math.abs(n) < 0.01 ? String(n) : n.toLocaleString("en", { maximumFractionDigits: 4 }));
const signed = (value, digits) =>
  value.toLocaleString("en", { signDisplay: "exceptZero", minimumFractionDigits: digits, maximumFractionDigits: digits }).replace("-", "−");
const counted = (n, noun) => `${thousands(n)} ${noun}${n === 1 ? "" : "s"}`;
const inLots = (list, size) => Array.from({ length: list.length / size }, (_, at) => list.slice(at * size, (at + 1) * size));

/** Options are valued by their place, since a name may be any text. */
function fillMenu(select, names, chosen = 0) {
  select.replaceChildren(...names.map((name, at) => element("option", { value: at }, name)));
  select.selectedIndex = chosen;
}
