// A swipe that starts on a slider scrolls the page and changes nothing. Chromium moves a slider at touch-down,
// before it knows which way the finger will go, and Safari ignores a tap on the track. So under a finger the
// browser's own moves are undone, and ours are made for a tap or a sideways drag.

const SIDEWAYS = 8; // Pixels.
const AFTERMATH = 500; // Milliseconds after a touch in which the browser's mouse events for it may come.
const THUMB = 26; // Pixels, near enough as in `controls.css`.

/** @type {(slider: HTMLInputElement, x: number) => number} */
export function valueAt(slider, x) {
  const { left, width } = slider.getBoundingClientRect();
  const along = Math.min(Math.max((x - left - THUMB / 2) / (width - THUMB), 0), 1);
  return Math.round(+slider.min + along * (+slider.max - +slider.min));
}

/** @param {HTMLElement} root */
export function guardSliders(root) {
  /** @type {{ slider: HTMLInputElement, value: string, x: number, y: number, dragging: boolean, until: number }?} */
  let touch = null;
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, act: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (type, act) => root.addEventListener(type, act, { capture: true, passive: true });
  /** @type {(event: Event) => boolean} */
  const touched = ({ target }) => touch?.slider === target && performance.now() < touch.until;
  /** @type {(type: string) => unknown} */
  const announce = (type) => touch?.slider.dispatchEvent(new Event(type, { bubbles: true }));

  /** @param {number} x */
  function moveTo(x) {
    if (!touch || touch.value === String(valueAt(touch.slider, x))) return;
    touch.slider.value = touch.value = String(valueAt(touch.slider, x));
    announce("input");
  }

  on("pointerdown", ({ target: slider, pointerType, clientX: x, clientY: y }) => {
    const ours = pointerType !== "mouse" && slider instanceof HTMLInputElement && slider.type === "range";
    touch = ours && !slider.disabled ? { slider, value: slider.value, x, y, dragging: false, until: Infinity } : null;
  });
  on("pointermove", (event) => {
    if (!touch || touch.until < Infinity) return;
    const across = Math.abs(event.clientX - touch.x);
    touch.dragging ||= across > SIDEWAYS && across > 1.5 * Math.abs(event.clientY - touch.y);
    if (touch.dragging) moveTo(event.clientX);
  });
  for (const type of /** @type {const} */ (["touchend", "touchcancel", "pointerup"])) {
    on(type, () => {
      if (!touch || touch.until < Infinity) return;
      touch.until = performance.now() + AFTERMATH;
      if (touch.dragging) announce("change");
    });
  }
  on("click", (event) => {
    if (!touched(event) || touch?.dragging) return;
    moveTo(event.clientX);
    announce("change");
  });
  on("keydown", () => (touch = null));
  for (const type of /** @type {const} */ (["input", "change"])) {
    on(type, (event) => {
      if (!touch || !event.isTrusted || !touched(event)) return;
      event.stopPropagation();
      touch.slider.value = touch.value;
    });
  }
}
