// A chart of Replay's game against its turns. It follows the table, with no help from the server.

import * as address from "./address.js";
import Chart from "./chart.js";
import { seenFrom } from "./moves.js";
import { place } from "./table.js";

// Drawing a chart takes far longer than a step. So it rests between drawings, and longer on a slow phone.
const [SHORTEST_REST, RESTS_PER_DRAWING] = [250, 8];

export default class Timeline extends Chart {
  timer = 0;
  rest = SHORTEST_REST;
  /** @type {import("./chart.js").ChartData | undefined} */
  whole;
  stopListening = address.listen(() => {
    if (!this.whole || address.current.page !== "replay") return;
    this.data = { ...this.whole, figure: seenFrom(this.whole.figure, place().turn) };
    this.timer ||= setTimeout(() => this.catchUp(), this.rest);
  });

  async catchUp() {
    const began = performance.now();
    this.timer = 0;
    await this.draw();
    this.rest = Math.max(SHORTEST_REST, RESTS_PER_DRAWING * (performance.now() - began));
  }

  /** @param {import("./chart.js").ChartData} whole */
  update(whole) {
    const { meta, margin } = whole.figure.layout;
    this.whole = whole;
    this.node.onclick = ({ clientX }) => {
      const { left, width } = this.node.getBoundingClientRect();
      const along = Math.min(Math.max((clientX - left - margin.l) / (width - margin.l - margin.r), 0), 1);
      if (meta && !this.node.closest('[data-state="stale"]')) address.edit({ turn: (along * meta.turn).toFixed() });
    };
    return super.update({ ...whole, figure: seenFrom(whole.figure, place().turn) });
  }

  remove() {
    clearTimeout(this.timer);
    this.stopListening();
    super.remove();
  }
}
