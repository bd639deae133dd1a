// Numbers as people type them. The browser's own number box drops the comma of 2,5 before any script sees it.

const THOUSANDS = /^[-+]?[1-9]\d{0,2}([, ]\d{3})+$/;
const WHOLE = /^[-+]?\d+$/;
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)$/;

// A comma marks thousands where it can, and otherwise the decimals. A `whole` 1.000 may be either, so it is refused.
/** @type {(typed: string, whole: boolean) => number | null} */
export function numberTyped(typed, whole) {
  const text = typed.normalize("NFKC").trim().replace("−", "-");
  const plain = THOUSANDS.test(text) ? text.replace(/[, ]/g, "") : text.replace(",", ".");
  return (whole ? WHOLE : DECIMAL).test(plain) ? +plain : null;
}
