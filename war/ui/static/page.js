// The page in the browser. It tells `state.js` what has happened, and carries out the effects that come back.

/** @import { Reply, Request, Setup } from "./protocol.js" */
/** @import { Effect, Event, State } from "./state.js" */
import * as address from "./address.js";
import { listenToControls, showSettings } from "./controls.js";
import { updateElements } from "./elements.js";
import { opened, saveSent } from "./files.js";
import { patch } from "./patch.js";
import { loadPlotly } from "./plotly.js";
import { listenToPresses, pressAgain, showDialog } from "./presses.js";
import { hideStreamlit, loadStreamlit, watchLine } from "./private.js";
import { marks } from "./protocol.js";
import { initial, next, standing, trouble } from "./state.js";
import { guardSliders } from "./touch.js";

export class Page {
  /** @type {(request: Request) => void} */
  send = () => {};
  /** @type {Event[]} Those that arise from an effect wait their turn. */
  events = [];
  timer = 0;

  /** @param {Setup} setup */
  constructor({ schema, origin, scripts, served }) {
    this.root = /** @type {HTMLElement} */ (document.querySelector(".war-page"));
    address.start(schema, origin);
    if (served) address.understood(served, served.understood);
    /** @type {State} */
    this.state = initial(schema, address.current, served);
    address.listen((_, how) => this.tell({ type: "moved", address: address.current, how }));
    hideStreamlit();
    watchLine(address.resolved("_stcore/health"), (open) => this.tell({ type: "line", open }));
    loadPlotly(address.resolved(scripts.plotly)).catch(() => {}); // A chart reports any failure.
    guardSliders(this.root);
    listenToControls(this.root, () => this.tell({ type: "typed" }));
    listenToPresses(this);
    this.root.addEventListener("change", ({ target }) => this.upload(/** @type {HTMLInputElement} */ (target)));
    document.addEventListener("visibilitychange", () => document.hidden || this.tell({ type: "woke" }));
    this.show();
    this.paint();
  }

  /** @param {string} name */
  part = (name) => /** @type {HTMLElement} */ (this.root.querySelector(`.war-${name}`));

  /** @param {Event} event */
  tell(event) {
    if (this.events.push(event) > 1) return;
    try {
      for (const queued of this.events) {
        const [state, effects] = next(this.state, queued, performance.now());
        this.state = state;
        for (const effect of effects) this.carryOut(effect);
      }
    } finally {
      this.events = [];
    }
    this.show();
  }

  /** @param {Effect} effect */
  carryOut(effect) {
    switch (effect.type) {
      case "send":
        return this.send(effect.request);
      case "timer":
        clearTimeout(this.timer);
        if (effect.delay !== null) this.timer = setTimeout(() => this.tell({ type: "due" }), effect.delay);
        return;
      case "understood":
        return address.understood(effect.address, effect.query);
      case "present":
        return this.present(effect.reply, effect.arrived);
      case "amend":
        return address.edit(effect.changes, { merge: effect.merge, amended: true });
      case "save":
        return saveSent(effect.file);
      case "qr":
        return showDialog(this.root, effect.html);
      case "press": // One at a time, each on the state that the last has left.
        return queueMicrotask(() => effect.keys.forEach((key) => pressAgain(this, key)));
      case "mark":
        return this.mark(effect.figure);
    }
  }

  /** @type {(reply: Reply, arrived: boolean) => void} */
  present({ page, parts, only }, arrived) {
    this.root.dataset.shows = page;
    this.root.toggleAttribute("data-only", only);
    for (const name of arrived ? ["lead", "rest"] : []) patch(this.part(name), "");
    for (const [name, html] of Object.entries(parts)) patch(this.part(name), html);
    this.show();
    if (arrived) scrollTo(0, address.scrollAsLeft());
    this.paint();
  }

  paint() {
    updateElements(this.root).finally(() => this.tell({ type: "painted" }));
  }

  show() {
    const { root, state } = this;
    Object.assign(root.dataset, { state: standing(state), line: state.line });
    for (const name of ["ask", "lead", "rest"]) this.part(name).inert = state.framed?.page !== state.address.page;
    for (const name of ["lead", "rest"]) this.part(name).setAttribute("aria-busy", String(standing(state) === "stale"));
    write(this.part("trouble"), trouble(state));
    write(this.part("echo"), this.part("answer")?.textContent ?? "");
    for (const node of root.querySelectorAll("[data-cites]")) write(node, address.cited(marks(node).cites));
    showSettings(root);
  }

  /** @param {string} figure */
  mark(figure) {
    for (const old of this.root.querySelectorAll("[data-marked]")) old.removeAttribute("data-marked");
    const found = [...this.root.querySelectorAll(`[data-figure="${CSS.escape(figure)}"]:not(a)`)];
    for (const node of found) node.closest("details")?.setAttribute("open", "");
    const shown = found.find((node) => node.getClientRects().length);
    shown?.setAttribute("data-marked", "");
    shown?.scrollIntoView({ block: "center" });
  }

  /** @param {HTMLInputElement} input */
  async upload(input) {
    if (!input.files?.length) return;
    const upload = await opened(input.files[0]);
    input.value = "";
    this.tell({ type: "want", wanted: { upload } });
  }
}

/** @type {(node: Element | null, text: string) => void} */
function write(node, text) {
  if (node && node.textContent !== text) node.textContent = text;
}

/** @type {Page | undefined} */
let page;

/**
 * Streamlit calls this with each reply. The first brings the page's frame too, for a host that has not served it.
 * @param {object} line
 * @param {[{ reply: Reply, setup?: Setup, frame?: string, styles?: string }]} line.data
 * @param {(name: string, value: Request) => void} line.setStateValue
 */
export function connect({ data: [{ reply, setup, frame = "", styles }], setStateValue }) {
  // A page that another copy of this script has started was loaded before the server was upgraded.
  if (!page && (!setup || document.querySelector(".war-page"))) return location.reload();
  if (!page && setup) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
    document.body.insertAdjacentHTML("afterbegin", frame);
    page = new Page(setup);
  }
  if (page) page.send = (request) => setStateValue("request", request);
  page?.tell({ type: "reply", reply });
}

function startFromServedHtml() {
  const given = document.getElementById("war-setup")?.textContent;
  if (!given || document.querySelector(".war-page[data-state]")) return;
  /** @type {Setup} */
  const setup = JSON.parse(given);
  page = new Page(setup);
  loadStreamlit(address.resolved(setup.scripts.streamlit)).catch(() => reloadOnceReachable());
}

// A browser does not ask again for a script that has failed, so a line that broke this early needs a new start.
function reloadOnceReachable() {
  page?.tell({ type: "line", open: false });
  const retry = () => fetch(location.href, { method: "HEAD" }).then(() => location.reload(), reloadOnceReachable);
  setTimeout(retry, 3000);
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", startFromServedHtml);
else startFromServedHtml();
