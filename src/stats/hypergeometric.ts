// The hypergeometric distribution: Johnson, Kemp and Kotz (2005), Univariate Discrete Distributions, chapter 6.

const logFactorials = [0];

function logFactorial(n: number): number {
  for (let at = logFactorials.length; at <= n; at++) logFactorials.push((logFactorials[at - 1] ?? 0) + Math.log(at));
  return logFactorials[n] ?? 0;
}

function logChoose(n: number, k: number): number {
  return k < 0 || k > n ? Number.NEGATIVE_INFINITY : logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

export function logHypergeometric(found: number, population: number, marked: number, drawn: number): number {
  return logChoose(marked, found) + logChoose(population - marked, drawn - found) - logChoose(population, drawn);
}

/** The chance of exactly `found` marked units among `drawn`, from a population that holds `marked` of them. */
export function hypergeometric(found: number, population: number, marked: number, drawn: number): number {
  return Math.exp(logHypergeometric(found, population, marked, drawn));
}
