/** The least whole number from `low` to `high` that passes a test which stays passed; `high + 1` if none does. */
export function leastPassing(low: number, high: number, passes: (n: number) => boolean): number {
  let [from, to] = [low, high + 1];
  while (from < to) {
    const middle = Math.floor((from + to) / 2);
    if (passes(middle)) to = middle;
    else from = middle + 1;
  }
  return from;
}
