// Runs first, inside the HTML, and is written for any browser at all. One that lacks the `v` flag, which came
// with Safari 17, is older than any that we check our scripts for. It keeps the served answer and loads nothing.

(function (setup) {
  // The server never sees what follows a #, so it has answered another question.
  if (location.hash.indexOf("=") >= 0) document.documentElement.setAttribute("data-unanswered", "");
  if (!("unicodeSets" in RegExp.prototype)) return document.documentElement.setAttribute("data-too-old", "");
  [
    { src: "./" + setup.addresses.page, type: "module" },
    {
      src: "./" + setup.addresses.plotly,
      id: "war-plotly",
      onerror: /** @this {Element} */ function () {
        this.remove();
      },
    },
  ].forEach(function (script) {
    document.head.appendChild(Object.assign(document.createElement("script"), script));
  });
})(JSON.parse(String(/** @type {Element} */ (document.getElementById("war-setup")).textContent)));
