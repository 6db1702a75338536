import type { ChartSpec } from "doclift";

export interface IntervalRow {
  label: string;
  value: number | null;
  low: number | null;
  high: number | null;
  /** A narrower interval, drawn thicker. */
  low90?: number | null;
  high90?: number | null;
}

/** Names often differ only at their ends, so none is cut. */
export const WHOLE_LABELS = { labelLimit: 0 };

interface IntervalOptions {
  /** The title of the value axis. */
  title: string;
  domain?: [number, number];
  /** Shades this far either side of 0. */
  band?: number;
  format?: string;
}

/** Two layers: a shade `margin` wide on either side of 0, and a rule at 0. */
export function zeroBand<X extends object>(x: X, margin: number) {
  const data = { values: [{ at: 0, from: -margin, to: margin }] };
  return [
    {
      data,
      mark: { type: "rect", color: "currentColor", opacity: 0.08 },
      encoding: { x: { ...x, field: "from" }, x2: { field: "to" } },
    },
    { data, mark: { type: "rule", color: "currentColor", opacity: 0.5 }, encoding: { x: { ...x, field: "at" } } },
  ] as const;
}

/** One line for each row, in the order given: a dot at its value and a bar over its interval. */
export function intervalChart(
  rows: readonly IntervalRow[],
  { title, domain, band, format }: IntervalOptions,
): ChartSpec {
  const values = rows.map(({ label, value, low, high, low90 = null, high90 = null }) => ({
    label,
    value,
    low,
    high,
    low90,
    high90,
  }));
  const x = { type: "quantitative", title, scale: { domain }, axis: { format, tickCount: 5 } } as const;
  const y = {
    field: "label",
    type: "nominal",
    scale: { domain: rows.map(({ label }) => label) },
    title: null,
    axis: WHOLE_LABELS,
  } as const;
  return {
    width: 460,
    height: { step: rows.length > 12 ? 18 : 28 },
    data: { values },
    layer: [
      ...zeroBand(x, band ?? 0),
      { mark: { type: "bar", height: 2 }, encoding: { x: { ...x, field: "low" }, x2: { field: "high" }, y } },
      { mark: { type: "bar", height: 6 }, encoding: { x: { ...x, field: "low90" }, x2: { field: "high90" }, y } },
      { mark: { type: "circle", size: 110, opacity: 1 }, encoding: { x: { ...x, field: "value" }, y } },
    ],
  };
}

export interface Axis {
  title: string;
  domain?: [number, number];
  format?: string;
  /** Gives a logarithmic scale that can hold 0. */
  logarithmicTicks?: number[];
}

type PositionChannel = { field: string; type: "quantitative"; title: string; scale: object; axis: object };

interface Dot {
  name: string;
  x: number | null;
  y: number | null;
}

export function quantity(field: string, { title, domain, format, logarithmicTicks: values }: Axis): PositionChannel {
  const scale = { domain, clamp: true, type: values ? "symlog" : "linear" } as const;
  // An axis format would give every tick the same prefix, and so write 100 as "0k".
  const axis = values ? { values, labelExpr: "format(datum.value, '~s')" } : { format, tickCount: 5 };
  return { field, type: "quantitative", title, scale, axis };
}

/** A half-width scatter plot. */
export function scatterChart(dots: readonly Dot[], title: string, x: Axis, y: Axis): ChartSpec {
  const values = dots.filter((dot) => dot.x !== null && dot.y !== null);
  return {
    title,
    width: 270,
    height: 210,
    data: { values },
    mark: { type: "circle", size: values.length > 300 ? 14 : 42, opacity: 0.55 },
    encoding: { x: quantity("x", x), y: quantity("y", y), description: { field: "name" } },
  };
}
