// What an edit does to an address. An address is { page, query }, and nothing here touches the browser.

/** @import { Address, Edit, Schema, Tap } from "./protocol.js" */

/** @type {(query: string) => Record<string, string>} */
const values = (query) => Object.fromEntries(new URLSearchParams(query));
/** @type {(from: Edit, names: string[]) => Record<string, string>} */
const picked = (from, names) =>
  Object.fromEntries(names.flatMap((name) => (from[name] == null ? [] : [[name, from[name]]])));
/** @type {(names: string[]) => Edit} */
const blank = (names) => Object.fromEntries(names.map((name) => [name, null]));

// The settings that a query gives, with any preset spelt out. A bare word names a preset.
/** @type {(query: string, schema: Schema) => Record<string, string>} */
export function settingsIn(query, schema) {
  const { preset = "", ...given } = query.includes("=") ? values(query) : { preset: query };
  return { ...values(schema.presets[preset] ?? ""), ...given };
}

/** @type {(settings: Edit, names: string[], defaults: Record<string, string>) => string} */
function written(settings, names, defaults) {
  const kept = names.filter((name) => settings[name] !== defaults[name]);
  return new URLSearchParams(picked(settings, kept)).toString();
}

// `changes` maps names to text, or to null for the default. Whatever depended on a changed setting goes.
/** @type {(address: Address, changes: Edit, schema: Schema) => Address} */
export function edited({ page, query }, changes, schema) {
  const { names, defaults, resets } = schema.pages[page];
  const before = settingsIn(query, schema);
  /** @param {string} name */
  const differs = (name) => name in changes && (changes[name] ?? defaults[name]) !== (before[name] ?? defaults[name]);
  const outdated = Object.keys(resets).filter((name) => resets[name].some(differs));
  const after = { ...before, ...blank(outdated), ...changes };
  // A run that was stopped has lowered `games`. That lasts as long as `asked`, which keeps the visitor's own number.
  if (before.asked && !after.asked && !("games" in changes)) after.games = before.asked;
  return { page, query: written(after, names, defaults) };
}

// A preset is a way of playing, and leaves the players at the table.
/** @type {(preset: string, schema: Schema) => Edit} */
export function presetChanges(preset, schema) {
  return { ...blank(schema.rules.filter((name) => name !== "players")), ...settingsIn(preset, schema) };
}

/** @type {(variant: string, changes: Edit, schema: Schema) => string} */
export function variantEdited(variant, changes, schema) {
  return written({ ...settingsIn(variant, schema), ...changes }, schema.rules, schema.ruleDefaults) || "default";
}

/** @type {(settings: Edit, schema: Schema) => string} */
export function presetOf(settings, schema) {
  const rules = written({ ...settings, players: null }, schema.rules, schema.ruleDefaults);
  return Object.keys(schema.presets).find((name) => schema.presets[name] === rules) ?? "";
}

// A mode is one way of using a page. It shows in the address only by the settings that belong to it.
/** @type {(address: Address, schema: Schema) => string} */
export function modeOf({ page, query }, schema) {
  const { modes, owners } = schema.pages[page];
  const used = Object.keys(values(query)).map((name) => owners[name]);
  return Object.keys(modes).findLast((mode) => used.includes(mode)) ?? Object.keys(modes)[0];
}

// `earlier` is the query that the mode was last left with.
/** @type {(page: string, mode: string, earlier: string, start: string | undefined, schema: Schema) => Edit} */
export function modeChanges(page, mode, earlier, start, schema) {
  const { modes, markers } = schema.pages[page];
  const marker = Object.fromEntries(modes[mode].slice(0, 1).map((name) => [name, start ?? markers[name]]));
  return { ...blank(Object.values(modes).flat()), ...marker, ...picked(values(earlier), modes[mode]) };
}

// The settings as the visitor chose them, whatever has become of the run.
/** @type {(address: Address, schema: Schema) => Record<string, string | undefined>} */
function chosen({ query }, schema) {
  const settings = settingsIn(query, schema);
  // Only Explore plays every deal. Elsewhere that stands for the usual number, and it is kept for the way back.
  return { ...settings, games: settings.asked ?? (settings.games === "all" ? undefined : settings.games) };
}

// The edit that brings back the values that these settings had `before`, where they differ `after`.
/** @type {(before: Address, after: Address, names: string[], schema: Schema) => Edit} */
export function undoing(before, after, names, schema) {
  const [then, now] = [chosen(before, schema), chosen(after, schema)];
  return Object.fromEntries(names.filter((name) => then[name] !== now[name]).map((name) => [name, then[name] ?? null]));
}

// What is left to bring back after `changes`. To edit one rule is to adopt them all, and so with the variants.
/** @type {(own: Edit, changes: Edit, schema: Schema) => Edit} */
export function stillOwed(own, changes, schema) {
  const sets = [schema.rules, schema.variants].filter((names) => names.some((name) => name in changes));
  const adopted = [...Object.keys(changes), ...sets.flat()];
  return Object.fromEntries(Object.entries(own).filter(([name]) => !adopted.includes(name)));
}

// Another page as it was `left`, under the rules, games, seed and pace of the page that the visitor is on.
/** @type {(from: Address, left: Address, schema: Schema) => Address} */
export function carried(from, left, schema) {
  const changes = undoing(from, left, [...schema.shared, "embed"], schema);
  return edited(left, "games" in changes ? { ...changes, asked: null } : changes, schema);
}

// Where a link leads. It gives the rules, the games and its section's question. All else stays as it was `left`.
/** @type {(link: Address, left: Address, schema: Schema) => Address} */
export function linked({ page, query }, left, schema) {
  const { names, defaults, questions } = schema.pages[page];
  const given = settingsIn(query, schema);
  const replaced = [
    ...schema.shared,
    "asked",
    "section",
    ...(questions[given.section ?? defaults.section ?? ""] ?? []),
  ];
  return { page, query: written({ ...settingsIn(left.query, schema), ...blank(replaced), ...given }, names, defaults) };
}

// Whether two addresses ask for the same figures. Where the replay stands, or what is unfolded, is no part of that.
/** @type {(one: Address, other: Address, schema: Schema) => boolean} */
export function sameFigures(one, other, schema) {
  const { quiet } = schema.pages[one.page];
  /** @param {Address} address */
  const bare = ({ query }) => JSON.stringify([...new URLSearchParams(query)].filter(([name]) => !quiet.includes(name)));
  return one.page === other.page && bare(one) === bare(other);
}

// A list of plain card names after a tap: `add` a card if there is room for it, or else undo the last.
/** @type {(cards: string[], tap: Tap) => string[]} */
export function tapped(cards, { add, most = Infinity, copies = Infinity }) {
  if (!add) return cards.slice(0, -1);
  return cards.length < most && cards.filter((card) => card === add).length < copies ? [...cards, add] : cards;
}
