// The controls that `controls.py` draws. Each shows what the address says, and edits it. None keeps a value.

import * as address from "./address.js";
import { modeOf, presetChanges, presetOf, settingsIn, tapped, variantEdited } from "./edits.js";

const TYPING_PAUSE = 600;
const json = (text) => JSON.parse(text ?? "{}");
let gesture; // The control being dragged or typed in, and its value before. All of that is one history entry.

const settings = () => settingsIn(address.tidy().query, address.schema);

// Compare's opening variants are not in the address until one of them is edited.
function unwritten(control) {
  const given = json(control.closest("[data-variants]")?.dataset.variants);
  return address.schema.variants.filter((name) => name in settings()).length < 2 ? given : {};
}

// The setting that holds a control's rule, if it is not the visitor's own. The map has one only at times.
function variantOf({ dataset: { variant } }) {
  return address.schema.variants.includes(variant) || variant in settings() ? variant : undefined;
}

function variantText(control) {
  return { ...unwritten(control), ...settings() }[control.dataset.variant] ?? "default";
}

function valueOf(control) {
  const { name, fallback } = control.dataset;
  const { schema, current } = address;
  const from = variantOf(control) ? settingsIn(variantText(control), schema) : settings();
  if (name === "mode") return modeOf(address.tidy(), schema);
  if (name === "preset") return presetOf(from, schema);
  return from[name] ?? fallback ?? schema.pages[current.page].defaults[name] ?? "";
}

function set(control, value, how) {
  const { name, also, start } = control.dataset;
  const [{ schema }, variant] = [address, variantOf(control)];
  if (name === "mode") return address.switchMode(value, start);
  let changes = name === "preset" ? presetChanges(value, schema) : { [name]: value };
  if (variant) changes = { [variant]: name === "preset" ? value : variantEdited(variantText(control), changes, schema) };
  address.edit({ ...unwritten(control), ...json(also), ...changes }, how);
}

function showSlider(slider, value) {
  const steps = json(slider.dataset.steps);
  const exact = steps.findIndex(([step]) => step === value);
  const below = steps.findLastIndex(([step]) => +step <= +value);
  const label = steps[exact]?.[1] ?? (isNaN(value) ? value : (+value).toLocaleString("en"));
  slider.value = exact < 0 ? Math.max(below, 0) : exact;
  slider.setAttribute("aria-valuetext", label);
  slider.style.setProperty("--filled", slider.value / slider.max);
  slider.parentElement.querySelector("output").textContent = label;
}

export function showSettings(root) {
  for (const control of root.querySelectorAll("[data-name]")) {
    const value = valueOf(control);
    if (control.type === "range") showSlider(control, value);
    else if (control.type === "checkbox") control.checked = value === "true";
    else if (control.type === "button") control.setAttribute("aria-pressed", control.value === value);
    else if (control.value !== value && !(control.type === "number" && control === gesture?.control)) control.value = value;
  }
  for (const fold of root.querySelectorAll("[data-fold]")) fold.setAttribute("aria-expanded", opened().includes(fold.dataset.fold));
  for (const body of root.querySelectorAll("[data-folded]")) body.hidden = !opened().includes(body.dataset.folded);
  for (const link of root.querySelectorAll("[data-page]")) {
    link.href = address.href(address.pageAsLeft(link.dataset.page));
    link.setAttribute("aria-current", link.dataset.page === address.current.page && "page");
  }
}

const opened = () => settings().open?.split(".") ?? [];

function numberIn(box) {
  const fits = box.value !== "" && !box.validity.rangeOverflow && !box.validity.rangeUnderflow;
  return fits && (box.dataset.whole === undefined || Number.isInteger(+box.value)) ? String(+box.value) : null;
}

function complain(box, refused) {
  box.parentElement.querySelector(".war-range").textContent = refused ? box.dataset.range : "";
}

export function onInput({ target: control }) {
  if (!control.dataset.name) return;
  if (gesture?.control !== control) gesture = { control, before: valueOf(control), merge: false };
  const { merge, before } = gesture;
  const from = address.current;
  if (control.type === "range") set(control, json(control.dataset.steps)[control.value][0], { merge });
  else if (control.type === "checkbox") set(control, String(control.checked));
  else if (control.type === "textarea") set(control, control.value, { merge, wait: TYPING_PAUSE });
  else if (control.type === "number") set(control, numberIn(control) ?? before, { merge, wait: TYPING_PAUSE });
  else set(control, control.value);
  if (control.type === "number") complain(control, control.value !== "" && numberIn(control) === null);
  if (gesture) gesture.merge ||= from !== address.current;
}

export function endGesture() {
  if (gesture?.control.type === "number") complain(gesture.control, numberIn(gesture.control) === null);
  gesture = null;
}

// Acts on a button. Returns false if it cannot until the server has drawn the present address.
export function press(button, fresh) {
  const { name, fold, changes, tap } = button.dataset;
  if (name) set(button, button.value || null); // A choice of nothing takes the setting out of the address.
  if (fold) address.edit({ open: (opened().includes(fold) ? opened().filter((key) => key !== fold) : [...opened(), fold]).join(".") });
  if (changes) address.edit({ ...unwritten(button), ...json(changes) });
  return tap ? tapCard(button, fresh) : true;
}

// Plain names are edited here. Anything else that was typed needs the server's reading of it first.
function tapCard(button, fresh) {
  const { setting, names, read } = json(button.closest("[data-cards]").dataset.cards);
  const words = (settings()[setting] ?? "").split(/\s+/).filter(Boolean);
  const cards = words.every((word) => names.includes(word)) ? words : fresh ? read : undefined;
  if (cards) address.edit({ [setting]: tapped(cards, json(button.dataset.tap)).join(" ") });
  return cards !== undefined;
}
