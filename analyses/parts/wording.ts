import {
  badge,
  type Cohort,
  type Correlation,
  count,
  fixed,
  type Inline,
  type Measure,
  MissingData,
  percent,
  type Tone,
} from "doclift";

export const MEASURE_NAMES: Record<Measure, string> = {
  raw: "Raw score",
  guarded: "Guarded score",
  masked: "Masked score",
  lift: "Weighted lift",
  adjustedLift: "Adjusted lift",
  score: "Full score",
};

/** Comprehension, which the index publishes. Without masked twins it is the guarded score. */
export function publishedMeasure({ twins }: { twins: number }): "guarded" | "masked" {
  return twins > 0 ? "masked" : "guarded";
}

export const VERDICT_TONES: Record<Correlation["verdict"], Tone> = {
  decorrelated: "good",
  correlated: "bad",
  inconclusive: "unsure",
};

/** What to run where there are no results, or no closed-book ones. */
export const GET_RESULTS = "doclift scan URL --api NAME (or doclift import FILE, with closed-book and open-book rows)";

export function readerName(model: string): string {
  return model === "baseline" ? "baseline (a lexical reader, not a language model)" : model;
}

export function signed(value: number | null, digits = 2): string {
  const text = fixed(value, digits).replace("-", "−");
  return Number(text) > 0 ? `+${text}` : text;
}

type Bounds = { low: number | null; high: number | null };

export function range({ low, high }: Bounds, format: (value: number | null) => string = signed): string {
  return low === null || high === null ? fixed(null) : `${format(low)} to ${format(high)}`;
}

export function pValue(p: number | null): string {
  return p !== null && p < 0.001 ? "< 0.001" : fixed(p, 3);
}

export function verdictBadge({ verdict }: Pick<Correlation, "verdict">): Inline {
  return badge(verdict, VERDICT_TONES[verdict]);
}

/** "ρ = +0.43 over 32 APIs (95% interval +0.08 to +0.69)". */
export function describeRho(correlation: Correlation): string {
  const { rho, n, low } = correlation;
  if (rho === null) return `ρ undefined over ${count(n, "API")}`;
  return `ρ = ${signed(rho)} over ${count(n, "API")}${low === null ? "" : ` (95% interval ${range(correlation)})`}`;
}

/** "a", "a and b", "a, b and c". */
export function listed(names: readonly string[], word = "and"): string {
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} ${word} ${names.at(-1)}`;
}

/** A share with no decimal places, which reads as none or all only where it is. */
export function whole(share: number | null): string {
  if (share !== null && share > 1e-9 && share < 0.005) return "<1%";
  if (share !== null && share >= 0.995 && share < 1 - 1e-9) return ">99%";
  return percent(share, 0);
}

export function plain(value: number | null): string {
  return fixed(value, 2).replace("-", "−");
}

/** A figure that is compared with `bar`, in enough places not to be rounded onto it. */
export function beside(value: number, bar: number): string {
  const digits = [2, 3, 4].find((places) => Number(value.toFixed(places)) !== bar) ?? 2;
  return fixed(value, digits).replace("-", "−");
}

/** Stops a study that has no scored API to work on. */
export function needScores(cohort: Cohort): void {
  if (cohort.apis.some(({ score }) => score.status === "scored")) return;
  throw new MissingData(cohort.apis.length === 0 ? "There are no results yet." : "No API has a score.", GET_RESULTS);
}
