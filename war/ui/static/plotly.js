// Loads plotly.js once, and dresses a figure from `charts.py` in a theme.

/** @typedef {typeof import("plotly.js")} Plotly */
/** @typedef {{ data: import("plotly.js").Data[], layout: { height: number } & Record<string, any> }} Figure */
/** @typedef {{ ink: string, paper: string, family: string, size: number, width: number, height: number }} Look */

const shared = /** @type {{ Plotly?: Plotly }} */ (/** @type {unknown} */ (globalThis));
/** @type {Promise<unknown> | undefined} */
let loading;

export const loadedPlotly = () => shared.Plotly;

// The page's first call gives the address.
/** @type {(src?: string) => Promise<Plotly>} */
export async function loadPlotly(src) {
  loading ??= new Promise((resolve, reject) => {
    if (shared.Plotly) return resolve(null);
    const script = document.getElementById("war-plotly") ?? Object.assign(document.createElement("script"), { src }); // The served page has usually asked for it already.
    script.onload = resolve;
    script.onerror = () => reject(new Error("The charts could not be loaded. Please reload the page."));
    if (!script.isConnected) document.head.append(script);
  });
  await loading;
  return /** @type {Plotly} */ (shared.Plotly);
}

/** @type {(figure: Figure, look: Look) => { data: Figure["data"], layout: any }} */
export function themed(figure, { ink, paper, family, size, width, height }) {
  const { data, layout } = JSON.parse(JSON.stringify(figure).replaceAll('"$ink"', JSON.stringify(ink)));
  const grid = "rgba(128,128,128,0.18)";
  const axis = { gridcolor: grid, zerolinecolor: grid, linecolor: grid, fixedrange: true, title: { font: { size } } };
  return {
    data,
    layout: {
      ...layout,
      template: { layout: { xaxis: axis, yaxis: { ...axis, ticklabelstandoff: 3 } } },
      font: { color: ink, family, size },
      hoverlabel: { bgcolor: paper, bordercolor: ink, font: { color: ink }, namelength: -1 },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      showlegend: false, // The page and the picture each draw a key that can wrap.
      dragmode: false,
      width,
      height,
    },
  };
}
