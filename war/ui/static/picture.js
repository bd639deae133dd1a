// A chart as a picture that stands alone: title, key, rules, games and source, always on a light background.

/** @import { ChartData, KeyEntry } from "./chart.js" */
/** @import { Figure } from "./plotly.js" */
import { save } from "./files.js";
import { loadPlotly, themed } from "./plotly.js";

const [WIDTH, MARGIN, CHART_HEIGHT] = [960, 32, 420];
const [INK, QUIET, PAPER, FAMILY] = ["#1f2623", "#56605c", "#ffffff", "Arial, Helvetica, sans-serif"];
/** @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
const brushOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const ruler = brushOf(document.createElement("canvas"));

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => Element} */
function made(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = text;
  return node;
}

/** @type {(text: string, size: number, weight?: number) => number} */
function measured(text, size, weight = 400) {
  ruler.font = `${weight} ${size}px ${FAMILY}`;
  return ruler.measureText(text).width;
}

// Breaks after spaces, and in a link also after & and +.
/** @type {(text: string, size: number, weight: number) => string[]} */
function wrapped(text, size, weight) {
  const lines = [""];
  for (const word of text.match(/[^ &+]{0,60}[ &+]?/g) ?? []) {
    if (lines.at(-1) && measured(lines.at(-1) + word.trimEnd(), size, weight) > WIDTH - 2 * MARGIN) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines;
}

class Sheet {
  /** @type {Element[]} */
  nodes = [];
  y = MARGIN - 8;

  /** @type {(text: string, size: number, fill: string, weight?: number) => void} */
  text(text, size, fill, weight = 400) {
    for (const line of wrapped(text, size, weight)) {
      this.y += 1.35 * size;
      this.nodes.push(made("text", { x: MARGIN, y: this.y, fill, "font-size": size, "font-weight": weight }, line));
    }
    this.y += 6;
  }

  /** @param {KeyEntry[]} entries */
  key(entries) {
    let x = WIDTH;
    for (const { name, colour, dashes, sign } of entries) {
      const width = 34 + measured(name, 15);
      if (x + width > WIDTH - MARGIN) [x, this.y] = [MARGIN, this.y + 22];
      const paint = colour === "$ink" ? INK : colour;
      const stroke = {
        d: `M${x} ${this.y - 5}h28`,
        stroke: paint,
        "stroke-width": 3,
        "stroke-dasharray": dashes.join(" "),
      };
      const sample = sign ? made("text", { x: x + 16, y: this.y, fill: paint }, sign) : made("path", stroke);
      this.nodes.push(sample, made("text", { x: x + 34, y: this.y, fill: INK, "font-size": 15 }, name));
      x += width + 22;
    }
  }

  /** @param {Figure} figure */
  async chart(figure) {
    const size = { width: WIDTH - 2 * MARGIN, height: Math.max(CHART_HEIGHT, figure.layout.height) };
    const dressed = themed(figure, { ink: INK, paper: PAPER, family: FAMILY, size: 15, ...size });
    for (const axis of Object.values(dressed.layout.template.layout)) axis.automargin = true;
    const url = await (await loadPlotly()).toImage(dressed, { format: "svg", ...size });
    const chart = new DOMParser().parseFromString(
      decodeURIComponent(url.slice(url.indexOf(",") + 1)),
      "image/svg+xml",
    ).documentElement;
    chart.setAttribute("x", String(MARGIN));
    chart.setAttribute("y", String(this.y + 10));
    this.nodes.push(chart);
    this.y += size.height + 14;
  }

  file() {
    const height = Math.ceil(this.y + MARGIN - 12);
    const svg = made("svg", { width: WIDTH, height, viewBox: `0 0 ${WIDTH} ${height}`, "font-family": FAMILY });
    svg.append(made("rect", { width: WIDTH, height, fill: PAPER }), ...this.nodes);
    return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  }
}

/** @type {(svg: Blob) => Promise<Blob>} */
async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * image.width, height: 2 * image.height });
  brushOf(canvas).drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));
}

/** @type {(chart: ChartData, format: string, source: string) => Promise<void>} */
export async function savePicture({ figure, title, key, rules, games, version, file }, format, source) {
  const sheet = new Sheet();
  sheet.text(title, 24, INK, 700);
  sheet.text(`The card game War. ${rules}`, 14, QUIET);
  sheet.key(key);
  await sheet.chart(figure);
  sheet.text(`${games}. Source: War Lab ${version}, ${source}`, 13, QUIET);
  save(`${file}.${format}`, format === "png" ? await asPng(sheet.file()) : sheet.file());
}
