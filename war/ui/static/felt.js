// Draws one turn: the seats and the cards laid, and beside the table the hands, the log and the game so far.
// All of a turn is in the page at once. `replay.css` lets a war's cards and its result appear in their order.

const SEATS = "abcdef";
const PIPS = { J: "♞", Q: "♛", K: "♚", A: "★", Joker: "☺" };
const TIE_TIME = 900; // Milliseconds from one tie to the cards that answer it.
const GATHER_TIME = 170;
const howToWatch = (canTie) =>
  `Everyone turns up a card, and the best takes them all. ${canTie ? "A tie means war!" : "No two cards are alike, so there are no wars."} The coloured bar shows who holds the most.`;
export const LOG_LINES = 12;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const spelt = (number) => number.toLocaleString("en");

export function made(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function card([name, ties, faceUp], place, laid) {
  const short = name === "Joker" ? "Jo" : name;
  const face = [made("i", "", short), made("b", "", PIPS[name]?.concat("\ufe0e") ?? name)];
  const node = faceUp ? made("div", "war-card war-face", ...face) : made("div", "war-card war-back war-down", made("small", "", short));
  node.title = faceUp ? name : `${name}, face down`;
  const together = laid.filter((other) => other[1] === ties);
  const share = faceUp ? 1 : 0.35 + (0.4 * together.indexOf(laid[place])) / together.length;
  node.style.setProperty("--after", `${ties && (ties - 1 + share) * TIE_TIME}ms`);
  return made("span", "", node);
}

function seatAt(seat) {
  const plate = made("div", "war-stack war-back", made("span", "", SEATS[seat].toUpperCase()), made("b", ""));
  return made("div", `war-seat war-${SEATS[seat]}`, made("div", "war-place", plate, made("em", "war-badge")), made("div", "war-laid"));
}

// What there is to say of the whole game after this turn.
function verdict(end, turn) {
  if (!end || turn < end.turn) return "";
  if (end.loop === null) return end.says;
  const period = end.turn - end.loop;
  const first = end.loop + ((turn - end.loop) % period);
  return `The hands are just as they were ${first ? `after turn ${spelt(first)}` : "at the deal"}. Round it goes again!`;
}

export class Felt {
  gathering = [];

  constructor(node) {
    this.node = node;
    this.call = made("p", "war-call");
    this.race = made("div", "war-race");
  }

  // The seats go clockwise from the far left.
  seat({ players }) {
    if (this.seats?.length === players) return;
    this.seats = Array.from({ length: players }, (_, seat) => seatAt(seat));
    const far = Math.ceil(players / 2);
    this.node.dataset.players = players;
    this.race.replaceChildren(...this.seats.map((_, seat) => made("i", `war-${SEATS[seat]}`)));
    const sides = [made("div", "war-side war-far", ...this.seats.slice(0, far)), made("div", "war-side war-near", ...this.seats.slice(far))];
    this.node.replaceChildren(sides[0], this.call, sides[1], this.race);
  }

  wait(game, message) {
    this.seat(game);
    this.shown = null;
    this.call.replaceChildren(message);
  }

  warTime = (record) => (record.ties && !calm.matches ? record.ties * TIE_TIME + 700 : 0);

  show(game, turn, record, before, announce) {
    const said = verdict(game.end, turn);
    this.call.ariaLive = announce ? "polite" : "off";
    if (this.shown === `${game.id} ${turn} ${said}`) return;
    this.shown = `${game.id} ${turn} ${said}`;
    this.seat(game);
    const champion = turn === game.end?.turn ? game.end.winner : null;
    this.node.parentElement.style.setProperty("--settled", `${(record.ties ?? 0) * TIE_TIME + (record.ties ? 250 : 0)}ms`);
    this.node.classList.toggle("war-at-war", Boolean(record.war));
    this.taker = this.seats[record.taker];
    this.seats.forEach((node, seat) => showSeat(node, seat, record, before, seat === champion));
    record.holds.forEach((held, seat) => (this.race.children[seat].style.flexGrow = held));
    const result = made("span", "war-result", record.call, ...(said ? [" ", made("b", "", said)] : []));
    this.call.replaceChildren(...(record.war ? [made("strong", "", record.war), " "] : []), result);
    this.node.querySelector(".war-confetti")?.remove();
    if (champion !== null) this.node.append(confetti());
  }

  // While the game plays, the cards slide to whoever takes them just before the next are laid.
  gatherAfter(milliseconds) {
    if (calm.matches || !this.taker) return;
    const to = this.taker.querySelector(".war-stack").getBoundingClientRect();
    this.gathering = [...this.node.querySelectorAll(".war-laid > span")].map((slot) => {
      const from = slot.getBoundingClientRect();
      const gone = { translate: `${to.x - from.x}px ${to.y - from.y}px`, scale: 0.6, opacity: 0.2 };
      return slot.animate([{}, gone], { delay: milliseconds - GATHER_TIME, duration: GATHER_TIME, easing: "ease-in", fill: "forwards" });
    });
  }

  leaveLying() {
    for (const animation of this.gathering.splice(0)) animation.cancel();
  }
}

function showSeat(node, seat, record, before, isChampion) {
  const [held, laid] = [record.holds[seat], record.laid?.[seat] ?? []];
  const fights = Boolean(record.fighters?.includes(seat));
  const states = { won: record.taker === seat, out: !held, fights, watches: Boolean(record.war) && !fights, champion: isChampion };
  for (const [state, holds] of Object.entries(states)) node.classList.toggle(`war-${state}`, holds);
  const count = made("b", "", held);
  count.dataset.before = record.war && before ? before.holds[seat] : held;
  node.querySelector(".war-stack b").replaceWith(count);
  node.style.setProperty("--share", held / record.holds.reduce((sum, cards) => sum + cards, 0) || 0);
  const badge = made("em", "war-badge", isChampion ? "Winner!" : !held ? "Out" : fights ? "At war" : (record.warsWon?.[seat] ?? ""));
  badge.classList.toggle("war-news", laid.length > 0 && (isChampion || !held));
  node.querySelector(".war-badge").replaceWith(badge);
  node.querySelector(".war-laid").replaceChildren(...laid.map(card));
}

// The latest lines, newest first. Those of a war that is still being laid out wait for it.
export function showLog(node, [latest, ...earlier], canTie) {
  const lines = [latest, ...earlier].flatMap((record) => record?.lines?.toReversed() ?? []).slice(0, LOG_LINES);
  if (!lines.length) lines.push(howToWatch(canTie));
  if (node.shown === String(lines)) return;
  node.shown = String(lines);
  const item = (line, place) => made("li", place < latest.lines?.length && latest.war ? "war-new" : "", line);
  node.replaceChildren(...lines.map(item));
}

function confetti() {
  const pieces = Array.from({ length: 36 }, (_, n) => {
    const piece = made("i", `war-${SEATS[n % SEATS.length]}`);
    piece.style.cssText = `left: ${100 * Math.random()}%; --late: ${Math.random()}s; --spin: ${720 * Math.random() - 360}deg`;
    return piece;
  });
  return made("div", "war-confetti", ...pieces);
}

// Every hand in order, top card first. The box never shrinks within a game, so that the page below keeps still.
export function showHands(node, record, game) {
  node.hidden = !record;
  const shown = record?.hands ? JSON.stringify([record.hands, record.piles]) : "";
  if (node.game !== game || !record) node.style.minHeight = "";
  node.game = game;
  if (node.shown === shown) return;
  node.shown = shown;
  const cards = (names) => made("ol", "", ...names.split(" ").filter(Boolean).map((name) => made("li", "", name)));
  const hands = (shown ? record.hands : []).map((hand, seat) => {
    const about = hand ? " · top card first" : record.piles[seat] ? " · no cards in hand" : " · out";
    const pile = record.piles[seat] ? [made("p", "", "and a side pile, to be shuffled"), cards(record.piles[seat])] : [];
    return made("div", `war-hand war-${SEATS[seat]}`, made("p", "", made("b", "", SEATS[seat].toUpperCase()), about), cards(hand), ...pile);
  });
  node.replaceChildren(...hands);
  if (shown) node.style.minHeight = `${node.offsetHeight}px`;
}

// A line for each seat through `points`, which are [turn, cards by seat], on a chart so many `turns` wide.
export function showTrail(node, points, turns) {
  node.hidden = !points;
  if (!points) return;
  const [chart, dealt] = [node.querySelector("svg"), points[0][1]];
  const cards = dealt.reduce((sum, held) => sum + held);
  const lines = dealt.map((_, seat) => {
    const path = [points[0], ...points].map(([turn, holds]) => `${turn},${cards - holds[seat]}`);
    return `<polyline class="war-${SEATS[seat]}" points="${path.join(" ")}"/>`;
  });
  chart.setAttribute("viewBox", `0 0 ${turns} ${cards}`);
  chart.innerHTML = lines.join("");
  node.querySelector("em").hidden = points.length > 1;
  node.querySelector("span").textContent = `0 to ${cards} cards, over turns 0 to ${spelt(turns)}`;
}
