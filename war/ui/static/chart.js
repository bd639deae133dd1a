export default function ({ data, parentElement }) {
  let chart = parentElement.querySelector(".war-chart");
  if (!chart) {
    chart = Object.assign(document.createElement("div"), { className: "war-chart", role: "img" });
    parentElement.append(chart);
  }
  chart.style.height = `${data.height}px`;
  chart.setAttribute("aria-label", data.label);
  plot(chart, data.figure, data.plotly);
  return () => unplot(chart);
}
