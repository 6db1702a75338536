// Two one-sided tests of equivalence (Schuirmann, 1987), applied to Spearman's ρ.

import type { Interval } from "./interval.js";
import { correctedInterval, spearmanSpread } from "./spearman.js";

export type CorrelationVerdict = "decorrelated" | "correlated" | "inconclusive";

/** Decorrelated only if the 90% interval lies within ± the margin; else correlated if the 95% interval excludes 0. */
export function intervalVerdict(narrow: Interval | null, wide: Interval | null, margin: number): CorrelationVerdict {
  if (!narrow || !wide) return "inconclusive";
  if (narrow.low > -margin && narrow.high < margin) return "decorrelated";
  return wide.low > 0 || wide.high < 0 ? "correlated" : "inconclusive";
}

/** The verdict from ρ alone, which knows nothing of ties. */
export function correlationVerdict(rho: number | null, n: number, margin: number): CorrelationVerdict {
  if (rho === null) return "inconclusive";
  return intervalVerdict(correctedInterval(rho, n, 0.9), correctedInterval(rho, n, 0.95), margin);
}

/** The fewest pairs at which the same ρ would no longer be inconclusive. */
export function pairsToSettle(rho: number, margin: number): number {
  const pairs = (level: number, room: number): number =>
    room > 0 ? Math.floor((spearmanSpread(rho, level) / room) ** 2) + 4 : Number.POSITIVE_INFINITY;
  const size = Math.atanh(Math.abs(rho));
  return Math.min(pairs(0.9, Math.atanh(margin) - size), pairs(0.95, size));
}
