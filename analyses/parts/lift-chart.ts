import type { ChartSpec, LiftEstimate } from "doclift";
import { WHOLE_LABELS } from "./charts.js";

/** Gain to the right of 0 and harm to the left, under the lift and its interval. */
export function liftChart(rows: readonly LiftEstimate[]): ChartSpec {
  const values = rows.map(({ name, lift, low, high, gain, harm }) => ({
    name,
    lift,
    low,
    high,
    Gain: gain,
    Harm: -harm,
  }));
  const x = { type: "quantitative", title: "Share of the model's headroom" } as const;
  const domain = rows.map(({ name }) => name);
  return {
    width: 440,
    height: { step: rows.length > 8 ? 17 : 28 },
    data: { values },
    encoding: { y: { field: "name", type: "nominal", title: null, scale: { domain }, axis: WHOLE_LABELS } },
    layer: [
      {
        transform: [{ fold: ["Gain", "Harm"] }],
        mark: { type: "bar", opacity: 0.5 },
        encoding: { x: { ...x, field: "value" }, color: { field: "key", type: "nominal", title: null } },
      },
      { mark: { type: "rule", color: "currentColor" }, encoding: { x: { ...x, field: "low" }, x2: { field: "high" } } },
      {
        mark: { type: "circle", color: "currentColor", opacity: 1, size: 36 },
        encoding: { x: { ...x, field: "lift" } },
      },
    ],
  };
}
