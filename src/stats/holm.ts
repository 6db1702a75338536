// The step-down correction for several tests (Holm, 1979, Scandinavian Journal of Statistics 6, 65–70).

/** The adjusted p-values, in the order given. A null is no test, and stays null. */
export function holm(pValues: readonly (number | null)[]): (number | null)[] {
  const tests = pValues.flatMap((p, at) => (p === null ? [] : { p, at })).sort((a, b) => a.p - b.p);
  const adjusted = [...pValues];
  let highest = 0;
  for (const [rank, { p, at }] of tests.entries()) {
    highest = Math.max(highest, Math.min(1, (tests.length - rank) * p));
    adjusted[at] = highest;
  }
  return adjusted;
}
