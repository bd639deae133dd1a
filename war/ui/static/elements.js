// The elements that a script draws, from the data that `parts.element` sends: the charts and the card table.
// The script `NAME.js` exports a class with `constructor(node)`, `update(data)` and `remove()`.

const drawn = new Map();

export function updateElements(root) {
  for (const [node, { instance }] of drawn) {
    if (root.contains(node)) continue;
    drawn.delete(node);
    instance.then((element) => element.remove());
  }
  return Promise.all([...root.querySelectorAll("[data-element]")].map(update));
}

async function update(node) {
  if (!drawn.has(node)) {
    drawn.set(node, { instance: import(`./${node.dataset.element}.js`).then((module) => new module.default(node)) });
  }
  const [entry, data] = [drawn.get(node), node.firstChild.textContent];
  if (entry.data === data) return;
  entry.data = data;
  await (await entry.instance).update(JSON.parse(data));
}

export const elementIn = (parent) => drawn.get(parent.querySelector("[data-element]")).instance;
