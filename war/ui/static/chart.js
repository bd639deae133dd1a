// A chart that is redrawn in place, so that no frame is blank when its data changes.

/** @import { Figure, Look, Plotly } from "./plotly.js" */
/** @typedef {{ name: string, colour: string, dashes: [number, number], sign: string }} KeyEntry */
/**
 * From `exhibits.py`. All but the figure is for the chart's picture.
 * @typedef {{ figure: Figure, key: KeyEntry[], command: string | null }
 *   & Record<"title" | "rules" | "games" | "version" | "file", string>} ChartData
 */
import * as address from "./address.js";
import { loadedPlotly, loadPlotly, themed } from "./plotly.js";

// A browser asks for the page's last changes before it lays it out for paper, so these are fixed, as in `print.css`.
const ON_PAPER = { ink: "#1f2623", paper: "#ffffff", size: 11, wide: 680, narrow: 330, lowest: 220 };
const DARK = matchMedia("(prefers-color-scheme: dark)");

/** @type {() => Promise<unknown>} */
const painted = () =>
  new Promise((done) => (document.hidden ? setTimeout(done) : requestAnimationFrame(() => setTimeout(done))));
/** @type {Set<Chart>} */
const charts = new Set();
/** @type {{ queue: Promise<unknown>, printing: boolean }} */
const all = { queue: Promise.resolve(), printing: false };

DARK.addEventListener("change", () => charts.forEach((chart) => chart.draw()));
for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, () => {
    all.printing = type === "beforeprint";
    const plotly = loadedPlotly();
    for (const chart of plotly ? charts : []) chart.paint(/** @type {Plotly} */ (plotly), true);
  });
}

export default class Chart {
  /** @type {ChartData | undefined} */
  data;
  /** @type {{ data: ChartData, look: string } | undefined} */
  drawn;

  /** @param {HTMLElement} node */
  constructor(node) {
    this.node = node;
    this.plot = node.appendChild(Object.assign(document.createElement("div"), { className: "war-plot" }));
    this.watchers = [new ResizeObserver(() => this.draw()), new IntersectionObserver(() => this.draw())];
    for (const watcher of this.watchers) watcher.observe(node);
    charts.add(this);
  }

  /** @param {ChartData} data */
  update(data) {
    this.data = data;
    return this.draw();
  }

  // Charts take turns, so that the first is on screen before the next is begun.
  draw() {
    const turn = all.queue
      .then(() => loadPlotly())
      .then(
        (plotly) => this.paint(plotly),
        (error) => void (this.plot.textContent = this.node.nextElementSibling ? "" : error.message), // Or its stand-in.
      );
    all.queue = turn.then(
      (drew) => drew && painted(),
      () => {},
    );
    return turn;
  }

  /** @type {(figure: Figure) => Look} */
  look(figure) {
    const [{ width, height }, style] = [this.node.getBoundingClientRect(), getComputedStyle(this.node)];
    const family = style.fontFamily;
    if (!all.printing)
      return {
        ink: style.color,
        paper: style.getPropertyValue("--war-paper").trim(),
        family,
        size: width < 400 ? 12 : 13,
        width,
        height,
      };
    const { wide, narrow, lowest, ...colours } = ON_PAPER;
    return {
      ...colours,
      family,
      width: this.node.closest(".war-columns") ? narrow : wide,
      height: Math.max(lowest, figure.layout.height),
    };
  }

  /** @type {(plotly: Plotly, evenOutOfSight?: boolean) => Promise<boolean>} */
  async paint(plotly, evenOutOfSight = false) {
    const { top, bottom, width } = this.node.getBoundingClientRect();
    if (!this.data || !width || (!evenOutOfSight && (top > innerHeight || bottom < 0))) return false;
    const [look, first] = [this.look(this.data.figure), !this.drawn];
    if (this.drawn?.data === this.data && this.drawn.look === JSON.stringify(look)) return false;
    this.drawn = { data: this.data, look: JSON.stringify(look) };
    const { data, layout } = themed(this.data.figure, look);
    const plot = await plotly.react(this.plot, data, layout, { displayModeBar: false, showSendToCloud: false });
    this.node.toggleAttribute("data-drawn", true); // Any stand-in now gives way.
    if (first) plot.on("plotly_click", ({ points }) => this.follow(points[0]));
    return true;
  }

  // A trace's `meta.links` gives each of its points an address.
  /** @param {{ data: object, pointIndex: number }} point */
  follow({ data, pointIndex }) {
    const link = /** @type {{ meta?: { links?: string[] } }} */ (data).meta?.links?.[pointIndex];
    if (link && !this.node.closest('[data-state="stale"]')) address.followLink(link);
  }

  remove() {
    for (const watcher of this.watchers) watcher.disconnect();
    charts.delete(this);
    loadedPlotly()?.purge(this.plot);
  }
}
