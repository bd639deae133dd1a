// Makes a part of the page match new HTML while keeping the nodes that stay, with their focus and their charts.

// These belong to the browser: the visitor or the address sets them.
const OURS = ["open", "hidden", "aria-pressed", "aria-expanded", "aria-valuetext", "data-marked"];
const FILLED_BY_US = ".war-range, .war-echo, [data-cites], output, textarea";
/** @type {WeakMap<Element, string>} */
const latest = new WeakMap();
/** @type {(node: Node) => string} */
const identity = (node) => `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;

/** @type {(part: Element, html: string) => void} */
export function patch(part, html) {
  if (latest.get(part) === html) return;
  latest.set(part, html);
  patchChildren(part, Object.assign(document.createElement("template"), { innerHTML: html }).content);
}

/** @type {(parent: Element, model: ParentNode) => void} */
function patchChildren(parent, model) {
  const spare = [...parent.childNodes];
  const pairs = [...model.childNodes].map((wanted) => {
    const place = spare.findIndex((node) => identity(node) === identity(wanted));
    return { node: place < 0 ? null : spare.splice(place, 1)[0], wanted };
  });
  for (const node of spare) node.remove();
  pairs.forEach(({ node, wanted }, place) => {
    if (node) patchNode(node, wanted);
    if (parent.childNodes[place] !== (node ?? wanted))
      parent.insertBefore(node ?? wanted, parent.childNodes[place] ?? null);
  });
}

/** @type {(node: Node, model: Node) => void} */
function patchNode(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
  } else if (model.hasAttribute("data-element")) {
    node.children[0].textContent = model.children[0].textContent; // Its script draws the rest from this data.
    for (const { name, value } of model.attributes) node.setAttribute(name, value);
  } else {
    for (const { name } of [...node.attributes])
      if (!model.hasAttribute(name) && !OURS.includes(name)) node.removeAttribute(name);
    for (const { name, value } of model.attributes)
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    if (!node.matches(FILLED_BY_US)) patchChildren(node, model);
  }
}
