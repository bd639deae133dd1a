// What passes between the server and the browser. `protocol.py` has the same types, with the meaning of
// each field, and a test holds the two equal. `schema.py` writes the Schema.

/** @typedef {Record<string, string | null>} Edit */
/** @typedef {{ page: string, query: string }} Address */
/** @typedef {{ name: string, data: string }} SentFile */

/**
 * @typedef {object} Request
 * @property {string} page
 * @property {string} query
 * @property {number} number
 * @property {string} tab
 * @property {number} poll
 * @property {number} extensions
 * @property {string[]} ahead
 * @property {(SentFile & { new: boolean }) | null} upload
 * @property {string | null} draft
 * @property {boolean} stand_in
 * @property {string | null} file
 * @property {string | null} qr
 */

/**
 * @typedef {object} Reply
 * @property {string} page
 * @property {string} query
 * @property {number} number
 * @property {string} [title]
 * @property {string} understood
 * @property {Partial<Record<"ask" | "lead" | "rules" | "rest", string>>} parts
 * @property {boolean} only
 * @property {boolean} running
 * @property {Edit | null} amend
 * @property {string[]} neighbours
 * @property {Reply[]} ahead
 * @property {SentFile | null} file
 * @property {string | null} qr
 */

/**
 * The server's `data-*` attributes, once read.
 * @typedef {object} Marks
 * @property {string} [key]
 * @property {string} [name]
 * @property {string} [variant]
 * @property {Edit} [variants]
 * @property {string} [fallback]
 * @property {Edit} [also]
 * @property {string} [start]
 * @property {[string, string][]} [steps]
 * @property {boolean} [private]
 * @property {boolean} [whole]
 * @property {string} [range]
 * @property {{ setting: string, names: string[], read: string[] | null }} [cards]
 * @property {Tap} [tap]
 * @property {Edit} [changes]
 * @property {string} [page]
 * @property {string} [figure]
 * @property {boolean} [waits]
 * @property {"copy" | "embed" | "keep" | "more" | "picture" | "qr" | "rules"} [job]
 * @property {string} [about]
 * @property {string} [file]
 * @property {string} [fold]
 * @property {string} [folded]
 * @property {boolean} [toTable]
 * @property {string} [element]
 * @property {string} [cites]
 * @property {string} [shows]
 * @property {boolean} [only]
 */

/** @typedef {{ add?: string, undo?: boolean, most?: number, copies?: number }} Tap */

/**
 * @typedef {object} PageSchema
 * @property {string[]} names Every setting, in the order that links give them.
 * @property {Record<string, string>} defaults
 * @property {Record<string, string>} markers The first setting of each mode, with the value that it starts at.
 * @property {string[]} typed
 * @property {Record<string, string[]>} modes
 * @property {Record<string, string>} owners
 * @property {Record<string, string[]>} resets
 * @property {Record<string, string[]>} questions
 * @property {string[]} quiet
 */

/**
 * @typedef {object} Schema
 * @property {Record<string, PageSchema>} pages
 * @property {string[]} rules
 * @property {Record<string, string>} ruleDefaults
 * @property {Record<string, string>} presets
 * @property {string[]} shared
 * @property {string[]} variants
 */

/**
 * What a page starts from. `served` is the reply whose parts came in the HTML.
 * @typedef {object} Setup
 * @property {Schema} schema
 * @property {string | null} origin
 * @property {Record<"page" | "plotly" | "draw", string>} addresses
 * @property {Reply} served
 */

const AS_JSON = ["variants", "also", "steps", "cards", "tap", "changes"];
const FLAGS = ["private", "whole", "waits", "toTable", "only"];

/** @type {(node: Element | null | undefined) => Marks} */
export function marks(node) {
  const given = Object.entries(/** @type {HTMLElement | null} */ (node)?.dataset ?? {});
  return Object.fromEntries(
    given.map(([name, text = ""]) => [name, AS_JSON.includes(name) ? JSON.parse(text) : FLAGS.includes(name) || text]),
  );
}
