import assert from "node:assert/strict";
import { test } from "node:test";
import { felt, hands, log } from "../../war/ui/static/felt.js";

const all = (html, pattern) => [...html.matchAll(pattern)].map((found) => found.slice(1).join(" ").trim());
const words = (html) =>
  html
    .replace(/<[^>]*>/g, " ")
    .replace(/\s+/g, " ")
    .trim();
const call = (html) => words(html.match(/<p class="war-call".*?<\/p>/s)[0]);
const up = (name, ties, taker) => [name, ties, true, taker];
const down = (name, ties, taker) => [name, ties, false, taker];

// A takes the first trick. Then A and C tie, C wins the war, and A has a card back. B is out.
const GAME = {
  id: "g",
  players: 3,
  first: 0,
  wars: [2],
  cardsUp: 1,
  howToWatch: "Watch.",
  end: null,
  window: [
    { call: "Dealt.", holds: [4, 2, 6] },
    {
      call: "A takes 3.",
      holds: [6, 1, 5],
      winner: 0,
      ties: 0,
      fighters: [],
      lines: ["one"],
      laid: [[up("Joker", 0, 0)], [up("2", 0, 0)], [up("10", 0, 0)]],
    },
    {
      call: "C takes 6.",
      holds: [4, 0, 8],
      winner: 2,
      ties: 1,
      fighters: [0, 2],
      lines: ["tie", "two"],
      laid: [
        [up("K", 0, 2), down("4", 1, 0), up("3", 1, 2)],
        [up("5", 0, 2)],
        [up("K", 0, 2), down("6", 1, 2), up("9", 1, 2)],
      ],
    },
  ],
};

test("the bar gives each seat, in its colour, a length of the cards that it holds", () => {
  const bars = (turn) => all(felt(GAME, turn), /<i class="war-(\w)" style="flex-grow: (\d+)"/g);
  assert.deepEqual(bars(0), ["a 4", "b 2", "c 6"]);
  assert.deepEqual(bars(2), ["a 4", "b 0", "c 8"]);
});

test("a pile has its name, its count and a thickness to match, and the old count until a war is settled", () => {
  assert.deepEqual(all(felt(GAME, 1), /<span>(\w)<\/span><div><b>(\d+)/g), ["A 6", "B 1", "C 5"]);
  assert.deepEqual(all(felt(GAME, 1), /--share: ([\d.]+)/g).map(Number), [6 / 12, 1 / 12, 5 / 12]);
  assert.deepEqual(all(felt(GAME, 1), /<s [^>]*>(\d+)/g), []);
  assert.deepEqual(all(felt(GAME, 2), /<s [^>]*>(\d+)/g), ["6", "1", "5"]);
});

test("the seats say who won, who fights, who watches and who is out", () => {
  assert.deepEqual(all(felt(GAME, 1), /"war-seat ([^"]*)/g), ["war-a war-won", "war-b", "war-c"]);
  assert.deepEqual(all(felt(GAME, 2), /"war-seat ([^"]*)/g), [
    "war-a war-fights",
    "war-b war-out war-watches",
    "war-c war-won war-fights",
  ]);
  assert.deepEqual(all(felt(GAME, 2), /war-badge[^>]*>([^<]*)/g), ["At war", "Out", "At war"]);
  assert.deepEqual(
    felt(GAME, 2)
      .split("war-call")
      .map((side) => all(side, /"war-seat war-(\w)/g)),
    [["a", "b"], ["c"]],
  );
});

test("each card shows its side at its moment, and is bound for whoever takes it", () => {
  const cards = all(
    felt(GAME, 2),
    /"war-(up|down)" data-taker="(\d)"><div style="--after: (\d+)ms"[^>]*title="([^"]*)/g,
  );
  assert.deepEqual(cards.slice(0, 4), ["up 2 0 K", "down 0 315 4, face down", "up 2 900 3", "up 2 0 5"]);
  assert.deepEqual(all(felt(GAME, 1), /<i>(\w+)<\/i>/g), ["Jo", "2", "10"]);
});

test("the call names the war, and the ending only on its turn", () => {
  const over = { ...GAME, end: { turn: 2, says: "C wins.", winner: 2, loop: null } };
  assert.deepEqual(
    [1, 2].map((turn) => call(felt(over, turn))),
    ["A takes 3.", "War! C takes 6. C wins."],
  );
  assert.deepEqual(
    [1, 2].map((turn) => felt(over, turn).includes("war-confetti")),
    [false, true],
  );
  assert.deepEqual(all(felt(over, 2), /war-badge[^>]*>([^<]*)/g), ["At war", "Out", "Winner!"]);
  assert.equal(call(felt({ ...GAME, window: [] }, 5000)), "Playing on to turn 5,000…");
});

test("an endless game says which turn has come round again", () => {
  const endless = { ...GAME, first: 1000, end: { turn: 30, says: "", winner: null, loop: 10 } };
  assert.match(call(felt(endless, 1001)), /just as they were after turn 21\./);
});

test("the log has the newest line first, and holds back those of a war", () => {
  assert.deepEqual(all(log(GAME, 2), /<li[^>]*?(war-new)?(?:" style[^>]*)?>(\w+)/g), [
    "war-new two",
    "war-new tie",
    "one",
  ]);
  assert.equal(words(log(GAME, 0)), "Watch.");
});

test("each seat's sums come with their cards, and keep their place at the deal", () => {
  const sums = [[["7 × 8 = 56", 0]], [], [["9 × 2 = 18", 1]]];
  const game = { ...GAME, cardsUp: 2, window: [GAME.window[0], { ...GAME.window[2], sums }] };
  assert.deepEqual(all(felt(game, 1), /(\d+)ms; --letters: \d+">([^<]*) <b>(\d+)/g), [
    "0 7 × 8 = 56",
    "900 9 × 2 = 18",
  ]);
  assert.deepEqual(
    [felt(game, 0), felt(GAME, 1)].map((html) => all(html, /"war-sum"/g).length),
    [3, 0],
  );
});

test("cards that are put aside are bound for a pile of their own, and there is no cry of war", () => {
  const laid = [[up("7", 0, null)], [up("7", 0, null)]];
  const tie = { call: "They go.", holds: [1, 2], ties: 0, fighters: [], laid, leaves: true, aside: 6 };
  const html = felt({ ...GAME, players: 2, window: [tie] }, 0);
  assert.equal(call(html), "A tie! They go.");
  assert.deepEqual(all(html, /data-(?:taker|pile)="(\w+)"/g), ["0", "null", "1", "null", "null"]);
  assert.match(words(html), /Put aside 6$/);
  assert.doesNotMatch(words(html), /war/i);
  assert.doesNotMatch(felt(GAME, 2), /Put aside/);
});

test("a browser is told not to translate the cards", () => {
  assert.equal(all(felt(GAME, 1), /class="war-laid[^>]*translate="no"/g).length, 3);
  assert.match(hands({ hands: ["A"] }), /<ol translate="no"><li>A/);
});

test("the hands are in order, with any side pile", () => {
  const shown = hands({ hands: ["A 10", "", ""], piles: ["", "2 3", ""] });
  assert.deepEqual(all(shown, /<li>(\w+)<\/li>/g), ["A", "10", "2", "3"]);
  assert.equal(
    words(shown),
    "A · top card first A 10 B · no cards in hand and a side pile, to be shuffled 2 3 C · out",
  );
});

test("a war's cards go in rows only where they would hide each other", () => {
  const rows = (players, cards) => {
    const turn = { holds: Array(players).fill(1), ties: 1, laid: [Array(cards).fill(up("2", 1, 0))] };
    return all(felt({ ...GAME, players, window: [turn] }, 0), /war-crowded" style="--across: (\d+)/g);
  };
  assert.deepEqual([rows(2, 10), rows(4, 4), rows(6, 3)], [[], [], []]);
  assert.deepEqual([rows(2, 13), rows(4, 10), rows(6, 4), rows(6, 13)], [["8"], ["5"], ["4"], ["5"]]);
});
