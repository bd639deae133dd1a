// The card table and its buttons. It shows the address's turn, and moves by editing the address.
// `card_table.py` sends the turns around that one, so the server is asked only on entering another stretch.

import * as address from "./address.js";
import { showSettings } from "./controls.js";
import { sameFigures, settingsIn } from "./edits.js";
import { felt, hands, log, TIE_TIME, turnOf, withCommas } from "./felt.js";
import { buttons, destination, reach } from "./moves.js";
import { numberTyped } from "./numbers.js";
import { patch } from "./patch.js";
import { marks } from "./protocol.js";

const PARTS = `<div class="war-card-table">
  <div class="war-table-top"></div>
  <div class="war-transport">
    <button class="war-button" data-go="start" aria-label="Start from the deal">Start</button>
    <button class="war-button" data-go="back" aria-label="Back one turn">‹ Back</button>
    <button class="war-button war-primary" data-go="play">Play</button>
    <button class="war-button" data-go="step" aria-label="Step one turn">Step ›</button>
    <button class="war-button" data-go="war"></button>
    <button class="war-button" data-go="end">End</button>
  </div>
  <input type="range" class="war-scrubber" min="0" aria-label="Drag to a turn">
  <div class="war-where">
    <label class="war-turn">
      Turn <input type="text" role="spinbutton" inputmode="numeric" autocomplete="off" aria-label="Turn">
      <span class="war-of"></span><span class="war-range" role="alert"></span>
    </label>
    <label class="war-speed"><select data-name="speed"></select> turns a second</label>
    <label class="war-field war-switch">
      <span>Show every hand<i aria-hidden="true">↓</i></span><input type="checkbox" role="switch" data-name="hands">
    </label>
    <button class="war-button" data-go="reveal"></button>
  </div>
  <div class="war-open-hands"></div>
  <ol class="war-log" aria-label="The latest turns"></ol></div>`;

const SLOW = 2; // Up to this speed a war is played out card by card, and takes longer than other turns.
const GATHER_TIME = 170;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** What a turn gets beyond its usual time, in milliseconds. @param {import("./felt.js").Turn} turn */
const timeToRead = ({ ties = 0, leaves, sums }) => ties * TIE_TIME + (ties || leaves ? 700 : 0) + (sums ? 1000 : 0);

/** @returns {import("./moves.js").Place} */
export function place({ page, query } = address.tidy()) {
  const given = { ...address.schema.pages[page].defaults, ...settingsIn(query, address.schema) };
  const turn = Number.isSafeInteger(+given.turn) ? +given.turn : 0;
  return { turn, speed: +given.speed, hands: given.hands === "true", reveal: given.reveal === "true" };
}

export default class CardTable {
  game = /** @type {import("./felt.js").Game} */ ({});
  playing = false;
  timer = 0;
  /** "Next war" and "End", pressed before the game that they are for had come. @type {string[]} */
  waiting = [];
  /** @type {Animation[]} */
  gathering = [];
  dragging = false;
  boundForTheHands = false;
  removed = new AbortController();

  /** @param {HTMLElement} node */
  constructor(node) {
    node.insertAdjacentHTML("beforeend", PARTS);
    this.node = /** @type {HTMLElement} */ (node.lastElementChild);
    this.page = /** @type {HTMLElement} */ (node.closest(".war-page"));
    this.box = this.find(".war-turn input");
    this.scrubber = this.find(".war-scrubber");
    this.scrubber.oninput = () => ((this.dragging = true), this.jump(+this.scrubber.value));
    this.scrubber.onchange = () => ((this.dragging = false), this.show());
    this.box.onfocus = () => this.play(false);
    this.box.onblur = () => this.show();
    this.box.onchange = () => this.typed(numberTyped(this.box.value, true));
    this.box.onkeydown = ({ key }) => {
      if (key === "ArrowUp" || key === "ArrowDown") this.press(key === "ArrowUp" ? "step" : "back");
    };
    this.find("[data-name=hands]").onchange = () => (this.boundForTheHands = place().hands);
    this.page.addEventListener("click", (event) => this.clicked(event), { signal: this.removed.signal });
    this.removed.signal.onabort = address.listen((before, how) => this.moved(before, how));
    // The answer to a new address may leave this game as it was, and then brings no `update`.
    this.watcher = new MutationObserver(() => setTimeout(() => this.arrive()));
    this.watcher.observe(this.page, { attributeFilter: ["data-state"] });
  }

  remove() {
    this.stop();
    this.removed.abort();
    this.watcher.disconnect();
  }

  /** @param {import("./felt.js").Game} game */
  update(game) {
    if (game.id !== this.game.id) this.find(".war-open-hands").style.minHeight = "";
    this.game = game;
    patch(this.find("select"), game.speeds.map((speed) => `<option>${speed}</option>`).join(""));
    showSettings(this.node);
    this.show();
  }

  find = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (this.node.querySelector(selector));
  say = (/** @type {string} */ message) => void (this.find(".war-range").textContent = message);

  // While another game is on its way, this one's turns and ending say nothing about the address.
  get stale() {
    return this.page.dataset.state === "stale";
  }

  /** @type {(before: typeof address.current, how: address.How) => void} */
  moved(before, { travelled, byTable }) {
    if (!byTable) {
      const elsewhere = travelled || !sameFigures(before, address.current, address.schema);
      if (elsewhere || place(before).turn !== place().turn) this.stop();
      if (elsewhere) this.say("");
    }
    if (address.current.page === "replay") this.show();
  }

  /** @param {Event} event */
  clicked(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (button?.dataset.go) this.press(button.dataset.go);
    else if (button && marks(button).toTable) {
      this.boundForTheHands = Boolean(marks(button).changes?.hands);
      if (!this.boundForTheHands) this.find(".war-felt").scrollIntoView({ block: "center", behavior: "smooth" });
      setTimeout(() => this.show());
    }
  }

  /** @param {string} move */
  press(move) {
    const [{ turn, reveal }, { end }] = [place(), this.game];
    this.say("");
    if (move === "play") this.play(!this.playing);
    else if (move === "reveal" && !reveal) this.edit({ reveal: "true" });
    else if (move === "reveal") this.edit({ reveal: null, ...(end && turn >= end.turn && { turn: null }) });
    else if (move === "war" || move === "end") {
      this.stop([...this.waiting, move]);
      this.edit(move === "end" ? { reveal: "true" } : {}); // Only then is a long game played through.
    } else this.jump({ back: turn - 1, step: turn + 1 }[move] ?? 0);
  }

  typed(/** @type {number | null} */ turn) {
    if (turn !== null && turn >= 0 && (this.stale || turn <= this.game.last)) this.jump(turn);
    else this.say(reach(this.game, place()).refusal);
  }

  jump(/** @type {number} */ turn) {
    this.stop();
    this.say("");
    this.goTo(turn);
  }

  goTo(/** @type {number} */ wanted) {
    const turn = Math.max(0, this.stale ? wanted : Math.min(wanted, this.game.last));
    // The deal counts as a stretch of its own, since the charts come with the first turn.
    const [from, to] = [place().turn, turn].map((number) => (number ? Math.floor(number / this.game.stretch) : -1));
    this.edit({ turn: String(turn) }, from === to ? null : 0);
  }

  /** @type {(changes: Record<string, string | null>, wait?: number | null) => void} */
  edit(changes, wait = 0) {
    address.edit(changes, { wait, byTable: true });
    this.show();
  }

  play(/** @type {boolean} */ playing) {
    this.stop();
    this.playing = playing;
    if (!playing) return this.show();
    if (this.stale || place().turn < this.game.last) return this.tick();
    this.goTo(0);
    this.timer = setTimeout(() => this.tick(), 600);
  }

  /** @returns {void} */
  tick() {
    const { turn, speed } = place();
    const next = !this.stale && turnOf(this.game, turn + 1);
    if (next) this.goTo(turn + 1);
    else this.show();
    if (!this.stale && place().turn >= this.game.last) return this.play(false);
    const acted = next && speed <= SLOW && !calm.matches;
    const lasts = next ? 1000 / speed + (acted ? timeToRead(next) : 0) : 100;
    if (acted) this.gatherAfter(lasts - GATHER_TIME);
    this.timer = setTimeout(() => this.tick(), lasts);
  }

  // Each card slides to whoever takes it, or out of the game, just before the next are laid.
  gatherAfter(/** @type {number} */ delay) {
    this.gathering = [...this.node.querySelectorAll("[data-pile]")].flatMap((stack) =>
      [...this.node.querySelectorAll(`[data-taker="${stack.getAttribute("data-pile")}"]`)].map((card) => {
        const [from, to] = [card.getBoundingClientRect(), stack.getBoundingClientRect()];
        const gone = { translate: `${to.x - from.x}px ${to.y - from.y}px`, scale: 0.6, opacity: 0.2 };
        return card.animate([{}, gone], { delay, duration: GATHER_TIME, easing: "ease-in", fill: "forwards" });
      }),
    );
  }

  stop(waiting = /** @type {string[]} */ ([])) {
    clearTimeout(this.timer);
    [this.playing, this.waiting] = [false, waiting];
    for (const animation of this.gathering.splice(0)) animation.cancel();
  }

  // Makes a move that was waiting. An ending that has been reached stays shown, and no turn lies beyond it.
  arrive() {
    if (this.stale || !this.game.id || this.removed.signal.aborted) return;
    const [{ turn, reveal }, { end, last }] = [place(), this.game];
    const there = this.waiting.length ? destination(this.waiting[0], this.game, turn) : null;
    if (there !== null) {
      this.waiting.shift();
      if (typeof there === "string") this.say(there);
      else this.goTo(there);
    } else if (end && turn > last) {
      this.edit({ turn: String(last), reveal: "true" });
      this.say(`There is no turn ${withCommas(turn)}. This game's turns go from 0 to ${withCommas(last)}.`);
    } else if (end && turn >= end.turn && !reveal) this.edit({ reveal: "true" });
  }

  show() {
    if (!this.game.id) return;
    const [{ game, playing }, at] = [this, place()];
    const now = turnOf(game, at.turn);
    queueMicrotask(() => this.arrive());
    this.showControls(at);
    this.node.classList.toggle("war-waiting", !now);
    this.node.classList.toggle("war-fast", playing && at.speed > SLOW);
    this.node.classList.toggle("war-hands-shown", at.hands);
    if (now || !game.window.length) patch(this.find(".war-table-top"), felt(game, at.turn, !playing));
    if (!now) return;
    patch(this.find(".war-log"), log(game, at.turn));
    // The box of hands never shrinks within a game, so that the page below keeps still.
    const box = this.find(".war-open-hands");
    patch(box, at.hands ? hands(now) : "");
    box.style.minHeight = at.hands ? `${box.offsetHeight}px` : "";
    if (!this.boundForTheHands || !at.hands || !now.hands || this.stale) return;
    this.boundForTheHands = false;
    box.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  showControls(/** @type {import("./moves.js").Place} */ at) {
    const [{ spent, labels }, { most, of }] = [buttons(this.game, at, this.playing), reach(this.game, at)];
    const button = (/** @type {string} */ move) => this.find(`[data-go=${move}]`);
    for (const [move, off] of Object.entries(spent)) button(move).setAttribute("aria-disabled", off);
    // `patch` leaves a label that is unchanged. Replacing the text under a finger would lose the tap.
    for (const [move, label] of Object.entries(labels)) patch(button(move), label);
    button("war").hidden = !this.game.wars;
    this.find(".war-of").textContent = of;
    if (!this.dragging) this.scrubber.max = String(most);
    this.scrubber.value = String(at.turn);
    this.box.setAttribute("aria-valuenow", String(at.turn));
    const typing = document.activeElement === this.box && this.box.defaultValue === String(at.turn);
    if (!typing) this.box.value = this.box.defaultValue = String(at.turn);
  }
}
