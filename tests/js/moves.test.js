import assert from "node:assert/strict";
import { test } from "node:test";
import { buttons, destination, reach, seenFrom } from "../../war/ui/static/moves.js";

const GAME = {
  tieWord: "war",
  first: 0,
  window: Array(246).fill({}),
  wars: [7, 90],
  last: 245,
  end: { turn: 245, loop: null },
};
const LONG = { ...GAME, last: 1_000_000, end: null };
const ENDLESS = { ...LONG, end: { turn: 245, loop: 45 } };

test("Next war and End lead to their turns, or wait until those are known", () => {
  assert.deepEqual(
    [0, 7, 90].map((turn) => destination("war", GAME, turn)),
    [7, 90, "No more wars come in this game."],
  );
  assert.match(destination("war", LONG, 90), /next few thousand turns/);
  assert.equal(destination("war", { ...GAME, tieWord: "tie" }, 90), "No more ties come in this game.");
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
    labels: { play: "Again", war: "Next war", end: "End", reveal: "Hide the ending" },
  });
});

test("an endless game goes on past its repeat", () => {
  const lapped = { turn: 246, reveal: true };
  assert.deepEqual([reach(ENDLESS, lapped).most, reach(ENDLESS, lapped).of], [490, ""]);
  assert.deepEqual(buttons(ENDLESS, lapped, true).labels, {
    play: "Pause",
    war: "Next war",
    end: "Repeat",
    reveal: "Hide the ending",
  });
});

const FIGURE = {
  data: [
    { x: [0, 60, 61], y: [26, 30, 52], name: "A", marker: { size: [8, 0, 0], color: "blue" }, text: null },
    { x: [0, 60, 61, 61, 60, 0], y: [1, 2, 3, 4, 5, 6] }, // A band goes out and back.
  ],
  layout: { meta: null, shapes: [], xaxis: { showgrid: false } },
};

test("until the ending is shown, a chart stops at the turn and its axis says nothing of the rest", () => {
  const { data, layout } = seenFrom(FIGURE, 60);
  assert.deepEqual(data, [
    { x: [0, 60], y: [26, 30], name: "A", marker: { size: [8, 0], color: "blue" }, text: null },
    { x: [0, 60, 60, 0], y: [1, 2, 5, 6] },
  ]);
  assert.deepEqual(layout.xaxis, { showgrid: false, range: [0, 100] });
  assert.equal(seenFrom({ ...FIGURE, data: [{ x: [0, 1], showlegend: true }] }, 0).data[0].mode, "markers");
});

test("once it is shown, a chart is whole and marks the turn, on its first lap", () => {
  const told = { ...FIGURE, layout: { ...FIGURE.layout, meta: { turn: 61, loop: 41 } } };
  assert.deepEqual(seenFrom(told, 5).data, FIGURE.data);
  assert.deepEqual(
    [5, 61, 62, 103].map((turn) => seenFrom(told, turn).layout.shapes[0].x0),
    [5, 61, 42, 43],
  );
});
