/** Reads a JSON list of [pattern, flags], and prints a list of what is wrong with each: "" if nothing is. */
import { json } from "node:stream/consumers";
import { check } from "recheck";

// Steps are counted and the search is seeded, so a busy machine gives the same verdicts.
const UNTIMED = { timeout: null, attackTimeout: null, incubationTimeout: null, seedingTimeout: null };
// A pattern that is too large to be proved quick is attacked instead, and this bounds the effort.
const EFFORT = { maxIteration: 3, maxNFASize: 5000, maxInitialGenerationSize: 100, maxGenerationSize: 30 };

const verdicts = [];
for (const [pattern, flags] of await json(process.stdin)) {
  const { status, complexity, attack, error } = await check(pattern, flags, { ...UNTIMED, ...EFFORT });
  if (status === "safe") verdicts.push("");
  else if (status === "vulnerable") verdicts.push(`Slow (${complexity.summary}) on ${attack.pattern}`);
  else verdicts.push(`Could not be checked: ${error.message ?? error.kind}`);
}
console.log(JSON.stringify(verdicts));
