// Makes a part of the page match new HTML while keeping the nodes that stay, with their focus and their charts.

// These belong to the browser: the visitor or the address sets them.
const OURS = ["open", "hidden", "aria-pressed", "aria-expanded", "aria-valuetext"];
const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

export function patch(part, html) {
  if (part.html === html) return;
  part.html = html;
  patchChildren(part, Object.assign(document.createElement("template"), { innerHTML: html }).content);
}

function patchChildren(parent, model) {
  const spare = [...parent.childNodes];
  const pairs = [...model.childNodes].map((wanted) => {
    const place = spare.findIndex((node) => identity(node) === identity(wanted));
    return [place < 0 ? null : spare.splice(place, 1)[0], wanted];
  });
  for (const node of spare) node.remove();
  pairs.forEach(([node, wanted], place) => {
    if (node) patchNode(node, wanted);
    if (parent.childNodes[place] !== (node ?? wanted)) parent.insertBefore(node ?? wanted, parent.childNodes[place] ?? null);
  });
}

function patchNode(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== model.data) node.data = model.data;
  } else if (model.dataset.element) {
    node.firstChild.textContent = model.firstChild.textContent; // Its script draws the rest from this data.
    for (const { name, value } of model.attributes) node.setAttribute(name, value);
  } else {
    for (const { name } of [...node.attributes]) if (!model.hasAttribute(name) && !OURS.includes(name)) node.removeAttribute(name);
    for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    if (!node.matches(".war-range, textarea")) patchChildren(node, model);
  }
}
