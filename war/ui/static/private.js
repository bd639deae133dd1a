// Every use of something that Streamlit does not publish. `host/private.py` has the server's.
// `tests/browser/test_private.py` has a test for each, under its name.

const SILENCE = 4000; // Streamlit acknowledges every request at once, however long the page then takes.
const PROBE = { every: 600, patience: 2500, longPatience: 12_000 };
const SOCKET = /\/_stcore\/stream$/;
const PING = /\/_stcore\/(health|host-config)$/;

// Streamlit writes the page and query that it last drew, which after quick taps are old ones. So it gets no
// history to write, and hears of no travel in it. These are the real ones.
export const history = {
  push: window.history.pushState.bind(window.history),
  replace: window.history.replaceState.bind(window.history),
};

/** @type {(travelled: () => void) => void} */
export function takeHistory(travelled) {
  window.history.pushState = window.history.replaceState = () => {};
  addEventListener("popstate", (event) => (event.stopImmediatePropagation(), travelled()), true);
}

// Community Cloud frames the app under /~/+/, which is not the address to share.
/** @type {(path: string) => string} */
export const outerPath = (path) => path.replace("/~/+/", "/");

// It copies these messages into its own address bar.
/** @type {(path: string, search: string) => void} */
export function tellOuterFrame(path, search) {
  if (parent === window || outerPath(location.pathname) === location.pathname) return;
  parent.postMessage({ stCommVersion: 1, type: "SET_CURRENT_PAGE_NAME", currentPageName: path }, location.origin);
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, location.origin);
  // After each reply Streamlit tells it of the page first opened. We hear that as an echo, and put it right.
  window.onmessage = ({ source, data }) => {
    if (source === window && /^SET_(CURRENT_PAGE_NAME|QUERY_PARAM)$/.test(data?.type)) tellOuterFrame(path, search);
  };
}

// Streamlit draws into #root and styles the whole document. It only carries our messages, so none of that shows.
export function hideStreamlit() {
  const root = document.getElementById("root") ?? document.body.appendChild(document.createElement("div"));
  Object.assign(root, { id: "root", hidden: true });
  const switchOff = () => {
    for (const sheet of document.querySelectorAll("style[data-emotion], link[rel=stylesheet]")) {
      if (sheet.getAttribute("media") !== "not all") sheet.setAttribute("media", "not all");
    }
  };
  new MutationObserver(switchOff).observe(document.head, { childList: true });
  switchOff();
}

// Streamlit calls `toArray` on an iterator as it loads, which Safari has only from 18.4.
/** @type {(script: string) => Promise<unknown>} */
export function loadStreamlit(script) {
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  /** @this {Iterable<unknown>} */
  function toArray() {
    return [...this];
  }
  if (!iterators.toArray) Object.defineProperty(iterators, "toArray", { value: toArray, writable: true });
  return import(script);
}

// Streamlit does not notice a socket that is open but silent, tells a component of no loss, and waits ever
// longer between its tries to reconnect, behind a box of its own. So its socket is watched, and its pings are
// held back until the server can be reached.
/** @type {(health: string, tell: (open: boolean) => void) => void} */
export function watchLine(health, tell) {
  const [send, fetch] = [WebSocket.prototype.send, window.fetch.bind(window)];
  /** @type {{ socket?: WebSocket, silence?: number, lost?: Promise<void> }} */
  const line = {};

  /** @type {() => Promise<void>} */
  const reachable = () =>
    new Promise((resolve) => {
      let tries = 0;
      const probe = async () => {
        const signal = AbortSignal.timeout(tries++ % 20 ? PROBE.patience : PROBE.longPatience);
        const answer = await fetch(health, { signal, cache: "no-store" }).catch(() => null);
        if (answer?.ok) resolve(clearInterval(timer));
      };
      const timer = setInterval(probe, PROBE.every);
      probe();
    });

  function lose() {
    tell(false);
    const [socket, lost] = [line.socket, (line.lost = reachable())];
    // A new socket is quicker than waiting for the old one's next try at sending.
    lost.then(
      () =>
        line.lost === lost && socket?.readyState === WebSocket.OPEN && socket.dispatchEvent(new CloseEvent("close")),
    );
  }

  function heard() {
    clearTimeout(line.silence);
    if (line.lost) setTimeout(tell, 0, true); // Once Streamlit has heard too.
    line.silence = line.lost = undefined;
  }

  /** @type {(socket: WebSocket) => WebSocket} */
  function watched(socket) {
    if (socket === line.socket || !SOCKET.test(socket.url)) return socket;
    line.socket = socket;
    for (const type of ["open", "message"]) socket.addEventListener(type, () => socket === line.socket && heard());
    socket.addEventListener("close", () => socket === line.socket && !line.lost && lose());
    return socket;
  }

  window.WebSocket = new Proxy(WebSocket, { construct: (Native, given) => watched(Reflect.construct(Native, given)) });
  WebSocket.prototype.send = function (/** @type {BufferSource} */ data) {
    // Where Streamlit serves the HTML, its first socket is older than this script.
    if (watched(this) === line.socket) line.silence ??= setTimeout(() => line.lost || lose(), SILENCE);
    send.call(this, data);
  };
  window.fetch = async (address, options) => {
    if (!line.lost || !PING.test(String(address))) return fetch(address, options);
    await line.lost;
    return fetch(address, { ...options, signal: null }).catch(() => (lose(), window.fetch(address, options)));
  };
  addEventListener("offline", () => line.socket && !line.lost && lose());
}
