// The card table. It plays from a window of turns held in the browser, so stepping needs no server.
// It reports the turn when it comes to rest or nears the window's edge, and is sent the window around it.

const PLAYER = `
  <div class="war-felt">
    ${["a", "b"].map((side) => `
      <div class="war-seat war-${side}">
        <div class="war-stack"><div class="war-card war-back"><b></b></div><span></span></div>
        <div class="war-laid"></div>
      </div>`).join('<p class="war-call"></p>')}
  </div>
  <div class="war-transport">
    <button class="war-button" data-go="start" aria-label="Back to the deal">Start</button>
    <button class="war-button" data-go="back" aria-label="Back one turn">‹ Back</button>
    <button class="war-button war-primary" data-go="play">Play</button>
    <button class="war-button" data-go="step" aria-label="Forward one turn">Step ›</button>
    <button class="war-button" data-go="war">Next war</button>
    <button class="war-button" data-go="end" aria-label="To the last turn">End</button>
  </div>
  <input type="range" min="0" aria-label="Drag to a turn">
  <div class="war-where">
    <label>Turn <input type="number" min="0"> <span></span></label>
    <label><select></select> turns a second</label>
  </div>
  <div class="war-plot"><div class="war-chart" role="img" aria-label="Each player's cards and aces over the game"></div><i></i></div>
  <ol class="war-log" aria-label="The latest turns"></ol>`;

const EDGE = 150;
const PIPS = { J: "♞", Q: "♛", K: "♚", A: "★", Joker: "☺" };

function made(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function card(name, faceUp) {
  const element = made("div", `war-card ${faceUp ? "war-face" : "war-back war-down"}`);
  if (faceUp) element.append(made("i", "", name), made("b", "", PIPS[name]?.concat("\ufe0e") ?? name), made("i", "", name));
  else element.append(made("small", "", name === "Joker" ? "Jo" : name));
  element.title = faceUp ? name : `${name}, face down`;
  const slot = made("span", "");
  slot.append(element);
  return slot;
}

class Player {
  constructor(parent) {
    this.root = made("div", "war-player");
    this.root.innerHTML = PLAYER;
    parent.append(this.root);
    this.find = (selector) => this.root.querySelector(selector);
    this.reported = new Set();
    const moves = {
      start: () => 0,
      back: () => this.turn - 1,
      step: () => this.turn + 1,
      war: () => this.nextWar() ?? this.turn,
      end: () => this.data.turns,
    };
    for (const button of this.root.querySelectorAll("button")) {
      const move = moves[button.dataset.go];
      button.onclick = move ? () => this.jump(move()) : () => this.play(!this.timer);
    }
    this.find("[type=range]").oninput = (event) => this.jump(+event.target.value);
    this.find("[type=number]").onchange = (event) => this.jump(Math.round(+event.target.value));
    this.find("select").onchange = () => this.play(Boolean(this.timer));
  }

  update(data, report) {
    const newGame = data.id !== this.data?.id;
    // A turn that this table never reported comes from the address bar, as after the Back button.
    const moved = data.turn !== this.data?.turn && !this.reported.has(data.turn);
    [this.data, this.report] = [data, report];
    if (newGame || moved) {
      this.stop();
      this.turn = data.turn;
      this.find("select").replaceChildren(...data.speeds.map((n) => new Option(n, n, false, n === data.speed)));
    }
    if (newGame || data.turn === this.turn) this.reported.clear();
    this.find(".war-chart").style.height = `${data.height}px`;
    plot(this.find(".war-chart"), data.figure, data.plotly);
    this.show();
  }

  record(turn) {
    return this.data.window[turn - this.data.first];
  }

  nextWar() {
    if (!this.record(this.turn)) return null;
    for (let turn = this.turn + 1; this.record(turn); turn++) if (this.record(turn).depth) return turn;
    return this.data.laterWar;
  }

  jump(turn) {
    this.stop();
    this.turn = Math.max(0, Math.min(turn, this.data.turns));
    this.show();
    this.reportSoon(this.record(this.turn) ? 400 : 80);
  }

  play(playing) {
    this.stop();
    if (playing) {
      if (this.turn === this.data.turns) this.turn = 0;
      this.timer = setInterval(() => this.tick(), 1000 / this.find("select").value);
    }
    this.show();
    this.reportSoon(0);
  }

  tick() {
    if (this.record(this.turn + 1)) this.turn += 1;
    if (this.turn === this.data.turns) return this.play(false);
    const ahead = Math.min(this.turn + EDGE, this.data.turns);
    if (!this.record(ahead) && !(Date.now() - this.reportedAt < 1000)) this.reportSoon(0);
    this.show();
  }

  stop() {
    clearInterval(this.timer);
    clearTimeout(this.pending);
    this.timer = null;
  }

  reportSoon(delay) {
    clearTimeout(this.pending);
    this.pending = setTimeout(() => {
      this.reported.add(this.turn);
      this.reportedAt = Date.now();
      this.report({ id: this.data.id, turn: this.turn, speed: +this.find("select").value });
    }, delay);
  }

  show() {
    const { turn, data } = this;
    for (const input of this.root.querySelectorAll("input")) {
      input.max = data.turns;
      if (this.shown !== `${data.id} ${turn}` || input !== document.activeElement) input.value = turn;
    }
    this.find(".war-where span").textContent = `of ${data.turns.toLocaleString("en")}`;
    this.find("[data-go=play]").textContent = this.timer ? "Pause" : "Play";
    const spent = { start: !turn, back: !turn, step: turn === data.turns, end: turn === data.turns, war: !this.nextWar() };
    for (const [move, off] of Object.entries(spent)) this.find(`[data-go=${move}]`).ariaDisabled = off;
    this.find(".war-call").ariaLive = this.timer ? "off" : "polite";
    const [left, right] = data.margins;
    this.find(".war-plot > i").style.left = `calc(${left}px + (100% - ${left + right}px) * ${turn / data.turns})`;

    const record = this.record(turn);
    this.root.classList.toggle("war-waiting", !record);
    this.root.classList.toggle("war-fast", Boolean(this.timer) && this.find("select").value > 5);
    if (!record || this.shown === `${data.id} ${turn}`) return;
    this.shown = `${data.id} ${turn}`;
    ["a", "b"].forEach((side, i) => this.showSeat(side, record, i));
    this.find(".war-call").textContent = turn === data.turns ? `${record.call} ${data.ending}` : record.call;
    const recent = [4, 3, 2, 1, 0].flatMap((back) => this.record(turn - back)?.lines ?? []).slice(-5);
    this.find(".war-log").replaceChildren(...recent.reverse().map((line) => made("li", "", line)));
  }

  showSeat(side, record, i) {
    const seat = this.find(`.war-seat.war-${side}`);
    const holds = record.holds[i];
    seat.classList.toggle("war-won", record.winner === side);
    seat.classList.toggle("war-out", holds === 0);
    seat.querySelector(".war-stack b").textContent = holds;
    seat.querySelector(".war-stack span").textContent = `${side.toUpperCase()}'s cards`;
    const laid = record.lays[i].flatMap((cards) => cards.map((name, n) => card(name, n === cards.length - 1)));
    seat.querySelector(".war-laid").replaceChildren(...laid);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const player = (parentElement.player ??= new Player(parentElement));
  player.update(data, (where) => setTriggerValue("rest", where));
  return () => {
    player.stop();
    unplot(player.find(".war-chart"));
  };
}
