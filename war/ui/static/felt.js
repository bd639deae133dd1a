// One turn as HTML: the felt with its seats and cards, the hands and the log. Nothing here touches the browser.
// All of a turn is in the page at once. `replay.css` lets a war's cards and its result appear in their order.
// The only text put in is `card_table.py`'s own words and card names, never what a visitor typed.

/**
 * What `card_table.py` sends. Lists go by seat, and `window` holds the turns from `first` on, where 0 is the deal.
 * @typedef {[name: string, ties: number, faceUp: boolean, taker: number | null]} Card
 * @typedef {{ laid: Card[][], winner: number | null, ties: number, fighters: number[], lines: string[] }} Trick
 * @typedef {{ call: string, holds: number[], warsWon?: string[], hands?: string[], piles?: string[] }} Position
 * @typedef {{ sums: [working: string, ties: number][][], leaves: true, aside: number }} UnderSomeRules
 * @typedef {Position & Partial<Trick & UnderSomeRules>} Turn
 * @typedef {{ turn: number, says: string, winner: number | null, loop: number | null }} End
 * @typedef {{ id: string, players: number, stretch: number, first: number, window: Turn[] }} Stretches
 * @typedef {{ cardsUp: number, tieWord: string, howToWatch: string }} Rules
 * @typedef {Stretches & Rules & { wars: number[] | null, end: End | null, last: number, speeds: number[] }} Game
 */

const SEATS = "abcdef";
const PIPS = new Map(Object.entries({ J: "♞", Q: "♛", K: "♚", A: "★", Joker: "☺" }));
const WARS = ["", "War!", "Double war!", "Triple war!"];
const LOG_LINES = 12;
export const TIE_TIME = 900; // Milliseconds from one tie to the cards that answer it.

export const withCommas = (/** @type {number} */ number) => number.toLocaleString("en");
/** @type {(game: Game, turn: number) => Turn | undefined} */
export const turnOf = (game, turn) => game.window[turn - game.first];
/** The earliest turn that leaves the hands as this one does. @type {(end: End, turn: number) => number} */
export const firstLap = ({ loop, turn: repeat }, turn) =>
  loop === null || turn < repeat ? turn : loop + ((turn - loop) % (repeat - loop));

const settled = (/** @type {Turn} */ { ties }) => `--settled: ${ties ? ties * TIE_TIME + 250 : 0}ms`;
const classes = (/** @type {Record<string, unknown>} */ states) =>
  Object.keys(states).reduce((names, state) => (states[state] ? `${names} war-${state}` : names), "");

/** @type {(card: Card, place: number, laid: Card[]) => string} */
function card([name, ties, faceUp, taker], place, laid) {
  const short = name === "Joker" ? "Jo" : name;
  const together = laid.filter((other) => other[1] === ties);
  const share = faceUp ? 1 : 0.35 + (0.4 * together.indexOf(laid[place])) / together.length;
  const side = faceUp
    ? `class="war-card war-face" title="${name}"><i>${short}</i><b>${PIPS.get(name)?.concat("\ufe0e") ?? name}</b>`
    : `class="war-card war-back" title="${name}, face down"><small>${short}</small>`;
  const after = `--after: ${Math.round(ties && (ties - 1 + share) * TIE_TIME)}ms`;
  return `<span class="${faceUp ? "war-up" : "war-down"}" data-taker="${taker}"><div style="${after}" ${side}</div></span>`;
}

/** Each sum covers the one before it, as its cards are turned up. @type {(sum: [string, number]) => string} */
function sum([working, ties]) {
  const answerAt = working.lastIndexOf(" ") + 1;
  const answered = `${working.slice(0, answerAt)}<b>${working.slice(answerAt)}</b>`;
  return `<span style="--after: ${ties * TIE_TIME}ms; --letters: ${working.length}">${answered}</span>`;
}

/** `key` makes a node anew for each turn, so that its animation runs again.
 * @type {(game: Game, turn: number, seat: number, key: string) => string} */
function seatAt(game, turn, seat, key) {
  const now = /** @type {Turn} */ (turnOf(game, turn));
  const [before, champion] = [turnOf(game, turn - 1) ?? now, turn === game.end?.turn && seat === game.end.winner];
  const [held, laid, fights] = [now.holds[seat], now.laid?.[seat] ?? [], now.fighters?.includes(seat)];
  const states = classes({ won: now.winner === seat, out: !held, fights, watches: now.ties && !fights, champion });
  const badge = champion ? "Winner!" : !held ? "Out" : fights ? "At war" : (now.warsWon?.[seat] ?? "");
  const share = held / now.holds.reduce((all, cards) => all + cards) || 0;
  // On a narrow table, cards that would hide each other are set out small, in rows.
  const abreast = Math.ceil(now.holds.length / 2);
  const crowded = laid.length * abreast > 10;
  const across = Math.max(4, Math.ceil(Math.sqrt((4.2 * laid.length) / abreast)));
  const until = now.ties ? `<s ${key} aria-hidden="true">${before.holds[seat]}</s>` : "";
  const sums = game.cardsUp > 1 ? `<p ${key} class="war-sum">${now.sums?.[seat].map(sum).join("") ?? ""}</p>` : "";
  return `<div class="war-seat war-${SEATS[seat]}${states}" style="--share: ${share}"><div class="war-place">
    <div class="war-stack war-back" data-pile="${seat}" translate="no"><span>${SEATS[seat].toUpperCase()}</span><div><b>${held}</b>${until}</div></div>
    <em ${key} class="war-badge${classes({ news: laid.length && (champion || !held) })}">${badge}</em>
    </div><div ${key} class="war-laid${classes({ crowded })}" style="--across: ${across}" translate="no">
    ${laid.map(card).join("")}</div>${sums}</div>`;
}

/** What there is to say of the whole game after this turn. @type {(end: End | null, turn: number) => string} */
function verdict(end, turn) {
  if (!end || turn < end.turn) return "";
  const when = firstLap(end, turn) ? `after turn ${withCommas(firstLap(end, turn))}` : "at the deal";
  return end.loop === null ? end.says : `The hands are just as they were ${when}. Round it goes again!`;
}

const CONFETTI = Array.from({ length: 36 }, (_, n) => {
  const scattered = `left: ${(37 * n) % 100}%; --late: ${(310 * n) % 1000}ms; --spin: ${((130 * n) % 720) - 360}deg`;
  return `<i class="war-${SEATS[n % SEATS.length]}" style="${scattered}"></i>`;
}).join("");

/** The seats go clockwise from the far left. @type {(game: Game, turn: number, announce: boolean) => string} */
export function felt(game, turn, announce) {
  const waiting = { call: `Playing on to turn ${withCommas(turn)}…`, holds: [] };
  const now = /** @type {Turn} */ (turnOf(game, turn) ?? waiting);
  const [key, said, { ties }] = [`data-key="${game.id} ${turn}"`, verdict(game.end, turn), now];
  const champion = turn === game.end?.turn ? game.end.winner : null;
  const seats = now.holds.map((_, seat) => seatAt(game, turn, seat, key));
  const bars = now.holds.map((held, seat) => `<i class="war-${SEATS[seat]}" style="flex-grow: ${held}"></i>`);
  const cry = now.leaves ? "A tie!" : ties && (WARS[ties] ?? `${ties} wars in a row!`);
  const shout = cry ? `<strong ${key}>${cry}</strong> ` : "";
  // It is the pile for the cards that nobody takes.
  const aside = "aside" in now ? `<p class="war-put-aside" data-pile="null">Put aside <b>${now.aside}</b></p>` : "";
  const states = classes({ "at-war": ties, leaves: now.leaves, "two-up": game.cardsUp > 1 });
  const result = `<span ${key} class="war-result${classes({ final: said })}">${now.call} <b>${said}</b></span>`;
  return `<div class="war-felt${states}" data-players="${game.players}" style="${settled(now)}">
    <div class="war-side war-far">${seats.splice(0, Math.ceil(game.players / 2)).join("")}</div>
    <p class="war-call" aria-live="${announce ? "polite" : "off"}">${shout}${result}</p>
    <div class="war-side war-near">${seats.join("")}</div>
    <div class="war-totals"><div class="war-race">${bars.join("")}</div>${aside}</div>
    ${champion === null ? "" : `<div ${key} class="war-confetti">${CONFETTI}</div>`}</div>`;
}

/** The latest lines, newest first. A war's wait until it is laid out. @type {(game: Game, turn: number) => string} */
export function log(game, turn) {
  const items = Array.from({ length: LOG_LINES }, (_, back) => {
    const then = turnOf(game, turn - back);
    const waits = then?.ties && !back ? ` data-key="${turn}" class="war-new" style="${settled(then)}"` : "";
    return then?.lines?.toReversed().map((line) => `<li${waits}>${line}</li>`) ?? [];
  });
  return items.flat().slice(0, LOG_LINES).join("") || `<li>${game.howToWatch}</li>`;
}

/** Every hand in order, top card first. @type {(now: Turn) => string} */
export function hands({ hands = [], piles = [] }) {
  const cards = (/** @type {string} */ names) => `<ol translate="no">${names.replace(/(\S+) ?/g, "<li>$1</li>")}</ol>`;
  const boxes = hands.map((hand, seat) => {
    const about = hand ? "top card first" : piles[seat] ? "no cards in hand" : "out";
    const pile = piles[seat] && `<p>and a side pile, to be shuffled</p>${cards(piles[seat])}`;
    const heading = `<p><b>${SEATS[seat].toUpperCase()}</b> · ${about}</p>`;
    return `<div class="war-hand war-${SEATS[seat]}">${heading}${cards(hand)}${pile}</div>`;
  });
  return boxes.join("");
}
