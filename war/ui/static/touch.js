// A swipe that starts on a slider scrolls the page and changes nothing. Chromium moves a slider at touch-down,
// before it knows which way the finger will go, and Safari ignores a tap on the track. So under a finger the
// browser's own moves are undone, and ours are made for a tap or a sideways drag.

const STRAY = 8; // Pixels, within which a touch is a tap.
const GLIDING = 100; // A touch within so many milliseconds of a scroll is meant to stop the page.
const AFTERMATH = 500; // Milliseconds after a touch in which the browser's mouse events for it may come.
const THUMB = 26; // Pixels, near enough as in `controls.css`.

/** @type {(slider: HTMLInputElement, x: number) => number} */
function valueAt(slider, x) {
  const { left, width } = slider.getBoundingClientRect();
  const along = Math.min(Math.max((x - left - THUMB / 2) / (width - THUMB), 0), 1);
  return Math.round(+slider.min + along * (+slider.max - +slider.min));
}

/**
 * A finger on a slider. It may yet be a tap until it has strayed, and is over `until` its aftermath is.
 * @typedef {{ slider: HTMLInputElement, value: string, x: number, y: number, until: number,
 *   kind: "tap" | "drag" | "scroll" }} Touch
 */

/** @param {HTMLElement} root */
export function guardSliders(root) {
  /** @type {Touch | null} */
  let touch = null;
  let scrolledAt = -Infinity;
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, act: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (type, act) => root.addEventListener(type, act, { capture: true, passive: true });
  /** @type {(touch: Touch, type: string) => unknown} */
  const announce = ({ slider }, type) => slider.dispatchEvent(new Event(type, { bubbles: true }));

  /** @type {(touch: Touch, x: number) => void} */
  function moveTo(touch, x) {
    if (touch.value === String(valueAt(touch.slider, x))) return;
    touch.slider.value = touch.value = String(valueAt(touch.slider, x));
    announce(touch, "input");
  }

  addEventListener("scroll", ({ timeStamp }) => (scrolledAt = timeStamp), { capture: true, passive: true });
  on("pointerdown", ({ target: slider, pointerType, clientX: x, clientY: y, timeStamp }) => {
    const ours = pointerType !== "mouse" && slider instanceof HTMLInputElement && slider.type === "range";
    const kind = timeStamp - scrolledAt < GLIDING ? "scroll" : "tap";
    touch = ours && !slider.disabled ? { slider, value: slider.value, x, y, kind, until: Infinity } : null;
  });
  on("pointermove", ({ clientX, clientY }) => {
    if (touch?.until !== Infinity) return;
    const [across, down] = [Math.abs(clientX - touch.x), Math.abs(clientY - touch.y)];
    if (touch.kind === "tap" && Math.hypot(across, down) > STRAY) touch.kind = across > 1.5 * down ? "drag" : "scroll";
    if (touch.kind === "drag") moveTo(touch, clientX);
  });
  // A touch that the browser takes for scrolling has no `pointerup`.
  on("pointerup", ({ clientX }) => {
    if (touch?.until !== Infinity) return;
    touch.until = performance.now() + AFTERMATH;
    if (touch.kind === "scroll") return;
    moveTo(touch, clientX);
    announce(touch, "change");
  });
  on("touchend", () => touch && (touch.until = performance.now() + AFTERMATH));
  on("keydown", () => (touch = null));
  for (const type of /** @type {const} */ (["input", "change"])) {
    on(type, (event) => {
      if (touch?.slider !== event.target || !event.isTrusted || performance.now() > touch.until) return;
      event.stopPropagation();
      touch.slider.value = touch.value;
    });
  }
}
