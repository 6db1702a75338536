// Average ranks, or midranks (Kendall, "Rank Correlation Methods", 1948).

/** Rounds to 12 significant digits, so that 0.1 + 0.2 ties with 0.3. */
function roundForRanking(value: number): number {
  return Number(value.toPrecision(12));
}

/** Each value's place among the distinct values, from 0. */
export function tieGroups(values: readonly number[]): Int32Array {
  const rounded = values.map(roundForRanking);
  const places = new Map([...new Set(rounded)].sort((a, b) => a - b).map((value, place) => [value, place]));
  return Int32Array.from(rounded, (value) => places.get(value) as number);
}

/**
 * Average ranks less their mean, in a sample that holds item `i` `copies[i]` times.
 * It needs no sorting, so a resample is ranked in linear time.
 */
export function centredRanks(
  groups: Int32Array,
  copies: Int32Array = new Int32Array(groups.length).fill(1),
  into: Float64Array = new Float64Array(groups.length),
): Float64Array {
  const sizes: number[] = new Array(groups.length).fill(0);
  let total = 0;
  for (let at = 0; at < groups.length; at++) {
    const group = groups[at] as number;
    sizes[group] = (sizes[group] as number) + (copies[at] as number);
    total += copies[at] as number;
  }
  // Doubled, the ranks stay whole numbers.
  for (let group = 0, below = 0; group < sizes.length; group++) {
    const size = sizes[group] as number;
    sizes[group] = 2 * below + size - total;
    below += size;
  }
  for (let at = 0; at < groups.length; at++) into[at] = (sizes[groups[at] as number] as number) / 2;
  return into;
}

/** Pearson's correlation of centred ranks with the given numbers of copies; null where either is constant. */
export function correlateRanks(x: Float64Array, y: Float64Array, copies: Int32Array): number | null {
  let xx = 0;
  let yy = 0;
  let xy = 0;
  for (let at = 0; at < x.length; at++) {
    const [a, b, times] = [x[at] as number, y[at] as number, copies[at] as number];
    xx += times * a * a;
    yy += times * b * b;
    xy += times * a * b;
  }
  return xx === 0 || yy === 0 ? null : xy / Math.sqrt(xx * yy);
}
