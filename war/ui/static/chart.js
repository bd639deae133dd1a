export default function ({ data, parentElement }) {
  // Streamlit may remount an element. The drawn chart outlives that, and is simply moved across.
  const charts = (window.warCharts ??= new Map());
  if (!charts.has(data.name)) {
    charts.set(data.name, Object.assign(document.createElement("div"), { className: "war-chart", role: "img" }));
  }
  const chart = charts.get(data.name);
  if (chart.parentElement !== parentElement) parentElement.replaceChildren(chart);
  chart.style.height = `${data.height}px`;
  chart.setAttribute("aria-label", data.label);
  plot(chart, data.figure, data.plotly);
  return () => unplot(chart);
}
