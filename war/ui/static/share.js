// Handing the page's link to others: copied, as a QR code, or in a frame for a page of their own.

/** @import { ChartData } from "./chart.js" */
import * as address from "./address.js";
import { copy } from "./files.js";

const ONLY_HERE =
  "This address works only on this computer, so nobody else can open it. To share it with others on your " +
  "network, start War Lab with “war app --lan”. To share it with anyone, host War Lab or send a chart's picture.";
const OWN_MACHINE = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
// Pixels: a frame on a small phone's page, and the room for Explore's sliders in it.
const [NARROW_FRAME, SLIDERS] = [340, 200];
const copied = { timer: 0 };

/** @type {(tag: string, properties: object) => HTMLElement} */
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
const worksOnlyHere = () => OWN_MACHINE.test(new URL(address.shareable()).hostname);
const warning = () => made("p", { className: "war-only-here", role: "alert", textContent: ONLY_HERE });

/** @type {(root: Element, html: string) => void} */
export function showDialog(root, html) {
  const dialog = /** @type {HTMLDialogElement} */ (root.querySelector(".war-dialog"));
  dialog.children[0].innerHTML = html;
  if (worksOnlyHere()) dialog.children[0].prepend(warning());
  if (!dialog.open) dialog.showModal();
}

/** @param {HTMLElement} button */
export async function copyLink(button) {
  const link = address.shareable();
  if (await copy(link)) button.textContent = "Link copied";
  else prompt("Copy this link:", link);
  clearTimeout(copied.timer);
  copied.timer = setTimeout(() => (button.textContent = "Copy link"), 2000);
  if (!worksOnlyHere()) return;
  // Someone may well copy a link for themselves, so this does not stand in their way.
  const said = warning();
  button.after(said);
  addEventListener("click", () => said.remove(), { once: true, capture: true });
}

/** @type {(root: Element, button: HTMLElement, key: string, chart: ChartData) => Promise<void>} */
export async function embed(root, button, key, chart) {
  const src = address.shareable({ only: key, embed: "true" });
  const height = heightAlone(/** @type {Element} */ (button.closest("figure")), chart);
  const code = made("iframe", { src, title: chart.title, width: "100%", height, style: "border: 0" }).outerHTML;
  const said = `${(await copy(code)) ? "This is now copied." : "Copy this."} Paste it into your own page's HTML.`;
  const lines = [made("p", { textContent: said }), made("p", { className: "war-command", textContent: code })];
  showDialog(root, lines.map((line) => line.outerHTML).join(""));
}

// A frame cannot grow with its content. So a copy is measured in a narrow one, where words take most lines.
/** @type {(figure: Element, chart: ChartData) => number} */
function heightAlone(figure, { rules, games, version }) {
  const trial = made("iframe", { style: `position: fixed; visibility: hidden; width: ${NARROW_FRAME}px` });
  const inner = /** @type {Document} */ (
    document.body.appendChild(/** @type {HTMLIFrameElement} */ (trial)).contentDocument
  );
  const grounds = made("p", { textContent: `The rules now. ${rules} ${games}. Source: War Lab ${version}` });
  inner.write(`<!doctype html>${document.getElementById("war-styles")?.outerHTML}
    <div class="war-page" data-shows="${address.current.page}">${figure.outerHTML}${grounds.outerHTML}</div>`);
  inner.close();
  const height = inner.body.offsetHeight;
  trial.remove();
  return height + (address.current.page === "explore" ? SLIDERS : 0);
}
