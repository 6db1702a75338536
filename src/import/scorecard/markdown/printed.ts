import { type Card, SCALE } from "../card.js";
import { TOTAL } from "./rows.js";

const RATING = /human[- ]only|agent[- ](?:tolerant|ready|first)/gi;

/** Which of a line's fractions are raw and which scaled. Only a maximum of 30 leaves any doubt. */
function splitFractions(line: string, maxima: number[]): { raw: number[][]; scaled: number[][] } {
  const all = [...line.matchAll(/(\d+(?:\.\d+)?)\s?\/\s?(\d+)/g)].map((found) => [Number(found[1]), Number(found[2])]);
  if (/^\W*(scaled|rating)/i.test(line)) return { raw: [], scaled: all.filter(([, max]) => max === SCALE) };
  const raw = all.filter(([, max]) => max !== SCALE);
  const doubtful = raw.length < maxima.length && (maxima.includes(SCALE) || all.length === 2 * maxima.length);
  if (doubtful) return { raw: all.slice(0, maxima.length), scaled: all.slice(maxima.length) };
  return { raw, scaled: all.filter(([, max]) => max === SCALE) };
}

/** The totals printed under a table, for each of its columns. `maxima` are those that the rows give. */
export function printedTotals(lines: readonly string[], maxima: number[]): Card["printed"][] {
  const printed = maxima.map((): Card["printed"] => ({}));
  // Where a line has fewer values than there are columns, they belong to the last.
  function assign<T>(values: T[], fields: (value: T) => Card["printed"]): void {
    for (const [at, value] of values.slice(0, printed.length).entries()) {
      const column = at + Math.max(0, printed.length - values.length);
      printed[column] = { ...fields(value), ...printed[column] };
    }
  }
  for (const line of lines.filter((each) => TOTAL.test(each))) {
    const { raw, scaled } = splitFractions(line, maxima);
    assign(raw, ([points, max]) => ({ raw: points, max }));
    assign(scaled, ([points]) => ({ scaled: points }));
    assign([...(line.replace(/\([^)]*\)/g, "").match(RATING) ?? [])], (rating) => ({ rating }));
  }
  return printed;
}
