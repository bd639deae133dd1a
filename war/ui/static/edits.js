// What an edit does to an address. An address is { page, query }, and nothing here touches the browser.
// `schema` comes from `links.py`: each page's settings in order, their defaults, and the presets.

const values = (query) => Object.fromEntries(new URLSearchParams(query));
const picked = (from, names) => Object.fromEntries(names.filter((name) => from[name] != null).map((name) => [name, from[name]]));
const blank = (names) => Object.fromEntries(names.map((name) => [name, null]));

// The settings that a query gives, with any preset spelt out. A bare word names a preset.
export function settingsIn(query, schema) {
  const { preset, ...given } = query.includes("=") ? values(query) : { preset: query };
  return { ...values(schema.presets[preset] ?? ""), ...given };
}

function written(settings, names, defaults) {
  const kept = names.filter((name) => settings[name] !== defaults[name]);
  return new URLSearchParams(picked(settings, kept)).toString();
}

// `changes` maps names to text, or to null for the default. Whatever depended on a changed setting goes.
export function edited({ page, query }, changes, schema) {
  const { names, defaults, resets } = schema.pages[page];
  const before = settingsIn(query, schema);
  const differs = (name) => name in changes && (changes[name] ?? defaults[name]) !== (before[name] ?? defaults[name]);
  const outdated = Object.keys(resets).filter((name) => resets[name].some(differs));
  return { page, query: written({ ...before, ...blank(outdated), ...changes }, names, defaults) };
}

export function presetChanges(preset, schema) {
  return { ...blank(schema.rules), ...settingsIn(preset, schema) };
}

export function variantEdited(variant, changes, schema) {
  return written({ ...settingsIn(variant, schema), ...changes }, schema.rules, schema.ruleDefaults) || "default";
}

export function presetOf(settings, schema) {
  const rules = written(settings, schema.rules, schema.ruleDefaults);
  return Object.keys(schema.presets).find((name) => schema.presets[name] === rules) ?? "";
}

// A mode is one way of using a page. It shows in the address only by the settings that belong to it.
export function modeOf({ page, query }, schema) {
  const { modes, owners } = schema.pages[page];
  const used = Object.keys(values(query)).map((name) => owners[name]);
  return Object.keys(modes).findLast((mode) => used.includes(mode)) ?? Object.keys(modes)[0];
}

// `earlier` is the query that the mode was last left with.
export function modeChanges(page, mode, earlier, start, schema) {
  const { modes, markers } = schema.pages[page];
  const marker = Object.fromEntries(modes[mode].slice(0, 1).map((name) => [name, start ?? markers[name]]));
  return { ...blank(Object.values(modes).flat()), ...marker, ...picked(values(earlier), modes[mode]) };
}

// Another page as it was `left`, under the rules, games, seed and pace of the page that the visitor is on.
export function carried(from, left, schema) {
  const shared = { ...blank(schema.shared), ...picked(settingsIn(from.query, schema), schema.shared) };
  if (shared.games === "all" && left.page !== from.page) shared.games = null; // Only Explore plays every deal.
  return edited(left, shared, schema);
}

// Whether two addresses ask for the same figures. Where the replay stands, or what is unfolded, is no part of that.
export function sameFigures(one, other, schema) {
  const bare = ({ query }) => JSON.stringify([...new URLSearchParams(query)].filter(([name]) => !schema.quiet.includes(name)));
  return one.page === other.page && bare(one) === bare(other);
}

// A list of plain card names after a tap: `add` a card, `undo` the last, or hold `count` of `card`.
export function tapped(cards, { add, undo, card, count, most = Infinity, copies = Infinity }) {
  const held = (name) => cards.filter((other) => other === name).length;
  if (undo) return cards.slice(0, -1);
  if (add) return cards.length < most && held(add) < copies ? [...cards, add] : cards;
  let seen = 0;
  const kept = cards.filter((other) => other !== card || ++seen <= count);
  return [...kept, ...Array(Math.max(0, count - held(card))).fill(card)];
}
