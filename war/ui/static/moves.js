// Where Replay's buttons lead, and how much of a game may be shown. Nothing here touches the browser.

import { turnOf, withCommas } from "./felt.js";

/**
 * @typedef {import("./felt.js").Game} Game
 * @typedef {{ turn: number, speed: number, hands: boolean, reveal: boolean }} Place What the address says.
 */

/** A length that lies beyond this turn, for the slider and the charts. The game's own would give the ending away.
 * @type {(turn: number, length?: number) => number} */
export const horizon = (turn, length = 50) => (length > turn ? length : horizon(turn, 2 * length));

/** The turn that "Next war" or "End" leads to, or why there is none, or null while that is not known.
 * @type {(move: string, game: Game, turn: number) => number | string | null} */
export function destination(move, game, turn) {
  if (move === "end") return game.end?.turn ?? null;
  const none = game.end ? "No more wars come in this game." : "No war comes in the next few thousand turns.";
  return turnOf(game, turn) ? (game.wars?.find((war) => war > turn) ?? none) : null;
}

/** The buttons that have nothing to do, and the labels that change.
 * @type {(game: Game, place: Place, playing: boolean) => { spent: object, labels: Record<string, string> }} */
export function buttons({ end, last, wars }, { turn, reveal }, playing) {
  const noWarLeft = reveal && end && !wars?.some((war) => war > turn);
  return {
    spent: { start: !turn, back: !turn, step: turn >= last, war: Boolean(noWarLeft), end: turn === end?.turn },
    labels: {
      play: playing ? "Pause" : turn >= last ? "Again" : "Play",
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
