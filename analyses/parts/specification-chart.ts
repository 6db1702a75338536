import type { ChartSpec, SensitivityStudy } from "doclift";
import { WHOLE_LABELS } from "./charts.js";

type Variants = SensitivityStudy["variants"];

const CHOICES = { model: "Model", guard: "Guard", requestWeight: "Weight", minimumEligible: "Minimum" } as const;
const WIDTH = 480;

/** The choices that vary, each with the columns that make it. */
function choiceDots(variants: Variants): { choice: string; column: number }[] {
  return (Object.keys(CHOICES) as (keyof typeof CHOICES)[]).flatMap((key) => {
    const values = [...new Set(variants.map((variant) => variant[key]))].sort((a, b) => (a < b ? -1 : 1));
    if (values.length < 2) return [];
    return values.flatMap((value) =>
      variants.flatMap((variant, column) =>
        variant[key] === value ? { choice: `${CHOICES[key]}: ${value}`, column } : [],
      ),
    );
  });
}

/** A specification curve (Simonsohn, Simmons and Nelson, 2020). */
export function specificationChart(variants: Variants, margin: number): ChartSpec {
  const values = variants.map(({ rho, low, high, verdict, ranking }, column) => ({
    column,
    rho,
    low,
    high,
    verdict,
    ranking,
  }));
  const x = {
    field: "column",
    type: "ordinal",
    axis: null,
    scale: { type: "band", domain: values.map(({ column }) => column) },
  } as const;
  const shade = { type: "rect", color: "currentColor", opacity: 0.08 } as const;
  const published = {
    data: { values: variants.flatMap((variant, column) => (variant.published ? { column } : [])) },
    mark: shade,
    encoding: { x },
  };
  const dot = { type: "circle", opacity: 1, size: variants.length > 50 ? 22 : 50 } as const;
  const rho = { type: "quantitative", title: "ρ with fame", scale: { domain: [-1, 1] } } as const;
  const color = { field: "verdict", title: null, scale: { domain: ["inconclusive", "correlated", "decorrelated"] } };
  const fame = [
    published,
    {
      data: { values: [{ at: -margin }, { at: margin }] },
      mark: { type: "rule", strokeDash: [3, 3] },
      encoding: { y: { ...rho, field: "at" } },
    },
    { mark: "rule", encoding: { x, y: { ...rho, field: "low" }, y2: { field: "high" }, color } },
    { mark: dot, encoding: { x, y: { ...rho, field: "rho" }, color } },
  ] as const;
  const ranking = { field: "ranking", type: "quantitative", title: "Ranking", axis: { tickCount: 3 } } as const;
  const choice = { field: "choice", type: "nominal", sort: null, title: null, axis: WHOLE_LABELS } as const;
  return {
    data: { values },
    spacing: 14,
    vconcat: [
      { width: WIDTH, height: 190, layer: [...fame] },
      {
        width: WIDTH,
        height: 70,
        layer: [published, { mark: { ...dot, color: "currentColor" }, encoding: { x, y: ranking } }],
      },
      {
        width: WIDTH,
        height: { step: 16 },
        layer: [
          published,
          {
            data: { values: choiceDots(variants) },
            mark: { ...dot, color: "currentColor", aria: false },
            encoding: { x, y: choice },
          },
        ],
      },
    ],
  } as ChartSpec;
}
