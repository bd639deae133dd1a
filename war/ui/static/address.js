// The one owner of the visitor's settings: the address. Every control edits it here, at once and in order.
// The server only ever reads it.

/** @import { Address, Edit, Schema } from "./protocol.js" */
/** @typedef {import("./state.js").How & { replaced?: string, own?: Edit, byTable?: boolean }} How */
/**
 * What an entry of the history knows. `replaced` is how its page had been left before a link led here.
 * A link only lends its rules, games, seed, pace and variants: `own` is the edit that brings back the visitor's.
 * @typedef {{ place: number, scroll?: number, replaced?: string, own?: Edit }} Entry
 */
import { joinFrame, outerPath, showAddressOutside } from "./cloud.js";
import { carried, edited, linked, modeChanges, modeOf, sameFigures, stillOwed, undoing } from "./edits.js";

const LONGEST_QUERY = 1500; // Servers limit an address's length, so longer typing goes after the #.
const BURST = { writes: 60, within: 10_000, then: 300 }; // Safari refuses more than 100 writes in ten seconds.

/** @type {Set<(before: Address, how: How) => void>} */
const listeners = new Set();
/** @type {Map<string, string>} For an address as given, the query that the server understood by it. */
const readings = new Map();
const site = { base: "", origin: "", isPrivate: false };
/** @type {{ entry: Entry, held: { address: Address, push: boolean } | null, timer: number, times: number[] }} */
const writing = { entry: { place: 0 }, held: null, timer: 0, times: [] };

/** @type {Schema} */
export let schema;
/** @type {Address} */
export let current;

// `origin` is where others reach a host that the visitor has opened on its own machine.
/** @type {(given: Schema, origin: string | null) => void} */
export function start(given, origin) {
  schema = given;
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const steps = location.pathname.split("/").filter(Boolean);
  if (Object.hasOwn(schema.pages, steps.at(-1) ?? "")) steps.pop();
  site.base = ["", ...steps].join("/");
  site.origin = (local && origin) || location.origin;
  site.isPrivate = local && !origin;
  joinFrame();
  current = parsed(location);
  writing.entry = { place: 0, ...history.state };
  addEventListener("popstate", travelled);
  addEventListener("beforeunload", flush);
}

/** Gives the way to stop listening. @param {(before: Address, how: How) => void} listener */
export function listen(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** @type {(path: string) => string} */
export const resolved = (path) => `${location.origin}${site.base}/${path}`;

/** @type {(link: URL | Location) => Address} */
export function parsed({ pathname, search, hash }) {
  const page = pathname.split("/").findLast(Boolean) ?? "";
  const query = new URLSearchParams([search.slice(1), hash.includes("=") ? hash.slice(1) : ""].join("&"));
  return { page: Object.hasOwn(schema.pages, page) ? page : Object.keys(schema.pages)[0], query: query.toString() };
}

/** @type {(address: Address) => string} */
export function href({ page, query }) {
  const [short, long] = [new URLSearchParams(), new URLSearchParams()];
  for (const [name, value] of new URLSearchParams(query)) {
    (query.length > LONGEST_QUERY && schema.pages[page].typed.includes(name) ? long : short).append(name, value);
  }
  /** @type {(mark: string, part: URLSearchParams) => string} */
  const marked = (mark, part) => (String(part) ? mark + part : "");
  return `${site.base}/${page === Object.keys(schema.pages)[0] ? "" : page}${marked("?", short)}${marked("#", long)}`;
}

/** @type {(one: Address, other: Address) => boolean} */
export const same = (one, other) => one.page === other.page && one.query === other.query;

/** @type {(address: Address, query: string) => void} */
export function understood(address, query) {
  if (query !== address.query) readings.set(href(address), query);
}

// The address less whatever the page could not use, with numbers such as 1M spelt out.
/** @type {(address?: Address) => Address} */
export const tidy = (address = current) => ({
  page: address.page,
  query: readings.get(href(address)) ?? address.query,
});

/** @type {(changes?: Edit) => string} */
export const shareable = (changes) => site.origin + outerPath(href(changes ? edited(tidy(), changes, schema) : tidy()));

// The Streamlit page, which takes the settings that all pages share.
export function workbench() {
  const shared = [...new URLSearchParams(tidy().query)].filter(([name]) => schema.shared.includes(name));
  return resolved(`workbench?${new URLSearchParams(shared)}`);
}

// The link of the figures that are `shown`, or the `command` for them if nobody else could open that link.
/** @type {(command?: string | null, shown?: Address) => string} */
export const cited = (command, shown) => (site.isPrivate && command) || site.origin + outerPath(href(tidy(shown)));

/** @type {(changes: Edit, how?: How) => void} */
export function edit(changes, how = {}) {
  const next = edited(tidy(), changes, schema);
  const own = stillOwed(writing.entry.own ?? {}, how.amended ? {} : changes, schema);
  go(next, { ...how, own, merge: how.merge || sameFigures(next, tidy(), schema) });
}

/** @type {(mode: string, start?: string) => void} */
export function switchMode(mode, start) {
  const { page, query } = tidy();
  const earlier = mode === modeOf(tidy(), schema) ? query : recall(`${page} ${mode}`);
  edit(modeChanges(page, mode, earlier, start, schema));
}

export const isBorrowed = ({ own = {} } = writing.entry) => Object.keys(own).length > 0;

export function keepBorrowed() {
  flush();
  delete writing.entry.own;
  attempt(() => history.replaceState(writing.entry, ""));
}

// The present page with the visitor's own settings.
const asOwn = (entry = writing.entry) => (isBorrowed(entry) ? edited(tidy(), entry.own ?? {}, schema) : tidy());

/** @type {(page: string) => Address} */
export const pageAsLeft = (page) =>
  page === current.page ? asOwn() : carried(asOwn(), { page, query: recall(page) }, schema);

// To a page as it was left, but under the rules in sight and with these `changes`.
/** @type {(page: string, changes: Edit) => void} */
export const jump = (page, changes) => follow(edited(carried(tidy(), pageAsLeft(page), schema), changes, schema));

export const scrollAsLeft = () => writing.entry.scroll ?? 0;

/** @type {(link: string, figure?: string) => void} */
export function followLink(link, figure) {
  const given = parsed(new URL(link, location.href));
  follow(linked(given, pageAsLeft(given.page), schema), figure);
}

/** @type {(address: Address, figure?: string) => void} */
export function follow(address, figure) {
  if (new URLSearchParams(current.query).get("only")) {
    // A chart that stands alone stays so, and its links open beside it.
    open(site.origin + outerPath(href(edited(address, { only: null, embed: null }, schema))));
  } else {
    if (address.page === current.page) scrollTo(0, 0);
    const own = undoing(pageAsLeft(address.page), address, [...schema.shared, ...schema.variants], schema);
    go(address, { figure, own, replaced: address.page === current.page ? undefined : recall(address.page) });
  }
}

/** @type {(address: Address, how?: How) => void} */
export function go(address, how = {}) {
  if (same(address, current)) return how.figure ? moved(address, how) : undefined;
  if (!how.merge) flush();
  if (address.page !== current.page) attempt(() => history.replaceState({ ...writing.entry, scroll: scrollY }, ""));
  const left = writing.entry;
  writing.entry = { ...(how.merge ? left : { place: left.place + 1, replaced: how.replaced }), own: how.own };
  const { push } = (writing.held = { address, push: writing.held?.push || !how.merge });
  const times = (writing.times = writing.times.filter((time) => Date.now() - time < BURST.within));
  const delay = times.length < BURST.writes || push ? 0 : times[times.length - 1] + BURST.then - Date.now();
  clearTimeout(writing.timer);
  if (delay > 0) writing.timer = setTimeout(flush, delay);
  else flush();
  moved(address, how, left);
}

function flush() {
  if (!writing.held) return;
  const { address, push } = writing.held;
  writing.times.push(Date.now());
  if (attempt(() => (history[push ? "pushState" : "replaceState"](writing.entry, "", href(address)), true))) {
    writing.held = null;
    showAddressOutside(location.pathname.slice(site.base.length + 1));
  } else writing.timer = setTimeout(flush, 1000);
}

// Back undoes a link, so the page that it led to is again as the visitor had left it.
function travelled() {
  const [{ page }, left] = [current, writing.entry];
  clearTimeout(writing.timer);
  Object.assign(writing, { held: null, entry: { place: 0, ...history.state } });
  moved(parsed(location), { travelled: true }, left);
  showAddressOutside(location.pathname.slice(site.base.length + 1));
  if (left.replaced !== undefined && writing.entry.place < left.place) keep({ page, query: left.replaced });
}

/** @type {(address: Address, how: How, left?: Entry) => void} */
function moved(address, how, left) {
  const before = current;
  if (address.page !== before.page || modeOf(address, schema) !== modeOf(tidy(), schema)) keep(asOwn(left));
  current = address;
  for (const listener of listeners) listener(before, how);
}

// Browsers may refuse storage, or one history write too many.
/** @type {<T>(action: () => T) => T | undefined} */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @param {Address} address */
function keep(address) {
  for (const key of [address.page, `${address.page} ${modeOf(address, schema)}`]) {
    attempt(() => sessionStorage.setItem(`war ${key}`, address.query));
  }
}

/** @type {(key: string) => string} */
const recall = (key) => attempt(() => sessionStorage.getItem(`war ${key}`)) ?? "";
