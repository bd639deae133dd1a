import assert from "node:assert/strict";
import { test } from "node:test";
import { numberTyped } from "../../war/ui/static/numbers.js";

test("a comma marks decimals or thousands, and is never dropped", () => {
  const typed = ["2,5", "2.5", " 0,125", ",5", "1,000", "1 000 000", "−3", "２", "2,5,1", "1e3", "", "x"];
  const read = typed.map((text) => numberTyped(text, false));
  assert.deepEqual(read, [2.5, 2.5, 0.125, 0.5, 1000, 1000000, -3, 2, null, null, null, null]);
});

test("a whole number has no decimals, not even three zeros", () => {
  const read = ["25", "1,000", "2,5", "1.000", "10,00"].map((text) => numberTyped(text, true));
  assert.deepEqual(read, [25, 1000, null, null, null]);
});
