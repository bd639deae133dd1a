// Where Replay's buttons lead, and how much of a game may be shown. Nothing here touches the browser.

import { firstLap, turnOf, withCommas } from "./felt.js";

/**
 * @typedef {import("./felt.js").Game} Game
 * @typedef {import("./plotly.js").Figure} Figure
 * @typedef {{ turn: number, speed: number, hands: boolean, reveal: boolean }} Place What the address says.
 */

/** A length that lies beyond this turn, for the slider and the charts. The game's own would give the ending away.
 * @type {(turn: number, length?: number) => number} */
export const horizon = (turn, length = 50) => (length > turn ? length : horizon(turn, 2 * length));

/** The turn that "Next war" or "End" leads to, or why there is none, or null while that is not known.
 * @type {(move: string, game: Game, turn: number) => number | string | null} */
export function destination(move, game, turn) {
  if (move === "end") return game.end?.turn ?? null;
  const war = game.tieWord;
  const none = game.end ? `No more ${war}s come in this game.` : `No ${war} comes in the next few thousand turns.`;
  return turnOf(game, turn) ? (game.wars?.find((next) => next > turn) ?? none) : null;
}

/** The buttons that have nothing to do, and the labels that change.
 * @type {(game: Game, place: Place, playing: boolean) => { spent: object, labels: Record<string, string> }} */
export function buttons({ end, last, wars, tieWord }, { turn, reveal }, playing) {
  const noWarLeft = reveal && end && !wars?.some((war) => war > turn);
  return {
    spent: { start: !turn, back: !turn, step: turn >= last, war: Boolean(noWarLeft), end: turn === end?.turn },
    labels: {
      play: playing ? "Pause" : turn >= last ? "Again" : "Play",
      war: `Next ${tieWord}`,
      end: reveal && end?.loop != null ? "Repeat" : "End",
      reveal: reveal ? "Hide the ending" : "Show the ending",
    },
  };
}

/** The slider's last turn, what follows the Turn box, and what the box says to a turn that it cannot take.
 * @type {(game: Game, place: Place) => { most: number, of: string, refusal: string }} */
export function reach({ end, last }, { turn, reveal }) {
  if (!reveal || !end) return { most: horizon(turn), of: "", refusal: "This must be one of the game's turns." };
  return {
    most: horizon(turn - 1, end.turn),
    of: end.loop === null ? `of ${withCommas(last)}` : "",
    refusal: `This must be a whole number from 0 to ${withCommas(last)}.`,
  };
}

/** A chart as it is shown from this turn. Its `meta` is the game's end, once that is told, and the turn is then
 * marked. Until then nothing later than the turn is drawn. @type {(figure: Figure, turn: number) => Figure} */
export function seenFrom({ data, layout }, turn) {
  if (layout.meta) {
    const x = turn > layout.meta.turn ? firstLap(layout.meta, turn) : turn;
    const mark = { type: "line", x0: x, x1: x, y0: 0, y1: 1, yref: "paper", line: { color: "$ink", width: 1.5 } };
    return { data, layout: { ...layout, shapes: [...layout.shapes, mark] } };
  }
  /** @type {(part: any, x: number[]) => any} Every list in a trace runs alongside its `x`. */
  const cut = (part, x) => {
    if (Array.isArray(part)) return part.filter((_, point) => x[point] <= turn);
    if (part?.constructor !== Object) return part;
    return Object.fromEntries(Object.entries(part).map(([name, value]) => [name, cut(value, x)]));
  };
  const traces = data.map((/** @type {any} */ trace) => cut(trace, trace.x));
  for (const trace of traces) if (!turn && trace.showlegend) trace.mode = "markers"; // One point makes no line.
  return { data: traces, layout: { ...layout, xaxis: { ...layout.xaxis, range: [0, horizon(turn)] } } };
}
