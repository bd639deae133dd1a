import assert from "node:assert/strict";
import { test } from "node:test";
import {
  carried,
  edited,
  linked,
  presetChanges,
  presetOf,
  sameFigures,
  settingsIn,
  stillOwed,
  tapped,
  undoing,
} from "../../war/ui/static/edits.js";
import { at, schema } from "./made_up.js";

const STOPPED = "explore?games=1000&view=log&asked=5000000";

for (const [link, changes, gives] of [
  ["explore?seed=7", { face_down: "3" }, "explore?face_down=3&seed=7"],
  ["explore?face_down=3&view=log", { face_down: "2" }, "explore?view=log"],
  ["explore?preset=american", { short: null }, "explore?face_down=3"],
  ["explore?only=lengths&embed=true", { seed: "2" }, "explore?seed=2&only=lengths&embed=true"],
  ["replay?game=5&turn=40", { game: "6" }, "replay?game=6"],
  ["replay?game=5&turn=40", { game: "5" }, "replay?game=5&turn=40"],
  [STOPPED, { view: null }, "explore?games=1000&asked=5000000"],
  [STOPPED, { face_down: "3" }, "explore?face_down=3&games=5000000&view=log"],
  [STOPPED, { games: "20" }, "explore?games=20&view=log"],
  [STOPPED, { asked: null }, "explore?games=5000000&view=log"],
]) {
  test(`${link} edited by ${JSON.stringify(changes)}`, () =>
    assert.deepEqual(edited(at(link), changes, schema), at(gives)));
}

for (const [from, left, gives] of [
  ["explore?face_down=3&view=log", "compare?seed=9&minutes=30", "compare?face_down=3&minutes=30"],
  ["explore?seed=9", "replay?seed=9&game=4&turn=7", "replay?seed=9&game=4&turn=7"],
  ["explore?face_down=1", "replay?game=4&turn=7", "replay?face_down=1&game=4"],
  [STOPPED, "compare", "compare?games=5000000"],
  ["compare?games=5000000", STOPPED, STOPPED],
  ["compare?games=1000", STOPPED, "explore?games=1000&view=log"],
  ["compare?games=5000000&seed=2", STOPPED, "explore?games=5000000&seed=2&view=log"],
  ["explore?games=all", "replay?games=10", "replay"],
  ["replay", "explore?games=all", "explore?games=all"],
  ["replay?games=10", "explore?games=all", "explore?games=10"],
  ["explore?embed=true", "replay", "replay?embed=true"],
]) {
  test(`from ${from} to the page left as ${left}`, () =>
    assert.deepEqual(carried(at(from), at(left), schema), at(gives)));
}

for (const [before, after, gives] of [
  ["compare?face_down=3&v1=american", "compare?short=draw&v1=default", { face_down: "3", short: null, v1: "american" }],
  ["compare?v1=american", "compare?v1=american&section=map", {}],
  ["explore?games=all", "replay", {}],
  [STOPPED, "replay?games=5000000", {}],
]) {
  test(`what a link from ${before} to ${after} borrows`, () =>
    assert.deepEqual(undoing(at(before), at(after), [...schema.shared, ...schema.variants], schema), gives));
}

for (const [changes, left] of [
  [{ view: "log" }, ["face_down", "seed", "v1"]],
  [{ short: "draw" }, ["seed", "v1"]],
  [{ seed: "5" }, ["face_down", "v1"]],
  [{ v1: null }, ["face_down", "seed"]],
]) {
  test(`borrowed settings that are edited by ${JSON.stringify(changes)} become the visitor's own`, () =>
    assert.deepEqual(Object.keys(stillOwed({ face_down: "3", seed: null, v1: "american" }, changes, schema)), left));
}

for (const [link, gives] of [
  ["compare?section=map", "compare?section=map&v1=american&minutes=30"],
  ["compare?seed=4&section=bedtime&minutes=20", "compare?seed=4&section=bedtime&v1=american&across=short&minutes=20"],
  ["compare", "compare?across=short&minutes=30"],
]) {
  test(`the link ${link} replaces the rules and its own section's question alone`, () => {
    const left = at("compare?face_down=3&section=bedtime&v1=american&across=short&minutes=30");
    assert.deepEqual(linked(at(link), left, schema), at(gives));
  });
}

test("a preset leaves the players, and is still known with them", () => {
  const { query } = edited(at("explore?face_down=5&players=4"), presetChanges("american", schema), schema);
  assert.equal(query, "face_down=3&short=last-card&players=4");
  assert.equal(presetOf(settingsIn(query, schema), schema), "american");
});

test("only quiet settings leave the figures the same", () => {
  assert.ok(sameFigures(at("replay?game=2&turn=5"), at("replay?game=2&open=log"), schema));
  assert.ok(!sameFigures(at("replay?game=2"), at("replay?game=3"), schema));
  assert.ok(!sameFigures(at("replay"), at("explore"), schema));
});

test("a tap keeps within the pack and the hand", () => {
  assert.deepEqual(tapped(["A", "K"], { add: "A", copies: 2 }), ["A", "K", "A"]);
  assert.deepEqual(tapped(["A", "A"], { add: "A", copies: 2 }), ["A", "A"]);
  assert.deepEqual(tapped(["A", "K"], { add: "2", most: 2 }), ["A", "K"]);
  assert.deepEqual(tapped(["A", "Kign"], { undo: true }), ["A"]);
});
