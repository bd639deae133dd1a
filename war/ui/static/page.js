// The browser's side of a page. It asks the server to draw the address, shows what comes back, and marks
// whatever was drawn for another address as stale.

import * as address from "./address.js";
import { loadPlotly } from "./plotly.js";
import { endGesture, onInput, press, showSettings } from "./controls.js";
import { sameFigures } from "./edits.js";
import { elementIn, updateElements } from "./elements.js";
import { copy, opened, save } from "./files.js";
import { patch } from "./patch.js";

const BETWEEN_REQUESTS = 80; // A drag sends no more than one in so many milliseconds.
const PATIENCE = 5000; // A request is lost if the connection drops, so one with no answer is sent again.
const READY = { most: 24, rounds: 8, pause: 150 };
const root = Object.assign(document.createElement("div"), { className: "war-page" });
const waiting = []; // The keys of buttons and links that were pressed while what they stood on was stale.
const ready = new Map(); // Drawings by address, which are shown without waiting for the server.
const wanted = { file: null, upload: null, spell: 0 };
let send, timer, typing, sentAt = 0, count = 0;
let confirmed, rounds = 0; // Whether the server has drawn this address, and how often it has since been asked to draw ahead.
let framed, answered, drawing = 0; // The address that the page, and the one that its figures, were drawn for.

const part = (name) => root.querySelector(`.war-${name}`);
const fresh = () => Boolean(answered) && sameFigures(answered, address.current, address.schema);
const routeStreamlit = () => dispatchEvent(new PopStateEvent("popstate"));

export default function ({ data, parentElement, setStateValue }) {
  send = (request) => setStateValue("request", request);
  if (root.parentElement !== parentElement) parentElement.replaceChildren(root);
  if (!address.current) start(data);
  receive(data);
}

function start(data) {
  address.start(JSON.parse(data.schema));
  address.listen(moved);
  loadPlotly(data.plotly).catch(() => {}); // An early start. A chart reports any failure.
  root.innerHTML = data.skeleton;
  root.addEventListener("input", onInput);
  root.addEventListener("change", changed);
  root.addEventListener("focusout", changed);
  root.addEventListener("click", clicked);
  // On a phone, "More rules" would open below the screen's edge.
  part("rules").addEventListener("toggle", ({ target }) => {
    const below = target.querySelector("div").getBoundingClientRect().top > innerHeight - 150;
    if (target.open && below) target.scrollIntoView({ block: "start", behavior: "smooth" });
  }, true);
}

function ask(wait = 0, poll = false, ahead = []) {
  clearTimeout(timer);
  const number = ++count;
  typing = wait > 0 && !poll && !ahead.length;
  const now = (patience = PATIENCE) => {
    [sentAt, typing] = [Date.now(), false];
    send({ ...address.current, ...wanted, number, poll, ahead });
    timer = setTimeout(now, patience, Math.min(2 * patience, 6 * PATIENCE));
  };
  const delay = Math.max(wait, sentAt + BETWEEN_REQUESTS - Date.now());
  if (delay > 0) timer = setTimeout(now, delay);
  else now();
}

function moved(before, { travelled, wait = 0, amended }) {
  if (travelled) endGesture();
  if (travelled || before.page !== address.current.page) waiting.length = 0;
  if (!sameFigures(before, address.current, address.schema) && !amended) wanted.upload = wanted.file = null;
  if (before.page !== address.current.page && !travelled) routeStreamlit();
  if (!sameFigures(before, address.current, address.schema)) [confirmed, rounds] = [false, 0];
  const drawn = framed?.page === address.current.page && ready.get(address.href(address.current));
  if (drawn) {
    present(drawn, address.current);
    return ask(Math.max(wait ?? 0, READY.pause)); // The server still has the download buttons to draw.
  }
  // The first edit of a link also tidies it, and the figures are then stale however quiet the edit was.
  if (wait !== null || !sameFigures(before, address.current, address.schema)) ask(before.page === address.current.page ? (wait ?? 0) : 20);
  show();
}

async function receive(data) {
  const drawn = { page: data.page, query: new URLSearchParams(data.query).toString() };
  const latest = data.number === count;
  if (latest) clearTimeout(timer);
  address.understood(drawn, data.understood);
  if (drawn.page !== address.current.page) {
    if (latest) (routeStreamlit(), ask(200));
    return;
  }
  if (data.neighbours.length && !data.running && !data.amend) [data, ...data.ahead].forEach(keep);
  // A late answer to an earlier address must not replace a drawing that was ready for this one.
  if (!latest && fresh() && !address.same(drawn, address.current)) return;
  confirmed = sameFigures(drawn, address.current, address.schema);
  const charts = present(data, drawn);
  if (latest) followUp(data, drawn);
  await charts;
  drawAhead(data);
}

function drawAhead({ page, number, running, neighbours }) {
  if (number !== count || running) return;
  const missing = neighbours.filter((query) => !ready.has(address.href({ page, query })));
  if (missing.length && rounds++ < READY.rounds) ask(READY.pause, false, missing);
}

function keep({ page, query, parts, running }) {
  if (parts.lead === undefined || Object.values(parts).some((html) => html.includes("data-file="))) return;
  ready.delete(address.href({ page, query }));
  ready.set(address.href({ page, query }), { parts, running });
  if (ready.size > READY.most) ready.delete(ready.keys().next().value);
}

async function present(data, drawn) {
  const arrived = framed?.page !== drawn.page;
  if (arrived) answered = null;
  framed = drawn;
  if (data.parts.lead !== undefined) answered = drawn;
  root.dataset.shows = drawn.page;
  root.toggleAttribute("data-running", data.running);
  for (const name of arrived ? ["lead", "rest"] : []) patch(part(name), "");
  for (const [name, html] of Object.entries(data.parts)) patch(part(name), html);
  drawing += 1;
  show();
  if (arrived) address.scroller().scrollTop = history.state?.scroll ?? 0;
  await updateElements(root).finally(() => (drawing -= 1));
  show();
}

function followUp({ amend, running }, drawn) {
  const file = root.querySelector(`[data-file="${wanted.file}"]`);
  if (file) {
    const { name, text } = JSON.parse(file.textContent);
    save(name, new Blob([text], { type: "text/csv" }));
    wanted.file = null;
  }
  if (!sameFigures(drawn, address.current, address.schema)) return ask();
  const uploaded = wanted.upload?.new;
  if (uploaded) wanted.upload = { ...wanted.upload, new: false };
  if (amend) address.edit(amend, { merge: !uploaded, amended: true });
  else if (running) ask(50, true);
  resume();
}

function show() {
  const elsewhere = framed?.page !== address.current.page;
  for (const name of ["ask", "lead", "rest"]) part(name).inert = elsewhere;
  const state = !fresh() ? "stale" : root.hasAttribute("data-running") || drawing || !confirmed ? "running" : "ready";
  root.dataset.state = state;
  document.body.toggleAttribute("data-war-behind", state === "stale" || !confirmed);
  for (const name of ["lead", "rest"]) part(name).setAttribute("aria-busy", state === "stale");
  showSettings(root);
}

async function changed({ type, target }) {
  endGesture();
  if (typing) ask();
  showSettings(root);
  if (type === "change" && target.type === "file" && target.files.length) {
    wanted.upload = await opened(target.files[0]);
    target.value = "";
    ask();
  }
}

function clicked(event) {
  const target = event.target.closest("a[data-key], a[data-page], button");
  for (const menu of root.querySelectorAll(".war-menu[open]")) if (target || !menu.contains(event.target)) menu.open = false;
  if (!target || target.closest("[data-element]") || target.ariaDisabled === "true") return;
  if (target.href && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
  event.preventDefault();
  if ((target.dataset.tap && waiting.length) || !act(target)) waiting.push(target.dataset.key);
}

// A link among stale figures, such as "The longest", is followed once the fresh ones have come.
function resume() {
  while (waiting.length && fresh()) {
    const target = root.querySelector(`[data-key="${CSS.escape(waiting[0])}"]`);
    const key = waiting.shift();
    if (target && !act(target)) return waiting.unshift(key);
  }
}

function act(target) {
  const { page, job, about, waits } = target.dataset;
  if (waits !== undefined && !fresh()) return false;
  if (page) address.go(address.pageAsLeft(page));
  else if (target.href) follow(target);
  else if (job) JOBS[job](target, about);
  else return press(target, fresh());
  return true;
}

function follow(link) {
  const samePage = address.parsed(link).page === address.current.page;
  address.go(address.parsed(link));
  if (samePage) address.scroller().scrollTop = 0;
}

const JOBS = {
  async copy(button) {
    const link = address.shareable();
    if (await copy(link)) button.textContent = "Link copied";
    else prompt("Copy this link:", link);
    setTimeout(() => (button.textContent = "Copy link"), 2000);
  },
  csv(_, key) {
    wanted.file = key;
    ask();
  },
  async picture(button, format) {
    const [{ savePicture }, chart] = await Promise.all([import("./picture.js"), elementIn(button.closest("figure"))]);
    if (chart) await savePicture(chart.data, format, address.shareable());
  },
  more() {
    wanted.spell += 1;
    ask();
  },
  rules() {
    part("rules").scrollIntoView({ behavior: "smooth" });
    part("rules").querySelector("select, input, summary")?.focus({ preventScroll: true });
  },
};
