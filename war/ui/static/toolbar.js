async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard interface needs HTTPS, which a classroom's own server may lack.
    const box = Object.assign(document.createElement("textarea"), { value: text });
    document.body.append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    return copied;
  }
}

const sidebar = (inside) => document.querySelector(`[data-testid="stSidebar"]:not([data-collapsed="true"]) ${inside}`);

function openSidebar() {
  document.querySelector('[data-testid="stExpandSidebarButton"]')?.click();
  setTimeout(() => sidebar('[data-testid="stSidebarCollapseButton"] button')?.focus(), 350);
}

// Streamlit gives a link to the first page no path, so in a new tab it would open the page it is on.
function mendLink({ target }) {
  const link = target.closest?.('a[data-testid="stPageLink-NavLink"]');
  if (link && /^(\?|$)/.test(link.getAttribute("href"))) link.setAttribute("href", `./${link.getAttribute("href")}`);
}

export default function ({ data, parentElement }) {
  loadPlotly(data.plotly).catch(() => {}); // An early start. A chart reports any failure.
  if (!parentElement.querySelector(".war-toolbar")) {
    parentElement.insertAdjacentHTML(
      "beforeend",
      `<div class="war-toolbar">
        <button class="war-button war-open-rules"></button>
        <button class="war-button war-copy" aria-live="polite">Copy link</button>
      </div>`,
    );
  }
  const [rules, share] = parentElement.querySelectorAll("button");
  rules.textContent = data.opens;
  rules.onclick = openSidebar;
  // Streamlit remembers an open sidebar, which on a phone would cover the answer that a link was sent for.
  if (!window.warOpened && innerWidth < 768) sidebar('[data-testid="stSidebarCollapseButton"] button')?.click();
  if (!window.warOpened) for (const event of ["pointerover", "focusin"]) addEventListener(event, mendLink, true);
  window.warOpened = true;
  share.onclick = async () => {
    // Streamlit Community Cloud frames the app under /~/+/, which is not the address to share.
    const link = location.href.replace("/~/+/", "/");
    if (await copy(link)) share.textContent = "Link copied";
    else prompt("Copy this link:", link);
    setTimeout(() => (share.textContent = "Copy link"), 2000);
  };
}
