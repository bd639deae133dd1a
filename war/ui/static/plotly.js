// Loads plotly.js once, and dresses a figure from `charts.py` in a theme.

let loading;

export function loadPlotly(path) {
  loading ??= new Promise((resolve, reject) => {
    if (window.Plotly) return resolve(window.Plotly);
    const script = // The served page has usually asked for it already.
      document.getElementById("war-plotly") ??
      Object.assign(document.createElement("script"), { src: new URL(`../${path}`, import.meta.url) });
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => reject(new Error("The charts could not be loaded. Please reload the page."));
    if (!script.isConnected) document.head.append(script);
  });
  return loading;
}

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
