import * as Plot from "@observablehq/plot";
import type { Series } from "../messages/lab";

interface Look {
  color: string;
  dash?: string;
  symbol?: Plot.SymbolName;
}

// Each series differs from the others in its symbol or its dashes, as well as in colour.
const looks: Record<string, Look> = {
  optimum: { color: "var(--muted)", dash: "7 4" },
  exact_lru: { color: "var(--accent)", symbol: "circle" },
  sampled_lru_3: { color: "var(--warn)", dash: "2 3", symbol: "triangle" },
  sampled_lru_5: { color: "var(--blue)", dash: "2 3", symbol: "square" },
  sampled_lru_10: { color: "var(--good)", dash: "2 3", symbol: "diamond" },
  lfu: { color: "var(--violet)", symbol: "star" },
  random: { color: "var(--bad)", symbol: "cross" },
  lazy: { color: "var(--bad)", dash: "7 4" },
  cycle: { color: "var(--accent)" },
  sweep: { color: "var(--violet)", dash: "1 4" },
};

const lookOf = ({ name }: Series): Look => looks[name.replace(/_(dead|work|mean)$/, "")] ?? { color: "var(--text)" };

/** A line, which may be the mean of something that varied between its points. */
export interface Line extends Series {
  peaks?: number[];
}

function marksOf(series: Series, points: [number, number][], dots = points): Plot.Markish {
  const { color, dash, symbol } = lookOf(series);
  return [
    Plot.line(points, { stroke: color, strokeWidth: 2, strokeDasharray: dash }),
    symbol && Plot.dot(dots, { symbol, r: 3.5, fill: color }),
  ];
}

/** The table says all that a picture does, so its parts are hidden from screen readers. */
function picture(options: Plot.PlotOptions): Element {
  const svg = Plot.plot({ ...options, style: { fontFamily: "inherit", fontSize: "12px", overflow: "visible" } });
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

export function drawSwatch(series: Series): Element {
  const line: [number, number][] = [
    [0, 0],
    [2, 0],
  ];
  return picture({ width: 28, height: 14, margin: 0, axis: null, marks: [marksOf(series, line, [[1, 0]])] });
}

export function spell(value: number | undefined, percent: boolean): string {
  return value?.toLocaleString("en", { minimumFractionDigits: percent ? 2 : 0 }) ?? "";
}

export function drawChart(x: Series, shown: Line[], width: number, percent: boolean): Element {
  const tip = (at: number, i: number): string =>
    [
      `${x.label}: ${spell(at, false)}`,
      ...shown.map(({ label, values, peaks }) => {
        const most = peaks ? `, at most ${spell(peaks[i], false)}` : "";
        return `${label}: ${spell(values[i], percent)}${percent ? "%" : ""}${most}`;
      }),
    ].join("\n");
  const highest = Math.max(1, ...shown.flatMap(({ values, peaks }) => peaks ?? values));
  const wholeTick = (tick: number): string => (Number.isInteger(tick) ? spell(tick, false) : "");
  return picture({
    width,
    height: Math.min(Math.max(width * 0.9, 280), 420),
    marginTop: 12,
    marginRight: 14,
    marginBottom: 42,
    marginLeft: 16 + 7 * spell(percent ? 100 : highest, false).length,
    x: {
      label: x.label,
      labelAnchor: "center",
      labelArrow: false,
      zero: true,
      ticks: width / 90,
      tickFormat: percent ? wholeTick : undefined,
    },
    y: {
      label: null,
      domain: [0, percent ? 100 : highest],
      nice: true,
      grid: true,
      tickSize: 0,
      tickFormat: wholeTick,
    },
    marks: [
      Plot.ruleY([0], { stroke: "var(--line-strong)" }),
      Plot.ruleX(x.values, Plot.pointerX({ x: Plot.identity, stroke: "var(--line-strong)", maxRadius: 200 })),
      ...shown.map(
        (line) =>
          line.peaks &&
          Plot.areaY(x.values, {
            x: x.values,
            y1: line.values,
            y2: line.peaks,
            fill: lookOf(line).color,
            fillOpacity: 0.2,
          }),
      ),
      // The first series is drawn last, on top.
      ...shown.toReversed().map((series) =>
        marksOf(
          series,
          x.values.map((at, i) => [at, series.values[i] ?? 0]),
        ),
      ),
      Plot.tip(
        x.values,
        Plot.pointerX({
          x: Plot.identity,
          title: tip,
          frameAnchor: percent ? "bottom" : "top",
          preferredAnchor: percent ? "bottom" : "top",
          fill: "var(--surface)",
          stroke: "var(--line-strong)",
          lineHeight: 1.3,
          maxRadius: 200,
        }),
      ),
    ],
  });
}
