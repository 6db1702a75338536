import { mean, standardDeviation } from "simple-statistics";
import { expect, test } from "vitest";
import { betaQuantile, normalQuantile, tQuantile } from "../../src/stats/distributions.js";
import { randomNormal, seededRandom } from "../../src/stats/random.js";

test("quantiles match closed forms and SciPy", () => {
  expect(normalQuantile(0.975)).toBeCloseTo(1.959963984540054, 12);
  expect(tQuantile(0.975, 1)).toBeCloseTo(Math.tan(0.475 * Math.PI), 7);
  expect(betaQuantile(0.975, 1, 25)).toBeCloseTo(1 - 0.025 ** (1 / 25), 8);
  expect(betaQuantile(0.025, 3086, 5338)).toBeCloseTo(0.3560766052184476, 8);
  expect(betaQuantile(0.5, 0.05, 1)).toBeCloseTo(0.5 ** 20, 10);
});

test("a beta distribution with a shape of 0 sits at one end", () => {
  expect([betaQuantile(0.025, 0, 26), betaQuantile(0.975, 26, 0)]).toEqual([0, 1]);
});

test("a seed fixes the numbers, whether given as text or as a number", () => {
  expect(seededRandom(1)()).toBe(0.6755079275462776);
  expect(seededRandom("1")()).toBe(seededRandom(1)());
  expect(seededRandom(2)()).not.toBe(seededRandom(1)());
});

test("normal draws have mean 0 and deviation 1", () => {
  const random = seededRandom("normal");
  const draws = Array.from({ length: 40_000 }, () => randomNormal(random));
  expect(Math.abs(mean(draws))).toBeLessThan(0.02);
  expect(Math.abs(standardDeviation(draws) - 1)).toBeLessThan(0.02);
});
