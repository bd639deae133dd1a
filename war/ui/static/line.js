// The line to the server: a `fetch` for each request, and a watch on whether the server can be reached.

/** @import { Request } from "./protocol.js" */
/** @import { Event } from "./state.js" */

const SILENCE = 1500; // A request with no reply by then may be on a dead line, so the server is tried.
const PROBE = { every: 600, patience: 2500, longPatience: 12_000 };
const [REPLACED, UPGRADED, NO_SERVER] = [204, 409, [502, 504]];

/**
 * Gives the function that sends a request.
 * @param {{ draw: string, health: string }} addresses
 * @param {(event: Event) => void} tell
 * @returns {(request: Omit<Request, "tab">) => Promise<void>}
 */
export function openLine({ draw, health }, tell) {
  const tab = crypto.getRandomValues(new Uint32Array(4)).join("-");
  let inFlight = new AbortController(); // It stays aborted for as long as the line is lost.

  /** @type {(patience: number) => Promise<boolean>} */
  const reachable = (patience) =>
    fetch(health, { signal: AbortSignal.timeout(patience), cache: "no-store" }).then(
      ({ ok }) => ok,
      () => false,
    );

  /** @param {AbortController} line */
  function lose(line) {
    if (line.signal.aborted) return;
    line.abort(); // Dead requests would use up the browser's six connections.
    tell({ type: "line", open: false });
    let tries = 0;
    const timer = setInterval(async () => {
      const back = await reachable(tries++ % 20 ? PROBE.patience : PROBE.longPatience);
      if (!back || inFlight !== line) return;
      clearInterval(timer);
      inFlight = new AbortController();
      tell({ type: "line", open: true });
    }, PROBE.every);
  }

  /** @type {(response: Response) => Promise<Event | null>} */
  async function meaning(response) {
    const { status, headers } = response;
    if (NO_SERVER.includes(status)) throw new Error("A proxy cannot reach the server.");
    if (status === UPGRADED) location.reload();
    if (status === REPLACED) return null;
    if (response.ok) return { type: "reply", reply: await response.json() };
    const ours = headers.get("content-type")?.startsWith("text/plain");
    return { type: "refused", why: ours ? await response.text() : `The host answered with error ${status}.` };
  }

  addEventListener("offline", () => lose(inFlight));
  return async (request) => {
    const [line, body] = [inFlight, JSON.stringify({ ...request, tab })];
    let waiting = true;
    setTimeout(async () => waiting && !(await reachable(PROBE.patience)) && waiting && lose(line), SILENCE);
    const event = await fetch(draw, { method: "POST", body, signal: line.signal })
      .then(meaning)
      .catch(() => lose(line));
    waiting = false;
    if (event) tell(event);
  };
}
