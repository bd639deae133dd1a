// The elements that a script draws, from the data that `parts.element` sends: the charts and the card table.
// The script `NAME.js` exports a class with `constructor(node)`, `update(data)` and `remove()`.

const drawn = new Map();

export function updateElements(root) {
  for (const [node, { instance }] of drawn) {
    if (root.contains(node)) continue;
    drawn.delete(node);
    instance.then((element) => element?.remove());
  }
  return Promise.all([...root.querySelectorAll("[data-element]")].map(update));
}

// Gives null if the node left the page while its script was on the way.
async function build(node) {
  const module = await import(`./${node.dataset.element}.js`);
  return drawn.has(node) ? new module.default(node) : null;
}

async function update(node) {
  if (!drawn.has(node)) drawn.set(node, { instance: build(node) });
  const [entry, data] = [drawn.get(node), node.firstChild.textContent];
  if (entry.data === data) return;
  entry.data = data;
  await (await entry.instance)?.update(JSON.parse(data));
}

export const elementIn = (parent) => drawn.get(parent.querySelector("[data-element]")).instance;
