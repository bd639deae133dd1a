// The elements that a script draws, from the data that `parts.element` sends: the charts and the card table.
// The script `NAME.js` exports a class with `constructor(node)`, `update(data)` and `remove()`.

/** @typedef {{ update(data: any): unknown, remove(): void, data?: any }} Drawer */

/** @type {Map<Element, { drawer: Promise<Drawer | null>, data?: string | null }>} */
const drawn = new Map();

/** @type {(root: Element) => Promise<unknown>} */
export function updateElements(root) {
  for (const [node, { drawer }] of drawn) {
    if (root.contains(node)) continue;
    drawn.delete(node);
    drawer.then((element) => element?.remove());
  }
  return Promise.all([...root.querySelectorAll("[data-element]")].map(update));
}

/** @type {(parent: Element | null) => Promise<Drawer | null> | undefined} */
export const drawerIn = (parent) => drawn.get(/** @type {Element} */ (parent?.querySelector("[data-element]")))?.drawer;

// Gives null if the node left the page while its script was on the way.
/** @type {(node: Element) => Promise<Drawer | null>} */
async function build(node) {
  const module = await import(`./${node.getAttribute("data-element")}.js`);
  return drawn.has(node) ? new module.default(node) : null;
}

/** @param {Element} node */
async function update(node) {
  const [entry, data] = [drawn.get(node) ?? { drawer: build(node) }, node.children[0].textContent];
  if (entry.data === data) return;
  drawn.set(node, Object.assign(entry, { data }));
  await (await entry.drawer)?.update(JSON.parse(data ?? "null"));
}
