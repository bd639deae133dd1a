// The one owner of the visitor's settings: the address. Every control edits it here, at once and in order.
// The server only ever reads it.

import { carried, edited, modeChanges, modeOf, sameFigures } from "./edits.js";

const LONGEST_QUERY = 1500; // Servers limit an address's length, so longer typing goes after the #.
const BURST = { writes: 60, within: 10_000, then: 300 }; // Safari refuses more than 100 writes in ten seconds.

const native = { push: history.pushState.bind(history), replace: history.replaceState.bind(history) };
const listeners = [];
const readings = new Map(); // For an address as given, the query that the server understood by it.
let base, held, timer, writes = [];

export let schema;
export let current;

export function start(given) {
  schema = given;
  base = location.pathname.replace(new RegExp(`/(${Object.keys(schema.pages).join("|")})?/?$`), "");
  current = parsed(location);
  // Streamlit writes the path of the page that it last drew, which after quick taps is an old one.
  history.pushState = history.replaceState = () => {};
  addEventListener("popstate", ({ isTrusted }) => {
    if (!isTrusted) return;
    clearTimeout(timer);
    held = null;
    moved(parsed(location), { travelled: true });
  });
  addEventListener("beforeunload", flush);
}

export function listen(listener) {
  listeners.push(listener);
}

export function parsed({ pathname, search, hash }) {
  const page = pathname.slice(base.length).replaceAll("/", "");
  const query = new URLSearchParams([search.slice(1), hash.includes("=") ? hash.slice(1) : ""].join("&"));
  return { page: Object.hasOwn(schema.pages, page) ? page : Object.keys(schema.pages)[0], query: query.toString() };
}

export function href({ page, query }) {
  const [short, long] = [new URLSearchParams(), new URLSearchParams()];
  for (const [name, value] of new URLSearchParams(query)) {
    (query.length > LONGEST_QUERY && schema.pages[page].typed.includes(name) ? long : short).append(name, value);
  }
  const marked = (mark, part) => (String(part) ? mark + part : "");
  return `${base}/${page === Object.keys(schema.pages)[0] ? "" : page}${marked("?", short)}${marked("#", long)}`;
}

export const same = (one, other) => one.page === other.page && one.query === other.query;

export function understood(address, query) {
  if (query !== address.query) readings.set(href(address), query);
}

// The address less whatever the page could not use, with numbers such as 1M spelt out.
export function tidy() {
  return { page: current.page, query: readings.get(href(current)) ?? current.query };
}

// Streamlit Community Cloud frames the app under /~/+/, which is not the address to share.
export const shareable = () => location.origin + href(tidy()).replace("/~/+/", "/");

// `how.merge` folds the edit into the present history entry. `how.wait` is the milliseconds before the
// server is asked to redraw, or null if it need not be.
export function edit(changes, how = {}) {
  const next = edited(tidy(), changes, schema);
  if (!same(next, current)) go(next, { ...how, merge: how.merge || sameFigures(next, tidy(), schema) });
}

export function switchMode(mode, start) {
  const { page, query } = tidy();
  remember(`${page} ${modeOf(tidy(), schema)}`, query);
  edit(modeChanges(page, mode, recall(`${page} ${mode}`), start, schema));
}

export function pageAsLeft(page) {
  return page === current.page ? current : carried(tidy(), { page, query: recall(page) }, schema);
}

export function go(address, how = {}) {
  if (same(address, current)) return;
  if (!how.merge) flush();
  if (address.page !== current.page) attempt(() => native.replace({ scroll: scroller().scrollTop }, ""));
  held = { address, push: held?.push || !how.merge };
  writes = writes.filter((time) => Date.now() - time < BURST.within);
  const delay = writes.length < BURST.writes || held.push ? 0 : writes.at(-1) + BURST.then - Date.now();
  clearTimeout(timer);
  if (delay > 0) timer = setTimeout(flush, delay);
  else flush();
  moved(address, how);
}

export const scroller = () => document.querySelector('[data-testid="stMain"]') ?? document.documentElement;

function flush() {
  if (!held) return;
  const { address, push } = held;
  writes.push(Date.now());
  if (attempt(() => (native[push ? "push" : "replace"](null, "", href(address)), true))) held = null;
  else timer = setTimeout(flush, 1000);
}

function moved(address, how) {
  const before = current;
  if (address.page !== before.page) remember(before.page, tidy().query);
  current = address;
  // A host that frames the app, as Community Cloud does, copies this into its own address bar.
  if (parent !== window) parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: location.search }, location.origin);
  for (const listener of listeners) listener(before, how);
}

// Browsers may refuse storage, or one history write too many.
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const remember = (key, query) => attempt(() => sessionStorage.setItem(`war ${key}`, query));
const recall = (key) => attempt(() => sessionStorage.getItem(`war ${key}`)) ?? "";
