import type { TrendPoint } from "../../../delta/scans/trend.js";
import { type ChartSpec, chart, type NotebookCell } from "../../../notebook/cells.js";
import { light } from "../../../notebook/palette.js";
import { fixed } from "../../../util/text.js";

export interface Move {
  label: string;
  before: number | null;
  after: number | null;
}

export interface Axis {
  title: string;
  max: number;
  /** The values to mark, such as the thresholds of grades. */
  ticks?: number[];
}

const SCORE: Axis = { title: "Score", max: 100 };
const rounded = (value: number | null): string =>
  value === null ? "none" : fixed(value, Number.isInteger(value) ? 0 : 1);
const scaleOf = ({ title, max, ticks }: Axis) =>
  ({
    type: "quantitative",
    title,
    scale: { domain: [0, max] as number[], nice: false },
    axis: { format: "d", ...(ticks && { values: ticks }) },
  }) as const;

/** A ring for before and a dot for after, so that both show where nothing moved, and without colour. */
export function beforeAfterChart(moves: readonly Move[], axis: Axis = SCORE): NotebookCell {
  const rows = moves.filter(({ before, after }) => before !== null || after !== null);
  const points = rows.flatMap(({ label, before, after }) =>
    [
      { label, when: "Before", value: before },
      { label, when: "After", value: after },
    ].filter(({ value }) => value !== null),
  );
  const y = {
    field: "label",
    type: "nominal",
    title: null,
    sort: rows.map(({ label }) => label),
    axis: { ticks: false, domain: false, labelPadding: 14 },
  } as const;
  const x = { field: "value", ...scaleOf(axis) };
  const when = (range: (string | number)[]) => ({
    field: "when",
    title: null,
    scale: { domain: ["Before", "After"], range },
  });
  const spec: ChartSpec = {
    width: 460,
    height: { step: 28 },
    data: { values: points },
    layer: [
      { mark: { type: "line", color: light("faint"), strokeWidth: 2 }, encoding: { x, y, detail: { field: "label" } } },
      {
        mark: { type: "point", opacity: 1, strokeWidth: 2 },
        encoding: {
          x,
          y,
          size: when([190, 70]),
          stroke: when([light("muted"), light("blue")]),
          fill: when([light("paper"), light("blue")]),
        },
      },
    ],
  };
  const said = rows.slice(0, 12).map(({ label, before, after }) => `${label} ${rounded(before)} to ${rounded(after)}`);
  return chart(spec, {
    alt: `${axis.title}, before and after: ${said.join("; ")}${rows.length > 12 ? "; and more" : ""}.`,
  });
}

/** Scores in their order, evenly spaced, since several may share a day. */
export function trendChart(points: readonly TrendPoint[], axis: Axis = SCORE): NotebookCell {
  const values = points.map(({ label, date, score }, at) => ({
    label,
    score,
    shown: rounded(score),
    place: `${at + 1}${date ? ` · ${date.slice(0, 10)}` : ""}`,
  }));
  const x = {
    field: "place",
    type: "ordinal",
    title: null,
    sort: values.map(({ place }) => place),
    axis: { labelAngle: points.length > 5 ? -40 : 0, labelOverlap: true },
  } as const;
  const encoding = { x, y: { field: "score", ...scaleOf(axis) } };
  const labels = { mark: { type: "text", dy: -12 }, encoding: { ...encoding, text: { field: "shown" } } } as const;
  const spec: ChartSpec = {
    width: 560,
    height: 200,
    data: { values },
    layer: [{ mark: { type: "line", point: { size: 60 } }, encoding }, ...(points.length <= 15 ? [labels] : [])],
  };
  const said = values.length > 12 ? [values[0], undefined, ...values.slice(-10)] : values;
  return chart(spec, { alt: `${axis.title}, oldest first: ${said.map((point) => point?.shown ?? "…").join(", ")}.` });
}
