// The page in the browser. It tells `state.js` what has happened, and carries out the effects that come back.

/** @import { Reply, Setup } from "./protocol.js" */
/** @import { Effect, Event, State } from "./state.js" */
import * as address from "./address.js";
import { tellFrame } from "./cloud.js";
import { listenToControls, showSettings } from "./controls.js";
import { updateElements } from "./elements.js";
import { opened, saveSent } from "./files.js";
import { openLine } from "./line.js";
import { patch } from "./patch.js";
import { loadedPlotly, loadPlotly } from "./plotly.js";
import { listenToPresses, pressAgain } from "./presses.js";
import { marks } from "./protocol.js";
import { showDialog } from "./share.js";
import { initial, isFresh, next, standing, trouble } from "./state.js";
import { guardSliders } from "./touch.js";

export class Page {
  /** @type {Event[]} Those that arise from an effect wait their turn. */
  events = [];
  timer = 0;

  /** @param {Setup} setup */
  constructor({ schema, origin, addresses, served }) {
    this.root = /** @type {HTMLElement} */ (document.querySelector(".war-page"));
    address.start(schema, origin);
    // The served parts are on the page, and were not sent a second time.
    const parts = Object.fromEntries(Object.keys(served.parts).map((name) => [name, this.part(name).innerHTML]));
    /** @type {State} */
    this.state = initial(schema, address.current, served);
    address.listen((_, how) => this.tell({ type: "moved", address: address.current, how }));
    const [draw, health] = [addresses.draw, "_stcore/health"].map(address.resolved);
    this.send = openLine({ draw, health }, (event) => this.tell(event));
    loadPlotly(address.resolved(addresses.plotly)).catch(() => {}); // A chart reports any failure.
    guardSliders(this.root);
    listenToControls(this.root, (event = { type: "typed" }) => this.tell(event));
    listenToPresses(this);
    this.root.addEventListener("change", ({ target }) => this.upload(/** @type {HTMLInputElement} */ (target)));
    document.addEventListener("visibilitychange", () => document.hidden || this.tell({ type: "woke" }));
    this.tell({ type: "reply", reply: { ...served, parts } });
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
        return this.send({ ...effect.request, stand_in: !loadedPlotly() });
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
  present({ page, parts, only, title }, arrived) {
    if (title) tellFrame("SET_PAGE_TITLE", { title: (document.title = title) });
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
    const shown = (!isFresh(state) && state.answered) || state.address;
    for (const node of root.querySelectorAll("[data-cites]")) write(node, address.cited(marks(node).cites, shown));
    this.part("borrowed").hidden = !address.isBorrowed();
    this.part("workbench").setAttribute("href", address.workbench());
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

function start() {
  new Page(JSON.parse(String(document.getElementById("war-setup")?.textContent)));
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
