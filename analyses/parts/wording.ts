import { badge, type Correlation, count, fixed, type Inline, type Measure, type Tone } from "doclift";

export const MEASURE_NAMES: Record<Measure, string> = {
  raw: "Raw score",
  guarded: "Guarded score",
  lift: "Weighted lift",
  adjustedLift: "Adjusted lift",
  score: "Full score",
};

export const VERDICT_TONES: Record<Correlation["verdict"], Tone> = {
  decorrelated: "good",
  correlated: "bad",
  inconclusive: "unsure",
};

/** What to run where there are no results, or no closed-book ones. */
export const GET_RESULTS = "doclift scan URL --api NAME (or doclift import FILE, with closed-book and open-book rows)";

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
