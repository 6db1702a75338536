import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { clopperPearson } from "../../src/stats/clopper-pearson.js";
import { hypergeometric } from "../../src/stats/hypergeometric.js";
import { kornGraubard } from "../../src/stats/korn-graubard.js";
import { stratifiedUpperBound } from "../../src/stats/stratified-bound.js";
import { describeShared, sharedPath } from "../support/shared.js";

const units = (...pairs) => pairs.map(([errors, cells]) => ({ errors, cells }));
const near = (value) => expect.closeTo(value, 6);

describeShared("the values of SciPy and R", () => {
  const cases = () => JSON.parse(readFileSync(sharedPath("cases/statistics.json"), "utf8"));

  it("match Clopper and Pearson's interval", () => {
    for (const { errors, n, low, high } of cases().clopperPearson) {
      expect(clopperPearson(errors, n)).toEqual({ low: near(low), high: near(high) });
    }
  });

  it("match Korn and Graubard's interval", () => {
    for (const { name, strata, ...values } of cases().errorRate) {
      const wanted = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, near(value)]));
      expect(kornGraubard(strata), name).toMatchObject(wanted);
    }
  });

  it("match the bound on overturned grades", () => {
    for (const { apis, sampled, overturned, atMost } of cases().overturnedUpperBound) {
      expect(stratifiedUpperBound([{ unitsInFrame: apis, sampled, found: overturned }])).toBe(atMost);
    }
  });
});

describe("kornGraubard", () => {
  it("takes the units with a cell as the size where the variance is 0", () => {
    const none = kornGraubard([{ unitsInFrame: 90, sampled: units([0, 9], [0, 4], [0, 0]) }]);
    expect(none).toMatchObject({ estimate: 0, low: 0, high: near(1 - Math.sqrt(0.025)), method: "clopper-pearson" });
    const thirds = kornGraubard([{ unitsInFrame: 70, sampled: units([1, 3], [7, 21], [11, 33]) }]);
    expect(thirds.high).toBeCloseTo(clopperPearson(1, 3).high, 9);
  });

  it("gains no certainty from APIs without failures", () => {
    const rate = kornGraubard([{ unitsInFrame: 200, sampled: units([1, 1], [0, 1], ...Array(10).fill([0, 0])) }]);
    expect(rate.low).toBeLessThan(0.1);
    expect(rate.high).toBeGreaterThan(0.9);
  });

  it("gives a census no width, and no rate without a cell", () => {
    expect(kornGraubard([{ unitsInFrame: 2, sampled: units([1, 3], [0, 1]) }])).toMatchObject({
      low: 0.25,
      high: 0.25,
    });
    expect(kornGraubard([{ unitsInFrame: 9, sampled: units([0, 0], [0, 0]) }])).toBeNull();
  });
});

describe("stratifiedUpperBound", () => {
  /** Tries every way in which the marked units could lie. */
  function exhaustive(strata) {
    const atMost = ([stratum, ...rest], [marked, ...others], found) => {
      if (!stratum) return 1;
      const terms = Array.from({ length: found + 1 }, (_, k) => {
        return hypergeometric(k, stratum.unitsInFrame, marked, stratum.sampled) * atMost(rest, others, found - k);
      });
      return terms.reduce((a, b) => a + b);
    };
    const ways = strata.reduce(
      (all, s) =>
        all.flatMap((way) => Array.from({ length: s.unitsInFrame - s.sampled + 1 }, (_, k) => [...way, s.found + k])),
      [[]],
    );
    const found = strata.reduce((sum, s) => sum + s.found, 0);
    return Math.max(
      ...ways.filter((way) => atMost(strata, way, found) > 0.05).map((way) => way.reduce((a, b) => a + b)),
    );
  }
  const design = (...rows) => rows.map(([unitsInFrame, sampled, found]) => ({ unitsInFrame, sampled, found }));

  it.each([
    design([30, 2, 0], [8, 4, 0], [12, 3, 0]),
    design([30, 2, 1], [20, 9, 2]),
    design([25, 6, 1], [14, 5, 0], [18, 4, 2]),
    design([3, 3, 2], [20, 8, 1], [9, 2, 0]),
  ])("is never below an exhaustive search, and at most 1 above (%#)", (...strata) => {
    const open = strata.filter((s) => s.sampled < s.unitsInFrame);
    const certain = strata.filter((s) => !open.includes(s)).reduce((sum, s) => sum + s.found, 0);
    expect([0, 1]).toContain(stratifiedUpperBound(strata) - certain - exhaustive(open));
  });

  it("allows more where a large stratum was barely sampled", () => {
    expect(stratifiedUpperBound(design([186, 2, 0], [10, 6, 0]))).toBeGreaterThan(140);
  });

  it("errs upward, by little, where a large frame makes it count in steps", () => {
    const pooled = stratifiedUpperBound(design([40_000, 80, 0]));
    const split = stratifiedUpperBound(design([20_000, 40, 0], [20_000, 40, 0]));
    expect(split).toBeGreaterThanOrEqual(pooled - 1);
    expect(split).toBeLessThan(1.03 * pooled);
  });
});
