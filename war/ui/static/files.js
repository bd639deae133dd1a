// Things that leave or enter the page: a saved file, a copied link, an opened file.

/** @import { SentFile } from "./protocol.js" */

const MOST_BYTES = 100_001; // One more than a deal may have, so that the server can tell.

/** @type {(name: string, blob: Blob) => void} */
export function save(name, blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {SentFile} file */
export function saveSent({ name, data }) {
  save(name, new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]));
}

/** @type {(text: string) => Promise<boolean>} */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard interface needs HTTPS, which a classroom's own server may lack.
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    box.style.cssText = "position: fixed; top: 0; opacity: 0"; // Selecting it must not scroll the page.
    document.body.append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    focused?.focus({ preventScroll: true });
    return copied;
  }
}

/** @type {(file: File) => Promise<SentFile & { new: boolean }>} */
export async function opened(file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  return { name: file.name, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")), new: true };
}
