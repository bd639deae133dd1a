// A chart that is redrawn in place. Streamlit's own remounts when its data changes, which shows as a blank frame.

import * as address from "./address.js";
import { loadPlotly, themed } from "./plotly.js";

const painted = () => new Promise((resolve) => (document.hidden ? setTimeout(resolve) : requestAnimationFrame(() => setTimeout(resolve))));
let queue = Promise.resolve(); // Charts take turns, so that the first is on screen before the next is begun.

export default class Chart {
  constructor(node) {
    this.node = node;
    this.plot = node.appendChild(Object.assign(document.createElement("div"), { className: "war-plot" }));
    this.redraw = () => this.draw();
    this.watchers = [new ResizeObserver(this.redraw), new IntersectionObserver(this.redraw)];
    for (const watcher of this.watchers) watcher.observe(node);
    this.scheme = matchMedia("(prefers-color-scheme: dark)");
    this.retheme = () => setTimeout(this.redraw, 300);
    this.scheme.addEventListener("change", this.retheme);
  }

  // `data.figure` is a Plotly figure. The rest is for the picture.
  update(data) {
    this.data = data;
    this.node.style.setProperty("--height", `${data.figure.layout.height}px`);
    return this.draw();
  }

  draw() {
    const turn = queue.then(() => this.paint());
    queue = turn.then((drew) => drew && painted(), () => {});
    return turn;
  }

  async paint() {
    const Plotly = await loadPlotly().catch((error) => void (this.plot.textContent = error.message));
    const { top, bottom, width, height } = this.node.getBoundingClientRect();
    if (!Plotly || !this.data || !width || top > innerHeight || bottom < 0) return false;
    const style = getComputedStyle(this.node);
    const paper = style.getPropertyValue("--st-background-color").trim();
    const look = { ink: style.color, paper, family: style.fontFamily, size: width < 400 ? 12 : 13, width, height };
    if (this.drawn?.data === this.data && this.drawn.look === JSON.stringify(look)) return false;
    const first = !this.drawn;
    this.drawn = { data: this.data, look: JSON.stringify(look) };
    const { data, layout } = themed(this.data.figure, look);
    await Plotly.react(this.plot, data, layout, { displayModeBar: false, showSendToCloud: false });
    if (first) this.plot.on("plotly_click", ({ points }) => this.follow(points[0]));
    return true;
  }

  // A trace's `meta.links` gives each of its points an address.
  follow({ data, pointIndex }) {
    const link = data.meta?.links?.[pointIndex];
    if (link && !this.node.closest('[data-state="stale"]')) address.go(address.parsed(new URL(link, location)));
  }

  remove() {
    for (const watcher of this.watchers) watcher.disconnect();
    this.scheme.removeEventListener("change", this.retheme);
    window.Plotly?.purge(this.plot);
  }
}
