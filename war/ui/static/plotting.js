// Shared by every element: loads plotly.js once, and draws a figure in place in the page's theme.
// Streamlit's own chart element remounts when its data changes, which shows as a blank frame.

function loadPlotly({ path, pages }) {
  window.warPlotly ??= new Promise((resolve, reject) => {
    const base = location.pathname.replace(new RegExp(`/(${pages.join("|")})?/?$`), "");
    const script = Object.assign(document.createElement("script"), { src: `${base}/${path}` });
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      window.warPlotly = undefined;
      reject(new Error("The charts could not be loaded. Please reload the page."));
    };
    document.head.append(script);
  });
  return window.warPlotly;
}

function themed(figure, element) {
  const style = getComputedStyle(element);
  const ink = style.getPropertyValue("--st-text-color").trim() || style.color;
  const paper = style.getPropertyValue("--st-background-color").trim();
  const { data, layout } = JSON.parse(figure.replaceAll('"$ink"', JSON.stringify(ink)));
  const grid = "rgba(128,128,128,0.18)";
  const axis = { gridcolor: grid, zerolinecolor: grid, linecolor: grid, fixedrange: true };
  layout.template = { layout: { xaxis: axis, yaxis: axis } };
  layout.font = { color: ink, family: style.fontFamily, size: 13 };
  layout.hoverlabel = { bgcolor: paper, bordercolor: ink, font: { color: ink }, namelength: -1 };
  layout.paper_bgcolor = layout.plot_bgcolor = "rgba(0,0,0,0)";
  layout.width = element.clientWidth;
  layout.dragmode = false;
  return { data, layout };
}

// Draws `figure` (JSON text) now, and again whenever the element's width changes.
async function plot(element, figure, plotly) {
  element.figure = figure;
  const draw = () => {
    const wanted = [element.figure, element.clientWidth, getComputedStyle(element).color].join();
    if (!element.isConnected || !element.clientWidth || wanted === element.drawn) return;
    element.drawn = wanted;
    const { data, layout } = themed(element.figure, element);
    return window.Plotly.react(element, data, layout, { displayModeBar: false, showSendToCloud: false });
  };
  try {
    await loadPlotly(plotly);
  } catch (error) {
    element.textContent = error.message;
    return;
  }
  if (!element.watcher) {
    element.watcher = new ResizeObserver(draw);
    element.watcher.observe(element);
  }
  // Charts in sight go first, and are painted before the rest take their turn.
  const { top, bottom } = element.getBoundingClientRect();
  if (top < innerHeight && bottom > 0) draw();
  else requestAnimationFrame(() => setTimeout(draw));
}

// Frees a chart once it is clear that it has left the page.
function unplot(element) {
  setTimeout(() => {
    if (element.isConnected) return;
    element.watcher?.disconnect();
    element.watcher = element.drawn = undefined;
    window.Plotly?.purge(element);
  }, 3000);
}
