/**
 * McNemar's exact test (McNemar 1947, in its conditional binomial form): the two-sided chance of a split at least this
 * uneven among the pairs that changed, if each were as likely to change one way as the other.
 */
export function mcnemarExact(fixed: number, broken: number): number {
  const changed = fixed + broken;
  const fewer = Math.min(fixed, broken);
  if (changed - 2 * fewer <= 1) return 1;
  // The tail is summed relative to its largest term, whose logarithm does not underflow.
  let logLargest = -changed;
  for (let k = 1; k <= fewer; k++) logLargest += Math.log2((changed - k + 1) / k);
  let tail = 0;
  for (let k = fewer, term = 1; k >= 0; term *= k / (changed - k + 1), k--) tail += term;
  return Math.min(1, 2 * tail * 2 ** logLargest);
}
