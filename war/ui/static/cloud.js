// Community Cloud shows the app in a frame, under /~/+/, and copies what the app tells it into its own address
// bar. The messages are those that Streamlit's client sends; `tests/browser/test_hosting.py` holds them to it.

/** @type {(path: string) => string} */
export const outerPath = (path) => path.replace("/~/+/", "/");

const framed = () => parent !== window && outerPath(location.pathname) !== location.pathname;

/** @type {(type: string, more?: object) => void} */
export function tellFrame(type, more) {
  if (framed()) parent.postMessage({ stCommVersion: 1, type, ...more }, location.origin);
}

// The frame is given the outer path and query, but not what follows the #.
export function joinFrame() {
  if (framed() && parent.location.hash && !location.hash) history.replaceState(history.state, "", parent.location.hash);
  tellFrame("GUEST_READY");
}

/** @param {string} page */
export function showAddressOutside(page) {
  tellFrame("SET_CURRENT_PAGE_NAME", { currentPageName: page });
  tellFrame("SET_QUERY_PARAM", { queryParams: location.search });
  tellFrame("UPDATE_HASH", { hash: location.hash });
}
