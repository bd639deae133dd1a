import assert from "node:assert/strict";
import { test } from "node:test";
import { buttons, destination, reach } from "../../war/ui/static/moves.js";

const GAME = { first: 0, window: Array(246).fill({}), wars: [7, 90], last: 245, end: { turn: 245, loop: null } };
const LONG = { ...GAME, last: 1_000_000, end: null };
const ENDLESS = { ...LONG, end: { turn: 245, loop: 45 } };

test("Next war and End lead to their turns, or wait until those are known", () => {
  assert.deepEqual(
    [0, 7, 90].map((turn) => destination("war", GAME, turn)),
    [7, 90, "No more wars come in this game."],
  );
  assert.match(destination("war", LONG, 90), /next few thousand turns/);
  assert.equal(destination("war", LONG, 9000), null);
  assert.deepEqual(
    [GAME, LONG].map((game) => destination("end", game, 0)),
    [245, null],
  );
});

test("until the ending is shown, the controls are the same for a game of any length", () => {
  for (const turn of [0, 49, 50, 91, 244]) {
    const hidden = { turn, reveal: false };
    for (const game of [GAME, ENDLESS]) {
      assert.deepEqual(
        [reach(game, hidden), buttons(game, hidden, false)],
        [reach(LONG, hidden), buttons(LONG, hidden, false)],
      );
    }
  }
  assert.deepEqual(
    [0, 49, 50, 244].map((turn) => reach(GAME, { turn }).most),
    [50, 50, 100, 400],
  );
});

test("once it is shown, they give the length, and what is spent", () => {
  const atTheEnd = { turn: 245, reveal: true };
  assert.deepEqual(reach(GAME, atTheEnd), {
    most: 245,
    of: "of 245",
    refusal: "This must be a whole number from 0 to 245.",
  });
  assert.deepEqual(buttons(GAME, atTheEnd, false), {
    spent: { start: false, back: false, step: true, war: true, end: true },
    labels: { play: "Again", end: "End", reveal: "Hide the ending" },
  });
});

test("an endless game goes on past its repeat", () => {
  const lapped = { turn: 246, reveal: true };
  assert.deepEqual([reach(ENDLESS, lapped).most, reach(ENDLESS, lapped).of], [490, ""]);
  assert.deepEqual(buttons(ENDLESS, lapped, true).labels, { play: "Pause", end: "Repeat", reveal: "Hide the ending" });
});
