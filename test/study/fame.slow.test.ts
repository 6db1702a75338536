import { describe, expect, test } from "vitest";
import { DEFAULT_INSTRUMENT } from "../../src/records/instrument.js";
import { fameStudy } from "../../src/study/fame.js";
import { runTrials, shareOf } from "../../src/study/simulation/estimator-trials.js";
import { storeSimulation } from "../../src/study/simulation/store-simulation.js";
import { WORLDS } from "../../src/study/simulation/worlds.js";
import { doclift, docliftJson } from "../support/cli.js";
import { describeShared, sharedPath } from "../support/shared.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";
import { cohortOf, passing, simulated, written } from "./cohorts.js";

const QUICK = { seed: 1, resamples: 200 };

function numbersIn(value) {
  if (typeof value === "number") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(numbersIn) : [];
}

describe("the fame study", () => {
  test("finds that the guard removes fame in the crisp world", () => {
    const { correlations, drop, medianFame } = fameStudy(simulated("crisp", { apis: 600 }), QUICK);
    expect(correlations.raw.verdict).toBe("correlated");
    expect(correlations.guarded.verdict).toBe("decorrelated");
    expect(correlations.raw.n).toBe(correlations.guarded.n);
    expect(drop.low).toBeGreaterThan(0.3);
    expect(medianFame.dropped).toBeGreaterThan(medianFame.scored);
  });

  // `npm run figures -- fame-interval` does this with 2,000 cohorts, and at the margin too.
  test("has an interval that covers the truth about 95% of the time", () => {
    const trials = runTrials(
      { seed: 1, world: WORLDS.crisp, apis: 30, tasks: 16, instrument: DEFAULT_INSTRUMENT },
      300,
    );
    const covered = shareOf(trials, ({ guarded }) => guarded.low <= 0 && guarded.high >= 0);
    expect(covered).toBeGreaterThan(0.91);
    expect(covered).toBeLessThan(0.99);
  });

  test.each([
    ["no APIs", []],
    ["one API", [written("a", "+-----", "+++---")]],
    ["no closed-book cells", [1, 2, 3, 4, 5].map((n) => written(`a${n}`, [], passing(n, 6)))],
    ["the same fame throughout", [1, 2, 3, 4, 5].map((n) => written(`a${n}`, "------", passing(n, 6)))],
    ["every answer right", [1, 2, 3, 4, 5].map((n) => written(`a${n}`, passing(n, 12), passing(12, 12)))],
    ["every answer wrong", [1, 2, 3, 4, 5].map((n) => written(`a${n}`, passing(n, 12), passing(0, 12)))],
    ["every answer invalid", [1, 2, 3, 4, 5].map((n) => written(`a${n}`, "??????", "??????"))],
  ])("is inconclusive, with nulls and no NaN, given %s", (_, results) => {
    const study = fameStudy(cohortOf(results), QUICK);
    expect(numbersIn(study).filter((value) => !Number.isFinite(value))).toEqual([]);
    for (const measure of ["raw", "guarded", "adjustedLift"]) {
      expect(study.correlations[measure]).toMatchObject({ rho: null, low: null, p: null, verdict: "inconclusive" });
    }
  });
});

describe("doclift study fame", () => {
  test.each([
    ["Decorrelated", 100, (api) => api % 10],
    ["Still correlated", 100, (api) => Math.floor(api / 10)],
    ["Inconclusive", 20, (api) => api % 10],
  ])("says %s where that is so", async (headline, apis, lookedUp) => {
    const workspace = tempWorkspace();
    const cellsOf = (api) => {
      const known = Math.floor(api / 10);
      return Array.from({ length: known + 10 }, (_, task) => [
        { api: `a${api}`, task: `t${task}`, condition: "closed", outcome: task < known ? "pass" : "fail" },
        { api: `a${api}`, task: `t${task}`, outcome: task < known + lookedUp(api) ? "pass" : "fail" },
      ]);
    };
    storeCells(workspace, Array.from({ length: apis }, (_, api) => cellsOf(api)).flat(2));
    const { stdout } = await doclift(workspace.root, ["study", "fame", "--param", "resamples=100"]);
    expect(stdout).toContain(`Verdict: ${headline}`);
  });

  test("says what to run where there are no closed-book answers", async () => {
    const workspace = tempWorkspace();
    storeCells(workspace, [{}]);
    const { stdout } = await doclift(workspace.root, ["study", "fame"]);
    expect(stdout).toMatch(/no\s+closed-book\s+answers.*doclift\s+import/s);
  });
});

describe("a stored simulation", () => {
  test("marks the instrument errors that it plants, and never replaces real results", async () => {
    const workspace = tempWorkspace();
    const options = { seed: 1, world: WORLDS.crisp, apis: 20, misgraded: 0.1 };
    const { failures, instrumentErrors } = storeSimulation(workspace, options);
    const { rows } = await docliftJson(workspace.root, [
      "sql",
      `SELECT count(*) AS failures, count(*) FILTER (attributes['true_ruling'] = 'instrument-error') AS errors
       FROM cells WHERE condition = 'open' AND outcome = 'fail'`,
    ]);
    expect(rows).toEqual([{ failures, errors: instrumentErrors }]);
    expect(instrumentErrors).toBeGreaterThan(50);
    storeCells(workspace, [{}]);
    expect(() => storeSimulation(workspace, { ...options, scan: "imported" })).toThrow(/real results/);
  });
});

describeShared("the fame study on Gorilla", () => {
  test("matches SciPy", async () => {
    const { root } = tempWorkspace();
    await docliftJson(root, ["import", sharedPath("data/gorilla-apibench/results-oracle.csv.gz")]);
    const near = (n, rho) => ({ n, rho: expect.closeTo(rho, 12) });
    expect((await docliftJson(root, ["study", "fame", "--model", "gorilla-ft"])).correlations).toMatchObject({
      raw: near(32, 0.5248877096028558),
      guarded: { ...near(32, 0.4314478535178383), verdict: "correlated" },
      lift: near(32, -0.34085285563568085),
    });
    expect((await docliftJson(root, ["study", "fame", "--model", "gorilla-rt"])).correlations).toMatchObject({
      raw: near(32, 0.4333860235652923),
      guarded: { ...near(32, 0.3435667063886371), verdict: "inconclusive" },
      lift: near(10, 0.5030487804878049),
    });
  });
});
