// The hypergeometric distribution: Johnson, Kemp and Kotz (2005), Univariate Discrete Distributions, chapter 6.

const logFactorials = [0];

function logFactorial(n: number): number {
  for (let at = logFactorials.length; at <= n; at++) logFactorials.push((logFactorials[at - 1] ?? 0) + Math.log(at));
  return logFactorials[n] ?? 0;
}

function logChoose(n: number, k: number): number {
  return logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/** The chance of exactly `found` marked units among `drawn`, from a population that holds `marked` of them. */
export function hypergeometric(found: number, population: number, marked: number, drawn: number): number {
  if (found < 0 || found > marked || found > drawn || drawn - found > population - marked) return 0;
  const ways = logChoose(marked, found) + logChoose(population - marked, drawn - found);
  return Math.exp(ways - logChoose(population, drawn));
}
