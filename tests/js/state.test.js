import assert from "node:assert/strict";
import { test } from "node:test";
import { BETWEEN_REQUESTS, initial, next, PATIENCE, READY, standing, trouble } from "../../war/ui/static/state.js";
import { at, schema } from "./made_up.js";

function replyTo({ page, query, number = 0 }, more = {}) {
  const usual = {
    understood: query,
    only: false,
    running: false,
    amend: null,
    neighbours: [],
    ahead: [],
    file: null,
    qr: null,
  };
  return { page, query, number, parts: { ask: "", lead: `${page}?${query}` }, ...usual, ...more };
}

function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

// A browser that keeps time, and notes what it is told to do.
class Tab {
  now = 0;
  due = null;
  sent = [];
  effects = [];

  constructor(link = "explore", more = {}) {
    this.state = initial(schema, at(link), replyTo(at(link), more));
    this.reply(at(link), more);
  }

  tell(event) {
    const [state, effects] = next(frozen(this.state), frozen(event), this.now);
    this.state = state;
    this.effects.push(...effects);
    for (const effect of effects) {
      if (effect.type === "send") this.sent.push(effect.request);
      if (effect.type === "timer") this.due = effect.delay === null ? null : this.now + effect.delay;
      if (effect.type === "present") this.shown = effect.reply.parts.lead ?? this.shown;
      if (effect.type === "present") this.tell({ type: "painted" });
    }
  }

  wait(time) {
    const end = this.now + time;
    while (this.due !== null && this.due <= end) {
      [this.now, this.due] = [this.due, null];
      this.tell({ type: "due" });
    }
    this.now = end;
  }

  move(link, how = {}) {
    this.tell({ type: "moved", address: at(link), how });
    this.wait(BETWEEN_REQUESTS);
    return this.sent.at(-1);
  }

  reply = (request, more) => this.tell({ type: "reply", reply: replyTo(request, more) });
  done = (type) => this.effects.filter((effect) => effect.type === type);

  get standing() {
    return standing(this.state);
  }
}

test("a served answer that is whole needs no request", () => {
  const tab = new Tab("explore?seed=2");
  assert.deepEqual([tab.standing, tab.sent, trouble(tab.state)], ["ready", [], ""]);
});

test("a page that was served for only part of its link asks again", () => {
  const tab = new Tab("explore?seed=2", { query: "" });
  assert.deepEqual([tab.standing, tab.sent.map(({ query }) => query)], ["stale", ["seed=2"]]);
});

test("a refusal is shown, and its request is sent again", () => {
  const tab = new Tab();
  const request = tab.move("explore?seed=2");
  tab.tell({ type: "refused", why: "No room." });
  tab.wait(PATIENCE);
  assert.deepEqual([trouble(tab.state), tab.sent], ["No room.", [request, request]]);
});

test("a drag sends few requests, and the last is for where it ended", () => {
  const tab = new Tab();
  for (let seed = 2; seed < 22; seed++) {
    tab.tell({ type: "moved", address: at(`explore?seed=${seed}`), how: {} });
    tab.wait(10);
  }
  tab.wait(BETWEEN_REQUESTS);
  assert.deepEqual(
    tab.sent.map(({ query }) => query),
    ["seed=2", "seed=9", "seed=17", "seed=21"],
  );
});

test("a late reply is shown as stale, and an older one after it is not shown", () => {
  const tab = new Tab();
  const [first, second, third] = [2, 3, 4].map((seed) => tab.move(`explore?seed=${seed}`));
  tab.reply(second);
  tab.reply(first);
  assert.deepEqual([tab.standing, tab.shown], ["stale", "explore?seed=3"]);
  tab.reply(third);
  assert.deepEqual([tab.standing, tab.shown, tab.due], ["ready", "explore?seed=4", null]);
});

test("a late reply does not replace figures that are right again", () => {
  const tab = new Tab();
  const away = tab.move("explore?seed=2");
  tab.move("explore");
  tab.reply(away);
  assert.deepEqual([tab.standing, tab.shown], ["ready", "explore?"]);
});

test("a reply for a page that has been left is not shown, and its edit is not made", () => {
  const tab = new Tab();
  const left = tab.move("explore?games=9000000");
  tab.move("replay");
  tab.reply(left, { amend: { games: "5" } });
  assert.deepEqual([tab.standing, tab.shown, tab.done("amend")], ["stale", "explore?", []]);
});

test("a lost request is sent again, ever less often, and the visitor is told until it is answered", () => {
  const tab = new Tab();
  const request = tab.move("explore?seed=2");
  tab.wait(PATIENCE);
  assert.match(trouble(tab.state), /slow to answer/);
  tab.wait(6 * PATIENCE);
  assert.deepEqual(tab.sent, [request, request, request, request]);
  tab.reply(request);
  assert.deepEqual([tab.standing, trouble(tab.state), tab.due], ["ready", "", null]);
});

test("while the line is lost the page says so and sends nothing, and then it asks at once", () => {
  const tab = new Tab();
  tab.tell({ type: "line", open: false });
  tab.move("explore?seed=2");
  tab.wait(120_000);
  assert.deepEqual([tab.sent, trouble(tab.state).includes("connection is lost")], [[], true]);
  tab.tell({ type: "line", open: true });
  assert.deepEqual([tab.sent.map(({ query }) => query), trouble(tab.state)], [["seed=2"], ""]);
});

test("a running page is polled until its games are all played", () => {
  const tab = new Tab();
  tab.reply(tab.move("explore?games=9000000"), { running: true });
  tab.wait(BETWEEN_REQUESTS);
  assert.deepEqual([tab.standing, tab.sent.at(-1).poll], ["running", 1]);
  tab.reply(tab.sent.at(-1));
  assert.deepEqual([tab.standing, tab.due], ["ready", null]);
});

test("a reply with no figures leaves the old ones stale", () => {
  const tab = new Tab();
  tab.reply(tab.move("explore?seed=2"), { parts: { ask: "" }, running: true });
  assert.deepEqual([tab.standing, tab.shown], ["stale", "explore?"]);
});

test("a quiet edit needs no server", () => {
  const tab = new Tab("replay");
  tab.move("replay?turn=5", { wait: null });
  assert.deepEqual([tab.standing, tab.sent], ["ready", []]);
});

test("typing is sent after a pause, or as soon as it ends", () => {
  const tab = new Tab();
  tab.move("explore?seed=12", { wait: 600 });
  assert.equal(tab.sent.length, 0);
  tab.tell({ type: "typed" });
  tab.tell({ type: "typed" });
  assert.equal(tab.sent.length, 1);
});

test("neighbours are drawn ahead, and shown without the server", () => {
  const [tab, neighbours] = [new Tab(), ["face_down=3&seed=2"]];
  tab.reply(tab.move("explore?seed=2"), { neighbours });
  tab.wait(READY.pause);
  assert.deepEqual(tab.sent.at(-1).ahead, neighbours);
  tab.reply(tab.sent.at(-1), { neighbours, ahead: [replyTo(at("explore?face_down=3&seed=2"))] });
  assert.equal(tab.due, null);
  tab.move("explore?face_down=3&seed=2");
  assert.deepEqual([tab.standing, tab.shown], ["ready", "explore?face_down=3&seed=2"]);
});

test("a server that never draws ahead is not asked for ever", () => {
  const tab = new Tab();
  tab.move("explore?seed=2");
  for (let round = 0; round < 3 * READY.rounds && tab.due !== null; round++) {
    tab.reply(tab.sent.at(-1), { neighbours: ["seed=3"] });
    tab.wait(READY.pause);
  }
  assert.equal(tab.sent.length, 1 + READY.rounds);
});

test("presses among stale figures wait for the fresh ones, unless the page is left", () => {
  const tab = new Tab();
  const request = tab.move("explore?seed=2");
  for (const key of ["one", "two"]) tab.tell({ type: "wait", key });
  tab.reply(request);
  tab.move("explore?seed=3");
  tab.tell({ type: "wait", key: "three" });
  tab.reply(tab.move("replay"));
  assert.deepEqual(tab.done("press"), [{ type: "press", keys: ["one", "two"] }]);
});

test("a figure is marked once, when its page has its figures", () => {
  const tab = new Tab();
  tab.reply(tab.move("compare", { figure: "wars" }), { parts: { ask: "" }, running: true });
  assert.deepEqual(tab.done("mark"), []);
  tab.wait(BETWEEN_REQUESTS);
  tab.reply(tab.sent.at(-1));
  tab.reply(tab.sent.at(-1));
  assert.deepEqual(tab.done("mark"), [{ type: "mark", figure: "wars" }]);
});

test("a file is saved once, however often its reply comes", () => {
  const [tab, file] = [new Tab(), { name: "a.csv", data: "" }];
  tab.tell({ type: "want", wanted: { file: "a.csv" } });
  tab.reply(tab.sent[0], { file });
  tab.reply(tab.sent[0], { file });
  assert.deepEqual(tab.done("save"), [{ type: "save", file }]);
});

test("an upload makes an entry of its own in the history, and is sent until the visitor's next edit", () => {
  const tab = new Tab("replay");
  tab.tell({ type: "want", wanted: { upload: { name: "a.txt", data: "", new: true } } });
  tab.reply(tab.sent[0], { amend: { game: "2" } });
  assert.deepEqual(tab.done("amend"), [{ type: "amend", changes: { game: "2" }, merge: false }]);
  assert.equal(tab.move("replay?game=2", { amended: true }).upload.new, false);
  assert.equal(tab.move("replay?game=3").upload, null);
});

test("whatever is lost, late or reordered, figures are ready only for their address, and in the end are", () => {
  for (let seed = 1; seed <= 300; seed++) {
    let chance = seed;
    const below = (count) => (chance = (chance * 48271) % 2147483647) % count;
    const [tab, inFlight] = [new Tab(), []];
    for (let step = 0; step < 40; step++) {
      inFlight.push(...tab.sent.splice(0));
      const request = inFlight.length && below(2) ? inFlight.splice(below(inFlight.length), 1)[0] : null;
      if (request && below(4)) tab.reply(request, { running: !below(3), neighbours: below(2) ? [request.query] : [] });
      else if (below(2)) tab.move(`${["explore", "replay"][below(2)]}?seed=${2 + below(3)}`);
      else if (below(3)) tab.wait(below(2 * PATIENCE));
      else tab.tell({ type: "line", open: Boolean(below(2)) });
      if (tab.standing !== "stale")
        assert.equal(tab.shown, `${tab.state.address.page}?${tab.state.address.query}`, `seed ${seed}`);
    }
    if (tab.state.line === "lost") tab.tell({ type: "line", open: true });
    for (let round = 0; round < 3; round++) {
      tab.wait(6 * PATIENCE);
      for (const request of [...tab.sent.splice(0), ...inFlight.splice(0)]) tab.reply(request);
    }
    assert.deepEqual([tab.standing, trouble(tab.state)], ["ready", ""], `seed ${seed}`);
  }
});
