// Normal, Student's t and beta distributions, from jStat (https://github.com/jstat/jstat).
import { createRequire } from "node:module";

interface Distribution<Shape extends number[]> {
  cdf(x: number, ...shape: Shape): number;
  inv(p: number, ...shape: Shape): number;
}

interface JStat {
  normal: Distribution<[mean: number, deviation: number]>;
  studentt: Distribution<[degrees: number]>;
  beta: Distribution<[a: number, b: number]>;
}

// jStat ships no types, so the few functions in use are typed here.
const jStat: JStat = createRequire(import.meta.url)("jstat");

export function normalCdf(x: number): number {
  return jStat.normal.cdf(x, 0, 1);
}

export function normalQuantile(p: number): number {
  return jStat.normal.inv(p, 0, 1);
}

export function tQuantile(p: number, degrees: number): number {
  return jStat.studentt.inv(p, degrees);
}

function betaCdf(x: number, a: number, b: number): number {
  return jStat.beta.cdf(x, a, b);
}

/** A shape of 0 puts all the mass at one end, which exact intervals need for 0 or n successes. */
export function betaQuantile(p: number, a: number, b: number): number {
  if (a <= 0 || p <= 0) return 0;
  if (b <= 0 || p >= 1) return 1;
  // jStat's own inverse stops after ten steps, too early for shapes far below 1.
  let low = 0;
  let high = 1;
  for (let step = 0; step < 50; step++) {
    const middle = (low + high) / 2;
    if (betaCdf(middle, a, b) < p) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}
