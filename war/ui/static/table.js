// The card table and its buttons. It shows the address's turn, and moves by editing the address.
// `card_table.py` sends the turns around that one, so the server is asked only on entering another stretch.

import * as address from "./address.js";
import { showSettings } from "./controls.js";
import { sameFigures, settingsIn } from "./edits.js";
import { Felt, LOG_LINES, made, showHands, showLog, showTrail, spelt } from "./felt.js";

const PARTS = `
  <div class="war-felt"></div>
  <div class="war-transport">
    <button class="war-button" data-go="start" aria-label="Back to the deal">Start</button>
    <button class="war-button" data-go="back" aria-label="Back one turn">‹ Back</button>
    <button class="war-button war-primary" data-go="play">Play</button>
    <button class="war-button" data-go="step" aria-label="Forward one turn">Step ›</button>
    <button class="war-button" data-go="war">Next war</button>
    <button class="war-button" data-go="end">End</button>
  </div>
  <input type="range" class="war-scrubber" min="0" aria-label="Drag to a turn">
  <div class="war-where">
    <label class="war-turn">
      Turn <input type="number" min="0" step="1" aria-label="Turn" data-name="turn" data-whole>
      <span class="war-of"></span><span class="war-range" role="alert"></span>
    </label>
    <label class="war-speed"><select data-name="speed" aria-label="Turns a second"></select> turns a second</label>
    <label class="war-field war-switch"><span>Show every hand</span><input type="checkbox" role="switch" data-name="hands"></label>
    <button class="war-button" data-go="reveal"></button>
  </div>
  <div class="war-open-hands"></div>
  <ol class="war-log" aria-label="The latest turns"></ol>
  <div class="war-trail">
    <p><b>Cards held so far</b><span></span></p>
    <svg preserveAspectRatio="none" role="img" aria-label="Each player's cards, up to this turn"></svg>
    <em>A line for each player grows here as the game is played.</em>
  </div>`;

const SLOW = 2; // Up to this speed a war is played out card by card, and takes longer than other turns.

// A length for the slider and the trail that lies beyond this turn. The game's own would give the ending away.
const horizon = (turn, length = 50) => (length > turn ? length : horizon(turn, 2 * length));

function place({ page, query } = address.tidy()) {
  const { turn, speed, hands, reveal } = { ...address.schema.pages[page].defaults, ...settingsIn(query, address.schema) };
  return { turn: Number.isSafeInteger(+turn) ? +turn : 0, speed: +speed, hands: hands === "true", reveal: reveal === "true" };
}

const tables = new Set();
address.listen((before, how) => tables.forEach((table) => table.moved(before, how)));

export default class CardTable {
  constructor(node) {
    this.node = node.appendChild(Object.assign(made("div", "war-card-table"), { innerHTML: PARTS }));
    this.page = node.closest(".war-page");
    this.felt = new Felt(this.find(".war-felt"));
    for (const button of this.node.querySelectorAll("[data-go]")) button.onclick = () => this.press(button.dataset.go);
    Object.assign(this.find(".war-scrubber"), {
      oninput: ({ target }) => ((this.dragging = true), this.jump(+target.value)),
      onchange: () => ((this.dragging = false), this.show()),
    });
    this.find("[type=number]").onfocus = () => this.play(false);
    this.find("[data-name=hands]").onchange = ({ target }) => (this.boundForTheHands = target.checked);
    this.clicked = (event) => this.clickedElsewhere(event);
    this.page.addEventListener("click", this.clicked);
    // The answer to a new address may leave this game as it was, and then brings no `update`.
    this.watcher = new MutationObserver((changes) => {
      if (!this.stale && changes.some(({ oldValue }) => oldValue === "stale")) setTimeout(() => this.arrive());
    });
    this.watcher.observe(this.page, { attributeFilter: ["data-state"], attributeOldValue: true });
    tables.add(this);
  }

  remove() {
    clearTimeout(this.timer);
    this.page.removeEventListener("click", this.clicked);
    this.watcher.disconnect();
    tables.delete(this);
  }

  update(data) {
    if (!this.data) this.find("select").append(...data.speeds.map((speed) => new Option(speed)));
    this.data = data;
    showSettings(this.node);
    this.show();
  }

  find = (selector) => this.node.querySelector(selector);
  record = (turn) => this.data.window[turn - this.data.first];

  // While another game is on its way, this one's turns and ending say nothing about the address.
  get stale() {
    return this.page.dataset.state === "stale";
  }

  moved(before, { travelled, byTable }) {
    if (!this.data) return;
    if (!byTable) {
      const elsewhere = travelled || !sameFigures(before, address.current, address.schema);
      if (elsewhere || place(before).turn !== place().turn) this.stop();
      if (elsewhere) this.say("");
    }
    if (address.current.page === "replay") this.show();
  }

  press(move) {
    const { turn, reveal } = place();
    const { end } = this.data;
    this.say("");
    if (move === "play") this.play(!this.playing);
    else if (move === "war") this.nextWar(turn);
    else if (move === "end") this.toTheEnd();
    else if (move !== "reveal") this.jump({ start: 0, back: turn - 1, step: turn + 1 }[move]);
    else if (!reveal) this.edit({ reveal: "true" });
    else this.edit({ reveal: null, ...(end && turn >= end.turn && { turn: null }) });
  }

  clickedElsewhere({ target, clientX }) {
    const chart = target.closest('.war-chart[data-key="outline"]');
    if (target.closest("[data-to-table]")) {
      this.play(false);
      this.boundForTheHands = true;
      setTimeout(() => this.show());
    } else if (chart && this.data.end && !this.stale) {
      const [{ left, width }, { l, r }] = [chart.getBoundingClientRect(), this.data.margins];
      this.jump(Math.round(this.data.end.turn * Math.min((clientX - left - l) / (width - l - r), 1)));
    }
  }

  scrollToTheHands() {
    this.boundForTheHands = false;
    this.find(".war-open-hands").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  trail(turn) {
    const { trail, first, window } = this.data;
    return [...trail, ...window.slice(0, turn - first + 1).map(({ holds }, later) => [first + later, holds])];
  }

  nextWar(turn) {
    const war = this.data.wars?.find((later) => later > turn);
    if (this.stale) return;
    if (war) this.jump(war);
    else if (this.record(turn)) this.say(this.data.end ? "No more wars come in this game." : "No war comes in the next few thousand turns.");
  }

  // A long game's last turn is not known until it has been played through.
  toTheEnd() {
    this.stop();
    this.boundForTheEnd = true;
    this.edit({ reveal: "true" });
  }

  jump(turn) {
    this.stop();
    this.goTo(turn);
  }

  goTo(wanted) {
    const turn = Math.max(0, this.stale ? wanted : Math.min(wanted, this.data.last));
    const stretch = (number) => Math.floor(number / this.data.stretch);
    this.edit({ turn: String(turn) }, stretch(turn) === stretch(place().turn) ? null : 0);
  }

  edit(changes, wait = 0) {
    address.edit(changes, { wait, byTable: true });
    this.show();
  }

  play(playing) {
    this.stop();
    this.playing = playing;
    if (playing && !this.stale && place().turn >= this.data.last) this.goTo(0);
    else if (playing) return this.tick();
    this.show();
    if (playing) this.timer = setTimeout(() => this.tick(), 600);
  }

  tick() {
    const { turn, speed } = place();
    const next = !this.stale && this.record(turn + 1);
    if (next) this.goTo(turn + 1);
    else this.show();
    if (!this.stale && place().turn >= this.data.last) return this.play(false);
    const lasts = next ? 1000 / speed + (speed <= SLOW ? this.felt.warTime(next) : 0) : 100;
    if (next && speed <= SLOW) this.felt.gatherAfter(lasts);
    this.timer = setTimeout(() => this.tick(), lasts);
  }

  stop() {
    clearTimeout(this.timer);
    this.playing = this.boundForTheEnd = false;
    this.felt.leaveLying();
  }

  say(message) {
    this.find(".war-range").textContent = message;
  }

  // An ending that has been reached stays shown, and no turn lies beyond it.
  arrive() {
    if (this.stale || !this.data?.end || !tables.has(this)) return;
    const [{ turn, reveal }, { end, last }] = [place(), this.data];
    if (this.boundForTheEnd) this.jump(end.turn);
    else if (turn > last) {
      this.edit({ turn: String(last), reveal: "true" });
      this.say(`There is no turn ${spelt(turn)}. This game's turns go from 0 to ${spelt(last)}.`);
    } else if (turn >= end.turn && !reveal) this.edit({ reveal: "true" });
  }

  show() {
    const now = place();
    queueMicrotask(() => this.arrive());
    this.showButtons(now);
    this.showPlace(now);
    const record = this.record(now.turn);
    this.node.classList.toggle("war-waiting", !record);
    this.node.classList.toggle("war-fast", Boolean(this.playing) && now.speed > SLOW);
    if (!record && !this.data.window.length) this.felt.wait(this.data, `Playing on to turn ${spelt(now.turn)}…`);
    if (!record) return;
    showHands(this.find(".war-open-hands"), now.hands && record, this.data.id);
    if (this.boundForTheHands && now.hands && record.hands && !this.stale) this.scrollToTheHands();
    showTrail(this.find(".war-trail"), !now.reveal && this.trail(now.turn), horizon(now.turn));
    this.felt.show(this.data, now.turn, record, this.record(now.turn - 1), !this.playing);
    showLog(this.find(".war-log"), Array.from({ length: LOG_LINES }, (_, back) => this.record(now.turn - back)), this.data.wars !== null);
  }

  showButtons({ turn, reveal }) {
    const { end, last, wars } = this.data;
    const button = (move) => this.find(`[data-go=${move}]`);
    const noWarLeft = reveal && end && !wars?.some((later) => later > turn);
    const spent = { start: !turn, back: !turn, step: turn >= last, war: noWarLeft, end: turn === end?.turn };
    for (const [move, off] of Object.entries(spent)) button(move).ariaDisabled = Boolean(off);
    button("war").hidden = !wars;
    const labels = {
      play: this.playing ? "Pause" : turn >= last ? "Again" : "Play",
      end: reveal && end?.loop != null ? "Repeat" : "End",
      reveal: reveal ? "Hide the ending" : "Show the ending",
    };
    // Replacing the text under a finger, many times a second, would lose the tap.
    for (const [move, label] of Object.entries(labels)) if (button(move).textContent !== label) button(move).textContent = label;
  }

  showPlace({ turn, reveal }) {
    const { end, last, margins } = this.data;
    const [box, scrubber] = [this.find("[type=number]"), this.find(".war-scrubber")];
    const told = reveal && end;
    box.max = last;
    box.ariaValueMax = told ? null : ""; // A screen reader must not give the length away either.
    box.dataset.range = `This must be a whole number from 0 to ${spelt(last)}.`;
    this.find(".war-of").textContent = told && end.loop === null ? `of ${spelt(last)}` : "";
    if (!this.dragging) scrubber.max = told ? horizon(turn - 1, end.turn) : horizon(turn);
    scrubber.value = turn;
    const chart = this.page.querySelector('.war-chart[data-key="outline"]');
    if (!chart || !end) return;
    const lapped = turn > end.turn && end.loop !== null ? end.loop + ((turn - end.loop) % (end.turn - end.loop)) : turn;
    chart.style.setProperty("--now", `calc(${margins.l}px + (100% - ${margins.l + margins.r}px) * ${Math.min(lapped / end.turn, 1)})`);
  }
}
