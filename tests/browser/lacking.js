/** Prints, as JSON, the built-ins that any of the oldest browsers lacks: [owner, member], or [owner] for a whole one. */
import { has, mdn, OLDEST } from "../lint/oldest.js";

const lacked = (feature) => feature?.__compat && !Object.keys(OLDEST).every((browser) => has(browser, feature));
// MDN lists `Iterator` as old, since iterators are. Its constructor stands for the global name.
const isNew = (name, feature) => lacked(feature) || (name in mdn.javascript.builtins && lacked(feature[name]));

const found = Object.entries({ ...mdn.api, ...mdn.javascript.builtins }).flatMap(([owner, feature]) => [
  ...Object.keys(feature)
    .filter((member) => lacked(feature[member]))
    .map((member) => [owner, member.replace(/_static$/, "").replace(/^(.+)_event$/, "on$1")]),
  ...(isNew(owner, feature) ? [[owner]] : []),
]);
console.log(JSON.stringify(found));
