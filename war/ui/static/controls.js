// The controls that `controls.py` draws. Each shows what the address says, and edits it. None keeps a value.

/** @import { Edit } from "./protocol.js" */
import * as address from "./address.js";
import { outerPath } from "./cloud.js";
import { modeOf, presetChanges, presetOf, settingsIn, tapped, variantEdited } from "./edits.js";
import { numberTyped } from "./numbers.js";
import { marks } from "./protocol.js";

const TYPING_PAUSE = 600;
/**
 * The control being dragged or typed in, and its value before. All of that is one entry of the history.
 * @type {{ control: HTMLInputElement, before: string, merge: boolean } | null}
 */
let gesture = null;
/**
 * What stands in a private box, once that is not simply what the address says. It may hold pupils' names, so the
 * server reads it, and amends the address with as much of it as may be shared.
 * @type {string | null}
 */
let draft = null;

const settings = () => settingsIn(address.tidy().query, address.schema);
const isNumberBox = (/** @type {Element} */ control) => control.matches(".war-number [data-name]");
const opened = () => settings().open?.split(".").filter(Boolean) ?? [];
// A fold has a key of its own, and then those of whatever it holds.
const isOpen = (keys = "") => keys.split(".").some((key) => opened().includes(key));

/** @type {(root: HTMLElement, tell: (event: import("./state.js").Event) => void) => void} */
export function listenToControls(root, tell) {
  /** @type {(text: string | null, wait?: number) => void} */
  function setDraft(text, wait) {
    draft = text;
    tell({ type: "want", wanted: { draft }, wait });
  }
  root.addEventListener("input", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    if (marks(control).private) setDraft(control.value, TYPING_PAUSE);
    else onInput(control);
  });
  for (const type of ["change", "focusout"]) {
    root.addEventListener(type, () => {
      endGesture();
      tell({ type: "typed" });
    });
  }
  root.addEventListener("keydown", stepByArrow);
  address.listen((before, { travelled, amended, wait }) => {
    if (travelled) gesture = null;
    if (travelled && draft !== null) setDraft(null);
    // Text that came in a link stays in its box when the server takes it out of the address.
    const linked = settingsIn(before.query, address.schema)[marks(root.querySelector("[data-private]")).name ?? ""];
    if (amended && linked && draft === null) setDraft(linked);
    if (amended || wait === null) return;
    for (const complaint of root.querySelectorAll(".war-range")) complaint.textContent = "";
  });
}

// Compare's opening variants are not in the address until one of them is edited.
/** @type {(control: Element) => Edit} */
function unwritten(control) {
  const { variants = {} } = marks(control.closest("[data-variants]"));
  return address.schema.variants.filter((name) => name in settings()).length < 2 ? variants : {};
}

// The setting that holds a control's rule, if it is not the visitor's own. The map has one only at times.
/** @type {(control: Element) => { name: string, text: string } | null} */
function variantOf(control) {
  const { variant: name } = marks(control);
  if (!name || !(address.schema.variants.includes(name) || name in settings())) return null;
  return { name, text: { ...unwritten(control), ...settings() }[name] ?? "default" };
}

/** @type {(control: Element) => string} */
function valueOf(control) {
  const [{ name = "", fallback }, { schema, current }, variant] = [marks(control), address, variantOf(control)];
  const from = variant ? settingsIn(variant.text, schema) : settings();
  if (marks(control).private && draft !== null) return draft;
  if (name === "mode") return modeOf(address.tidy(), schema);
  if (name === "preset") return presetOf(from, schema) || (fallback ?? "");
  return from[name] ?? fallback ?? schema.pages[current.page].defaults[name] ?? "";
}

/** @type {(control: Element, value: string | null, how?: address.How) => void} */
function set(control, value, how) {
  const [{ name = "", also, start }, { schema }, variant] = [marks(control), address, variantOf(control)];
  if (name === "mode") return address.switchMode(value ?? "", start);
  let changes = name === "preset" ? presetChanges(value ?? "", schema) : { [name]: value };
  if (variant) {
    const text = variantEdited(variant.text, changes, schema);
    const isPreset = name === "preset" && !settingsIn(text, schema).players;
    changes = { [variant.name]: isPreset ? value : text };
  }
  address.edit({ ...unwritten(control), ...also, ...changes }, how);
}

/** @type {(slider: HTMLInputElement, value: string) => void} */
function showSlider(slider, value) {
  const { steps = [] } = marks(slider);
  const exact = steps.findIndex(([step]) => step === value);
  const below = steps.findLastIndex(([step]) => +step <= +value);
  const label = steps[exact]?.[1] ?? (isNaN(+value) ? value : (+value).toLocaleString("en"));
  slider.value = String(exact < 0 ? Math.max(below, 0) : exact);
  slider.setAttribute("aria-valuetext", label);
  slider.style.setProperty("--filled", String(+slider.value / +slider.max));
  const output = slider.parentElement?.querySelector("output");
  if (output && output.textContent !== label) output.textContent = label;
}

/** @param {Element} root */
export function showSettings(root) {
  for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("[data-name]"))) {
    const [value, beingTyped] = [valueOf(control), isNumberBox(control) && control === gesture?.control];
    if (control.type === "range") showSlider(control, value);
    else if (control.type === "checkbox") control.checked = value === "true";
    else if (control.type === "button") control.setAttribute("aria-pressed", String(control.value === value));
    else if (control.value !== value && !beingTyped) control.value = value;
  }
  for (const fold of root.querySelectorAll("[data-fold]"))
    fold.setAttribute("aria-expanded", String(isOpen(marks(fold).fold)));
  for (const body of root.querySelectorAll("[data-folded]"))
    body.toggleAttribute("hidden", !isOpen(marks(body).folded));
  for (const link of root.querySelectorAll("nav [data-page]")) {
    const { page = "" } = marks(link);
    link.setAttribute("href", outerPath(address.href(address.pageAsLeft(page))));
    link.setAttribute("aria-current", page === address.current.page ? "page" : "false");
  }
  // Where a host frames the app, a link that is copied or opened in another tab leads to the whole page.
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (root.querySelectorAll("a[href]:not([download])"))) {
    if (outerPath(link.pathname) !== link.pathname) link.pathname = outerPath(link.pathname);
  }
}

/** @type {(box: HTMLInputElement) => string | null} */
function numberIn(box) {
  const number = numberTyped(box.value, Boolean(marks(box).whole));
  const [low, high] = ["min", "max"].map((end) => Number(box.getAttribute(`aria-value${end}`)));
  return number !== null && low <= number && number <= high ? String(number) : null;
}

/** @param {KeyboardEvent} event */
function stepByArrow(event) {
  const [box, step] = [/** @type {HTMLInputElement} */ (event.target), { ArrowUp: 1, ArrowDown: -1 }[event.key]];
  if (!step || !isNumberBox(box)) return;
  event.preventDefault();
  const before = box.value;
  box.value = String(Math.round(Number(numberIn(box))) + step);
  if (numberIn(box) === null) box.value = before;
  else onInput(box);
}

/** @type {(box: Element, refused: boolean) => void} */
function complain(box, refused) {
  const place = box.parentElement?.querySelector(".war-range");
  if (place) place.textContent = refused ? (marks(box).range ?? "") : "";
}

/** @param {HTMLInputElement} control */
function onInput(control) {
  if (!marks(control).name) return;
  if (gesture?.control !== control) gesture = { control, before: valueOf(control), merge: false };
  const [{ merge, before }, from] = [gesture, address.current];
  if (control.type === "range") set(control, (marks(control).steps ?? [])[+control.value][0], { merge });
  else if (control.type === "checkbox") set(control, String(control.checked));
  else if (control.type === "textarea") set(control, control.value, { merge, wait: TYPING_PAUSE });
  else if (isNumberBox(control)) set(control, numberIn(control) ?? (before || null), { merge, wait: TYPING_PAUSE });
  else set(control, control.value);
  if (isNumberBox(control)) complain(control, control.value !== "" && numberIn(control) === null);
  if (gesture) gesture.merge ||= from !== address.current;
}

// A number box that is left empty goes back to its default, unless the page's mode rests on its having a value.
function endGesture() {
  const ended = gesture;
  gesture = null;
  if (!ended || !isNumberBox(ended.control)) return;
  const { control: box, merge } = ended;
  const needed = (marks(box).name ?? "") in address.schema.pages[address.current.page].markers;
  if (box.value === "" && !needed) set(box, null, { merge });
  else complain(box, numberIn(box) === null);
}

// Acts on a button. Returns false if it cannot until the server has drawn the present address.
/** @type {(button: HTMLButtonElement, fresh: boolean) => boolean} */
export function press(button, fresh) {
  const { name, fold, changes, tap } = marks(button);
  if (name) set(button, button.value || null); // A choice of nothing takes the setting out of the address.
  if (fold) {
    const keys = fold.split(".");
    const open = isOpen(fold) ? opened().filter((key) => !keys.includes(key)) : [...opened(), keys[0]];
    address.edit({ open: open.join(".") });
  }
  if (changes) address.edit({ ...unwritten(button), ...changes });
  const { cards: pack } = marks(button.closest("[data-cards]"));
  if (!tap || !pack) return true;
  // Plain names are edited here. Anything else needs the server's reading, and a text with a mistake stays as words.
  const words = (settings()[pack.setting] ?? "").split(/\s+/).filter(Boolean);
  const plain = words.every((word) => pack.names.includes(word));
  if (plain || fresh) address.edit({ [pack.setting]: tapped(plain ? words : (pack.read ?? words), tap).join(" ") });
  return plain || fresh;
}
