import { CheckError } from "../util/errors.js";

/** The gate on a delta: throws a `CheckError` on a regression, or where one cannot be ruled out. */
export function requireNoRegression(delta: { regressions: readonly string[]; undecided?: readonly string[] }): void {
  const { regressions, undecided = [] } = delta;
  if (regressions.length > 0) throw new CheckError(`Regression (1 of ${regressions.length}): ${regressions[0]}`);
  if (undecided.length > 0) throw new CheckError(`A regression cannot be ruled out: ${undecided[0]}`);
}
