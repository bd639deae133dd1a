// What the buttons and links do that are not controls of one setting.

/** @import { Page } from "./page.js" */
/** @import { Marks } from "./protocol.js" */
import * as address from "./address.js";
import { press } from "./controls.js";
import { drawerIn } from "./elements.js";
import { marks } from "./protocol.js";
import { copyLink, embed } from "./share.js";
import { isFresh } from "./state.js";

/** @param {Page} page */
export function listenToPresses(page) {
  page.root.addEventListener("click", (event) => {
    const clicked = /** @type {Element} */ (event.target);
    const target = /** @type {HTMLElement | null} */ (
      clicked.closest("a[data-key], a[data-page], button[type=button]")
    );
    if (target || !clicked.closest(".war-menu[open]")) closeMenu(page.root);
    if (!target || target.closest("[data-element]") || isDisabled(target)) return;
    const toAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (target.hasAttribute("download") ? isFresh(page.state) : target.matches("a") && toAnotherTab) return;
    event.preventDefault();
    actOrWait(page, target);
  });
  page.root.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu(page.root));
  // On a phone, "More rules" would open below the screen's edge.
  const rules = page.part("rules");
  rules.addEventListener("toggle", () => scrollToOpened(rules.querySelector("details[open]")), true);
}

/** @param {Element} root */
function closeMenu(root) {
  const menu = root.querySelector(".war-menu[open]");
  if (menu?.contains(document.activeElement)) menu.querySelector("summary")?.focus({ preventScroll: true });
  menu?.removeAttribute("open");
}

/** @param {Element | null} details */
function scrollToOpened(details) {
  const below = details && details.getBoundingClientRect().top > innerHeight - 200;
  if (below) details.scrollIntoView({ block: "start", behavior: "smooth" });
}

/** @type {(node: Element) => boolean} */
const isDisabled = (node) => node.getAttribute("aria-disabled") === "true";
/** @type {(page: Page, key: string) => HTMLElement | null} */
const withKey = (page, key) => page.root.querySelector(`[data-key="${CSS.escape(key)}"]`);

// A link among stale figures, such as "The longest", is followed once the fresh ones have come.
/** @type {(page: Page, key: string) => void} */
export function pressAgain(page, key) {
  const target = withKey(page, key);
  if (target) actOrWait(page, target);
}

/** @type {(page: Page, target: HTMLElement) => void} */
function actOrWait(page, target) {
  const { key = "", waits, tap } = marks(target);
  const behindOtherTaps = tap && page.state.waiting.some((other) => marks(withKey(page, other)).tap);
  const tooEarly = isDisabled(target) || (waits && !isFresh(page.state));
  if (behindOtherTaps || tooEarly || !act(page, target)) page.tell({ type: "wait", key });
}

/** @type {(page: Page, target: HTMLElement) => boolean} */
function act(page, target) {
  const { page: name, changes, job, file, figure } = marks(target);
  if (name && !changes) address.go(address.pageAsLeft(name));
  else if (name && changes) address.jump(name, changes);
  else if (target.hasAttribute("download")) target.click();
  else if (file) page.tell({ type: "want", wanted: { file } });
  else if (target instanceof HTMLAnchorElement) address.followLink(target.href, figure);
  else if (job) JOBS[job](page, target);
  else return press(/** @type {HTMLButtonElement} */ (target), isFresh(page.state));
  return true;
}

// As it is drawn, which may be less than the server sent.
/** @type {(button: Element) => Promise<import("./chart.js").ChartData>} */
const chartBeside = async (button) => (await drawerIn(button.closest("figure")))?.data;

/** @type {Record<NonNullable<Marks["job"]>, (page: Page, button: HTMLElement) => unknown>} */
const JOBS = {
  copy: (_, button) => copyLink(button),
  keep(page) {
    address.keepBorrowed();
    page.show();
  },
  embed: async (page, button) => embed(page.root, button, marks(button).about ?? "", await chartBeside(button)),
  more: (page) => page.tell({ type: "want", wanted: { extensions: page.state.wanted.extensions + 1 } }),
  async picture(_, button) {
    const chart = await chartBeside(button); // With its link, before anything can change either.
    const source = address.cited(chart.command);
    await (await import("./picture.js")).savePicture(chart, marks(button).about ?? "png", source);
  },
  qr: (page) => page.tell({ type: "want", wanted: { qr: address.shareable() } }),
  rules(page) {
    const rules = page.part("rules");
    rules.scrollIntoView({ behavior: "smooth" });
    /** @type {HTMLElement | null} */ (rules.querySelector("select, input, summary"))?.focus({ preventScroll: true });
  },
};
