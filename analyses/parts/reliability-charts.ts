import type { ChartSpec, Instrument, ReliabilityStudy } from "doclift";
import { quantity } from "./charts.js";

export function scoreChart(apis: ReliabilityStudy["apis"], grades: Instrument["grades"]): ChartSpec {
  const values = apis.map(({ api, score, low, high }, at) => ({ api, rank: at + 1, score, low, high }));
  const bounds = { values: Object.entries(grades).map(([letter, from]) => ({ letter, from })) };
  const scale = { domain: [0.5, apis.length + 0.5], nice: false };
  const x = {
    field: "rank",
    type: "quantitative",
    title: "Rank",
    scale,
    axis: { grid: false, format: "d", tickMinStep: 1 },
  } as const;
  const y = { ...quantity("score", { title: "Score", domain: [0, 100] }), axis: { grid: false } };
  return {
    width: 560,
    height: 240,
    data: { values },
    layer: [
      { data: bounds, mark: { type: "rule", strokeDash: [3, 3] }, encoding: { y: { ...y, field: "from" } } },
      {
        data: bounds,
        mark: { type: "text", x: "width", dx: 10, dy: -8 },
        encoding: { y: { ...y, field: "from" }, text: { field: "letter" } },
      },
      {
        mark: { type: "rule", opacity: 0.4, aria: false },
        encoding: { x, y: { ...y, field: "low" }, y2: { field: "high" } },
      },
      {
        mark: { type: "circle", opacity: 1, size: apis.length > 60 ? 12 : 45 },
        encoding: { x, y, description: { field: "api" } },
      },
    ],
  };
}

export function designChart(designs: ReliabilityStudy["designs"], target: number): ChartSpec {
  const y = quantity("sameLetter", { title: "Same letter", domain: [0, 1], format: "%" });
  return {
    width: 520,
    height: 220,
    layer: [
      {
        data: { values: [{ target }] },
        mark: { type: "rule", strokeDash: [3, 3] },
        encoding: { y: { ...y, field: "target" } },
      },
      {
        data: { values: designs },
        mark: { type: "line", point: true },
        encoding: {
          x: {
            field: "tasks",
            type: "quantitative",
            title: "Eligible tasks for each API",
            scale: { type: "log", nice: false },
            axis: { values: [5, 10, 20, 40, 80, 160, 320, 640] },
          },
          y,
          color: { field: "replicates", type: "nominal", title: "Replicates" },
        },
      },
    ],
  };
}
