import fc from "fast-check";
import { sampleRankCorrelation } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { correlationVerdict, pairsToSettle } from "../../src/stats/equivalence.js";
import { spearmanDropInterval } from "../../src/stats/paired-bootstrap.js";
import { permutationP } from "../../src/stats/permutation.js";
import { randomNormal, seededRandom } from "../../src/stats/random.js";
import { centredRanks, correlateRanks, tieGroups } from "../../src/stats/ranks.js";
import { spearman, spearmanInterval } from "../../src/stats/spearman.js";

// From SciPy 1.18.1, with Bonett and Wright's formula applied to its ρ.
const CASES = [
  {
    x: [1, 1, 2, 2],
    y: [1, 2, 1, 2],
    rho: 0.0,
    low: -0.9610870825606609,
    high: 0.9610870825606609,
    pTApproximation: 1.0,
    pExactAbsolute: 1.0,
  },
  {
    x: [1, 2, 3, 4, 5, 6, 7],
    y: [2, 1, 4, 3, 7, 5, 6],
    rho: 0.8214285714285715,
    low: 0.027888211627176043,
    high: 0.9798781551475122,
    pTApproximation: 0.0234488083456915,
    pExactAbsolute: 0.034126984126984124,
  },
  {
    x: [3, 1, 1, 1, 3, 0, 0, 2],
    y: [0, 1, 1, 0, 0, 0, 2, 3],
    rho: -0.21866295498319108,
    low: -0.8037757241051617,
    high: 0.5814738485103149,
    pTApproximation: 0.6028882981448244,
    pExactAbsolute: 0.6071428571428571,
  },
  {
    x: [
      5, 4, 5, 2, 3, 3, 2, 1, 4, 1, 3, 0, 1, 0, 3, 4, 5, 4, 5, 0, 4, 1, 3, 0, 1, 2, 1, 3, 5, 3, 5, 0, 2, 4, 0, 3, 2, 2,
      3, 1,
    ],
    y: [
      3, 4, 0, 0, 1, 0, 1, 1, 1, 1, 1, 3, 4, 3, 0, 3, 3, 3, 1, 0, 0, 3, 1, 1, 3, 2, 2, 1, 0, 4, 1, 0, 4, 2, 2, 3, 2, 3,
      4, 0,
    ],
    rho: -0.027911225987720223,
    low: -0.3365505262240708,
    high: 0.28614313617532616,
    pTApproximation: 0.8642539396618427,
  },
  {
    x: [
      -1.74, -0.72, 0.6, 0.99, 0.17, 1.06, 0.52, -1.06, 1.29, -0.51, -1.63, 0.44, 1.81, 0.96, 1.0, 0.19, -2.47, 0.68,
      0.16, -2.64, -0.65, -0.88, 1.06, 0.12, 0.3, 0.24, -1.33, -1.96, 0.06, -0.29, -0.01, -0.17, -0.5, 0.56, 0.19,
      -0.62, -1.9, -2.59, -1.44, -0.15, 0.91, -0.42, 0.68, 1.16, 2.38, 0.29, 1.49, 0.23, -1.24, -2.27, 0.3, 0.89, 2.47,
      -0.67, 0.49, -0.12, -2.37, 0.37, -0.32, -1.28,
    ],
    y: [
      3.4, 0.1, -0.1, -1.3, -0.9, -1.2, 0.3, 0.4, -2.9, 2.3, 2.1, -1.4, -1.9, -2.5, -1.1, 0.7, 0.5, 0.2, 0.7, 2.4, 0.8,
      0.5, -1.5, -2.0, 1.3, -0.9, 1.5, 1.7, 0.4, 0.9, -1.0, 0.5, 0.2, -1.4, 1.1, 1.8, 1.0, 2.3, 0.4, -1.0, -1.9, 1.0,
      -2.1, -2.6, -2.1, -1.0, -0.3, -1.2, 0.8, 1.5, -2.6, -0.5, -1.8, 1.6, -0.7, 0.8, 2.2, -0.5, -0.5, 1.1,
    ],
    rho: -0.8015123480371722,
    low: -0.8856163701261897,
    high: -0.6665054725971982,
    pTApproximation: 1.439636016878132e-14,
  },
];

const small = fc.integer({ min: 0, max: 4 });

describe("Spearman's ρ", () => {
  test.each(CASES)("matches SciPy where ρ is $rho", ({ x, y, rho, low, high }) => {
    expect(spearman(x, y)).toBeCloseTo(rho, 12);
    expect(spearmanInterval(rho, x.length)).toEqual({ low: expect.closeTo(low, 10), high: expect.closeTo(high, 10) });
  });

  test("ties values that differ only by rounding error", () => {
    expect(spearman([0.1 + 0.2, 0.3, 1, 1], [1, 2, 1, 2])).toBe(0);
  });

  test("is null for a constant, and has no interval below four pairs", () => {
    expect(spearman([1, 1, 1], [1, 2, 3])).toBeNull();
    expect(spearman([], [])).toBeNull();
    expect(spearmanInterval(0.5, 3)).toBeNull();
    expect(spearmanInterval(-1, 10)).toEqual({ low: -1, high: -1 });
  });

  test("refuses unpaired and missing values", () => {
    expect(() => spearman([1, 2], [1])).toThrow(/pairs/);
    expect(() => spearman([1, Number.NaN], [1, 2])).toThrow(/finite/);
  });

  test("ranks a resample by its counts as simple-statistics ranks it written out", () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(small, small, small), { minLength: 2 }), (rows) => {
        const copies = Int32Array.from(rows, (row) => row[2]);
        const ranks = (at) => centredRanks(tieGroups(rows.map((row) => row[at])), copies);
        const written = (at) => rows.flatMap((row) => Array(row[2]).fill(row[at]));
        const rho = correlateRanks(ranks(0), ranks(1), copies);
        if (new Set(written(0)).size < 2 || new Set(written(1)).size < 2) expect(rho).toBeNull();
        else expect(rho).toBeCloseTo(sampleRankCorrelation(written(0), written(1)), 10);
      }),
    );
  });
});

describe("the permutation test", () => {
  test.each(CASES.filter((each) => each.pExactAbsolute))("is exact for $x", ({ x, y, pExactAbsolute }) => {
    expect(permutationP(x, y, 100, seededRandom(1))).toBeCloseTo(pExactAbsolute, 12);
  });

  test("is near the t approximation for 40 pairs, and never 0", () => {
    const [, , , weak, strong] = CASES;
    expect(Math.abs(permutationP(weak.x, weak.y, 10_000, seededRandom(1)) - weak.pTApproximation)).toBeLessThan(0.015);
    expect(permutationP(strong.x, strong.y, 999, seededRandom(1))).toBe(0.001);
  });
});

describe("the verdict", () => {
  test.each([
    [0.02, 196, "decorrelated"],
    [0.02, 50, "inconclusive"],
    [0.1, 196, "inconclusive"],
    [-0.3, 196, "correlated"],
    [0.1, 5000, "decorrelated"],
    [1, 3, "inconclusive"],
    [null, 100, "inconclusive"],
  ])("for ρ = %s over %i pairs is %s", (rho, n, verdict) => {
    expect(correlationVerdict(rho, n, 0.2)).toBe(verdict);
  });

  test("is first settled at the number of pairs that is said to be needed", () => {
    fc.assert(
      fc.property(fc.integer({ min: -90, max: 90 }), fc.integer({ min: 5, max: 50 }), (rho, margin) => {
        const needed = pairsToSettle(rho / 100, margin / 100);
        expect(correlationVerdict(rho / 100, needed, margin / 100)).not.toBe("inconclusive");
        expect(correlationVerdict(rho / 100, needed - 1, margin / 100)).toBe("inconclusive");
      }),
    );
  });
});

describe("the paired bootstrap", () => {
  const random = seededRandom("drop");
  const x = Array.from({ length: 150 }, () => randomNormal(random));
  const noise = x.map(() => randomNormal(random));
  const mixed = noise.map((value, at) => value + x[at]);

  test("brackets a real drop", () => {
    const { low, high } = spearmanDropInterval(x, mixed, noise, 500, seededRandom(1));
    expect(low).toBeGreaterThan(0.3);
    expect(low).toBeLessThan(spearman(x, mixed) - spearman(x, noise));
    expect(high).toBeGreaterThan(spearman(x, mixed) - spearman(x, noise));
  });

  test("keeps the pairs together, so a measure never differs from itself", () => {
    expect(spearmanDropInterval(x, mixed, mixed, 100, seededRandom(1))).toEqual({ low: 0, high: 0 });
  });

  test("gives no interval where many resamples are constant", () => {
    expect(spearmanDropInterval([0, 0, 0, 1], [1, 2, 3, 4], [2, 1, 3, 4], 200, seededRandom(1))).toBeNull();
  });
});
