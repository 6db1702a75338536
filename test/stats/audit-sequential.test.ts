import { readFileSync } from "node:fs";
import { median } from "simple-statistics";
import { describe, expect, it } from "vitest";
import { cohenKappa } from "../../src/stats/cohen-kappa.js";
import { krippendorffAlpha } from "../../src/stats/krippendorff-alpha.js";
import { course } from "../../src/stats/sequential-test.js";
import { stagewiseInterval } from "../../src/stats/stagewise-interval.js";
import { sequentialTrials } from "../audit/sequential-trials.js";
import { describeShared, sharedPath } from "../support/shared.js";

describe("the sequential test", () => {
  const test = { population: 1000, limit: 0.05 };

  it("certifies a rate at the limit in at most 5% of audits, whatever the population", () => {
    for (const population of [1, 7, 20, 21, 100, 333, 1000]) {
      for (const limit of [0.01, 0.05, 0.07, 0.3]) {
        const marked = Math.ceil(Math.round(100 * limit * population) / 100);
        expect(course({ population, limit }, marked, population, marked).stopped.at(-1)).toBeLessThanOrEqual(0.05);
      }
    }
  });

  it("runs in simulation as its exact course says", () => {
    const certified = sequentialTrials(test, 35, 300, 2000).filter((trial) => trial.certified).length / 2000;
    expect(Math.abs(certified - course(test, 35, 300, 35).stopped[300])).toBeLessThan(0.025);
  });

  it("certifies 5% in a median of at most 120 rulings when 1% are errors", () => {
    expect(median(sequentialTrials(test, 10, 400, 500).map(({ drawn }) => drawn))).toBeLessThanOrEqual(120);
  });

  it.each([3, 20, 45, 200])("gives intervals that cover %i errors in 1,000, although it stops early", (marked) => {
    const trials = sequentialTrials(test, marked, 200, 400).map(({ drawn, errors }) =>
      stagewiseInterval(test, drawn, errors),
    );
    const covered = trials.filter(({ low, high }) => low <= marked / 1000 && marked / 1000 <= high);
    expect(covered.length / trials.length).toBeGreaterThanOrEqual(0.935);
  });

  it("gives the exact fixed-size interval where it could not have stopped", () => {
    const { low, high } = stagewiseInterval({ population: 200_000, limit: 0.05 }, 25, 1);
    expect([low, high]).toEqual([expect.closeTo(0.0010122, 4), expect.closeTo(0.2035169, 4)]);
  });
});

describeShared("agreement", () => {
  it("matches R's irr", () => {
    const [{ auditors, cohenKappaFirstTwo, krippendorffAlpha: alpha }] = JSON.parse(
      readFileSync(sharedPath("cases/statistics.json"), "utf8"),
    ).agreement;
    const units = auditors[0].map((_, at) => auditors.map((labels) => labels[at]).filter(Boolean));
    expect(cohenKappa(units.map(([a, b]) => [a, b]))).toBeCloseTo(cohenKappaFirstTwo, 6);
    expect(krippendorffAlpha(units)).toBeCloseTo(alpha, 6);
  });
});

it("leaves agreement undefined where no label varies", () => {
  expect([cohenKappa([]), cohenKappa([["a", "a"]]), krippendorffAlpha([["a", "a"], ["b"]])]).toEqual([
    null,
    null,
    null,
  ]);
});
