// What the page knows, as one value, and what each event does to it. Nothing here touches the browser:
// `next` gives the new state and a list of effects, which `page.js` carries out.

/** @import { Address, Edit, Reply, Request, Schema, SentFile } from "./protocol.js" */
import { sameFigures } from "./edits.js";

export const BETWEEN_REQUESTS = 80; // A drag sends no more than one in so many milliseconds.
export const PATIENCE = 4500; // A request with no reply by then is sent again, and the visitor is told.
export const READY = { most: 24, rounds: 8, pause: 150 };
const LOST = "The connection is lost. The page will catch up as soon as it is back.";
const SLOW = "The server is slow to answer. Still trying.";

/**
 * @typedef {object} State
 * @property {Schema} schema
 * @property {Address} address What the visitor wants.
 * @property {Address | null} framed What the title and the controls were drawn for.
 * @property {Address | null} answered What the figures were drawn for.
 * @property {boolean} running Their games are still being played.
 * @property {number} painting How many drawings have charts still to paint.
 * @property {"open" | "lost"} line
 * @property {number} number That of the latest request.
 * @property {number} newest That of the newest reply.
 * @property {Asking | null} asking The latest request, until it has its reply.
 * @property {number} sentAt
 * @property {string} held Why the latest request has no reply yet, once that is worth saying.
 * @property {Wanted} wanted Goes with every request.
 * @property {string[]} waiting The keys of what was pressed while the figures under it were stale.
 * @property {string | null} seeking A figure to bring into sight, once it is there.
 * @property {Reply[]} ready Drawings that can be shown without the server, the oldest first.
 * @property {number} rounds How often the server has been asked to draw ahead of this address.
 */
/** @typedef {{ poll: number, ahead: string[], sends: number }} Asking */
/** @typedef {Pick<Request, "extensions" | "upload" | "draft" | "file" | "qr">} Wanted */
/**
 * How the address came to change. `wait` is the milliseconds before the server is asked to redraw, or null if
 * it need not be. `merge` folds the change into the present entry of the history.
 * @typedef {{ wait?: number | null, merge?: boolean, travelled?: boolean, amended?: boolean, figure?: string }} How
 */
/**
 * @typedef {{ type: "moved", address: Address, how: How }
 *   | { type: "reply", reply: Reply }
 *   | { type: "want", wanted: Partial<Wanted>, wait?: number }
 *   | { type: "wait", key: string }
 *   | { type: "line", open: boolean }
 *   | { type: "refused", why: string }
 *   | { type: "due" | "typed" | "woke" | "painted" }} Event
 */
/**
 * @typedef {{ type: "send", request: Omit<Request, "tab" | "stand_in"> }
 *   | { type: "timer", delay: number | null }
 *   | { type: "understood", address: Address, query: string }
 *   | { type: "present", reply: Reply, arrived: boolean }
 *   | { type: "amend", changes: Edit, merge: boolean }
 *   | { type: "save", file: SentFile }
 *   | { type: "qr", html: string }
 *   | { type: "press", keys: string[] }
 *   | { type: "mark", figure: string }} Effect
 */
/** @typedef {[State, Effect[]]} Step */

/** @type {(reply: Address) => Address} */
const addressOf = ({ page, query }) => ({ page, query: new URLSearchParams(query).toString() });
/** @type {(one: Address, other: Address) => boolean} */
const same = (one, other) => one.page === other.page && addressOf(one).query === addressOf(other).query;
/** @type {(step: Step, more: (state: State) => Step) => Step} */
function then([state, effects], more) {
  const [after, later] = more(state);
  return [after, [...effects, ...later]];
}

/** @type {(schema: Schema, address: Address, served: Reply) => State} */
export function initial(schema, address, served) {
  const framed = addressOf(served);
  return {
    schema,
    address,
    framed,
    answered: served.parts.lead === undefined ? null : framed,
    running: served.running,
    painting: 0,
    line: "open",
    number: 0,
    newest: 0,
    asking: null,
    sentAt: -Infinity,
    held: "",
    wanted: { extensions: 0, upload: null, draft: null, file: null, qr: null },
    waiting: [],
    seeking: null,
    ready: [],
    rounds: 0,
  };
}

/** @type {(state: State) => boolean} */
export const isFresh = ({ answered, address, schema }) => answered !== null && sameFigures(answered, address, schema);

/** @type {(state: State) => "stale" | "running" | "ready"} */
export const standing = (state) => (!isFresh(state) ? "stale" : state.running || state.painting ? "running" : "ready");

/** @type {(state: State) => string} */
export const trouble = ({ line, held }) => (line === "lost" ? LOST : held);

/** @type {(state: State, event: Event, now: number) => Step} */
export function next(state, event, now) {
  switch (event.type) {
    case "moved":
      return moved(state, event.address, event.how, now);
    case "reply":
      return received(state, event.reply, now);
    case "want":
      return ask({ ...state, wanted: { ...state.wanted, ...event.wanted } }, now, { wait: event.wait });
    case "wait":
      return [{ ...state, waiting: [...state.waiting, event.key] }, []];
    case "line":
      return event.open ? ask({ ...state, line: "open", held: "" }, now) : [{ ...state, line: "lost" }, []];
    case "refused": // The request is sent again when it falls due.
      return [{ ...state, held: state.asking ? event.why : "" }, []];
    case "due":
      return send({ ...state, held: state.held || (state.asking?.sends ? SLOW : "") }, now);
    case "typed": // The pause that was left for more typing need not be waited out.
      return state.asking && !state.asking.sends ? send(state, now) : [state, []];
    case "woke": // Only a request shows whether the line has outlived a spell in a pocket.
      return state.asking || state.line !== "open" ? [state, []] : ask(state, now);
    case "painted":
      return [{ ...state, painting: state.painting - 1 }, []];
  }
}

/** @type {(state: State, now: number, how?: { wait?: number, poll?: number, ahead?: string[] }) => Step} */
function ask(state, now, { wait = 0, poll = 0, ahead = [] } = {}) {
  const asking = { ...state, number: state.number + 1, asking: { poll, ahead, sends: 0 } };
  const delay = Math.max(wait, state.sentAt + BETWEEN_REQUESTS - now);
  return delay > 0 ? [asking, [{ type: "timer", delay }]] : send(asking, now);
}

/** @type {(state: State, now: number) => Step} */
function send(state, now) {
  if (!state.asking) return [state, []];
  const { poll, ahead, sends } = state.asking;
  const request = { ...state.address, ...state.wanted, number: state.number, poll, ahead };
  /** @type {Effect} */
  const timer = { type: "timer", delay: PATIENCE * Math.min(2 ** sends, 6) };
  const sent = { ...state, sentAt: now, asking: { poll, ahead, sends: sends + 1 } };
  return [sent, state.line === "open" ? [{ type: "send", request }, timer] : [timer]];
}

/** @type {(before: State, address: Address, how: How, now: number) => Step} */
function moved(before, address, { wait = 0, travelled, amended, figure }, now) {
  const sameAsBefore = sameFigures(before.address, address, before.schema);
  const left = travelled || before.address.page !== address.page;
  const state = {
    ...before,
    address,
    waiting: left ? [] : before.waiting,
    seeking: figure ?? (sameAsBefore || amended ? before.seeking : null),
    rounds: sameAsBefore ? before.rounds : 0,
    wanted: sameAsBefore || amended ? before.wanted : { ...before.wanted, upload: null, file: null },
  };
  const drawn = state.framed?.page === address.page && state.ready.find((reply) => same(reply, address));
  // The server is still asked: it may have games to go on with, and new neighbours to draw.
  if (drawn) return then(present(state, drawn), (shown) => ask(shown, now, { wait: wait || READY.pause }));
  // The first edit of a link also tidies it, and the figures are then stale however quiet the edit was.
  return wait === null && sameAsBefore ? [state, []] : ask(state, now, { wait: wait ?? 0 });
}

/** @type {(before: State, reply: Reply, now: number) => Step} */
function received(before, reply, now) {
  if (reply.number < before.newest) return [before, []];
  const [drawn, latest] = [addressOf(reply), reply.number === before.number];
  const state = { ...before, newest: reply.number, held: "" };
  /** @type {Step} */
  let step = [kept(state, reply), [{ type: "understood", address: drawn, query: reply.understood }]];
  // A late reply shows the way that a drag is going, but never replaces figures that are right for the address.
  const right = latest ? sameFigures(drawn, state.address, state.schema) : same(drawn, state.address);
  if (drawn.page === state.address.page && (right || !isFresh(state))) {
    step = then(step, (state) => present(state, reply));
  }
  return latest ? then(step, (state) => followUp(state, reply, now)) : step;
}

/** @type {(state: State, reply: Reply) => State} */
function kept(state, reply) {
  if (!reply.neighbours.length || reply.running || reply.amend) return state;
  const drawings = [reply, ...reply.ahead].filter(({ parts }) => parts.lead !== undefined);
  const others = state.ready.filter((old) => !drawings.some((drawing) => same(old, drawing)));
  return { ...state, ready: [...others, ...drawings.map((drawing) => ({ ...drawing, ahead: [] }))].slice(-READY.most) };
}

/** @type {(before: State, reply: Reply) => Step} */
function present(before, reply) {
  const [framed, arrived] = [addressOf(reply), before.framed?.page !== reply.page];
  const answered = reply.parts.lead !== undefined ? framed : arrived ? null : before.answered;
  const state = { ...before, framed, answered, running: reply.running, painting: before.painting + 1 };
  /** @type {Effect[]} */
  const effects = [{ type: "present", reply, arrived }];
  if (!isFresh(state)) return [state, effects];
  if (state.seeking) effects.push({ type: "mark", figure: state.seeking });
  if (state.waiting.length) effects.push({ type: "press", keys: state.waiting });
  return [{ ...state, seeking: null, waiting: [] }, effects];
}

// After the reply to the latest request.
/** @type {(before: State, reply: Reply, now: number) => Step} */
function followUp(before, reply, now) {
  const { upload, file, qr } = before.wanted;
  if (!sameFigures(addressOf(reply), before.address, before.schema)) return ask(before, now);
  const wanted = {
    ...before.wanted,
    qr: null,
    upload: upload && { ...upload, new: false },
    file: reply.running ? file : null,
  };
  const state = { ...before, wanted, asking: null };
  /** @type {Effect[]} */
  const effects = [{ type: "timer", delay: null }];
  if (file && reply.file) effects.push({ type: "save", file: reply.file });
  if (qr && reply.qr) effects.push({ type: "qr", html: reply.qr });
  if (reply.amend) return [state, [...effects, { type: "amend", changes: reply.amend, merge: !upload?.new }]];
  const poll = (before.asking?.poll ?? 0) + 1;
  if (reply.running) return then([state, effects], (state) => ask(state, now, { wait: 50, poll }));
  const ahead = reply.neighbours.filter((query) => !state.ready.some((old) => same(old, { page: reply.page, query })));
  if (!ahead.length || state.rounds >= READY.rounds) return [state, effects];
  return then([{ ...state, rounds: state.rounds + 1 }, effects], (state) =>
    ask(state, now, { wait: READY.pause, ahead }),
  );
}
