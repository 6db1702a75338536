import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DEFAULT_INSTRUMENT } from "../../src/records/instrument.js";
import { scoreApi } from "../../src/score/score.js";
import { fameStudy } from "../../src/study/fame.js";
import { liftStudy } from "../../src/study/lift.js";
import { reliabilityStudy } from "../../src/study/reliability/reliability.js";
import { scoreInterval } from "../../src/study/score-interval.js";
import { sensitivityStudy } from "../../src/study/sensitivity.js";
import { calibrationStudy } from "../../src/study/simulation/calibration.js";
import { resemblance } from "../../src/study/simulation/resemblance.js";
import { storeSimulation } from "../../src/study/simulation/store-simulation.js";
import { WORLDS } from "../../src/study/simulation/worlds.js";
import { taskStudy } from "../../src/study/tasks.js";
import { doclift, docliftJson } from "../support/cli.js";
import { describeShared, sharedPath } from "../support/shared.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";
import { cohortOf, OPTIONS, passing, simulated, written } from "./cohorts.js";
import { NO_HISTORY, predictions } from "./rescans.js";

const QUICK = { seed: 1, resamples: 200 };
const STUDIES = ["fame", "lift", "calibration", "reliability", "sensitivity", "tasks"];
const resultsOf = (cohort) => cohort.apis.map(({ results }) => results);

describe("fame in full", () => {
  test("influence is the study without that API", () => {
    const all = resultsOf(simulated("fuzzy", { apis: 15 }));
    for (const { api, rho } of fameStudy(cohortOf(all), QUICK).influence) {
      const rest = cohortOf(all.filter((results) => results.api !== api));
      expect(rho).toBeCloseTo(fameStudy(rest, QUICK).correlations.guarded.rho, 12);
    }
  });

  test("a held-out half breaks a tie that is only arithmetic", () => {
    // Every API knows a task by the toss of a coin, and the docs change no answer.
    const world = { sharpness: 0, easiness: 0, retention: 1 };
    const options = { world, apis: 500, replicates: 1 };
    const all = resultsOf(simulated("crisp", options)).map((results) => ({
      ...results,
      runs: results.runs.map((run) =>
        run.condition === "open" ? { ...run, outcomes: results.runs[0].outcomes } : run,
      ),
    }));
    const { correlations, heldOut } = fameStudy(cohortOf(all), QUICK);
    expect(correlations.raw.rho).toBeGreaterThan(0.9);
    expect(Math.abs(heldOut.raw.rho)).toBeLessThan(0.15);
  });

  test("finds the one kind of task that follows fame", () => {
    const api = (known, other) => {
      const results = written(
        `a${known}-${other}`,
        passing(known, 22),
        passing(known, 10) + passing(known, 6) + passing(other, 6),
      );
      return {
        ...results,
        tasks: results.tasks.map(({ id }, at) => ({ id, kind: at < 10 ? "fact" : at < 16 ? "request" : "trap" })),
      };
    };
    const levels = [0, 1, 2, 3, 4, 5];
    const { byKind } = fameStudy(cohortOf(levels.flatMap((known) => levels.map((other) => api(known, other)))), QUICK);
    expect(byKind.map(({ name, guarded }) => [name, guarded.rho])).toEqual([
      ["fact", null],
      ["request", 1],
      ["trap", 0],
    ]);
  });

  describe("from a file", () => {
    async function withFame(text) {
      const { root } = tempWorkspace();
      const cellsOf = (api) =>
        ["closed", "open"].flatMap((condition) =>
          [0, 1, 2, 3, 4].map((task) => ({
            api: `api${api}`,
            task: `t${task}`,
            condition,
            outcome: condition === "open" && task < api ? "pass" : "fail",
          })),
        );
      storeCells({ root }, [0, 1, 2, 3, 4].flatMap(cellsOf));
      writeFileSync(join(root, "fame.csv"), text);
      return doclift(root, ["study", "fame", "--fame", join(root, "fame.csv"), "--json"]);
    }

    test("takes the one column of numbers, and leaves out APIs that have none", async () => {
      const { stdout } = await withFame(
        "Name,owner,stars\nAPI0,a,90000\napi1,b,700\napi2,c,30\napi3,d,0\napi4,e,\nother,f,5\n",
      );
      expect(JSON.parse(stdout)).toMatchObject({ fameSource: "outside", correlations: { guarded: { n: 4, rho: -1 } } });
    });

    test.each([
      ["api,stars,forks\napi0,1,2\n", /several columns of numbers: stars, forks/],
      ["api,fame\napi0,many\n", /row 2.*"many"/],
      ["api,fame\napi0,1\napi0,2\n", /row 3.*already has/],
      ["api,fame\nother,1\n", /none of the APIs/],
    ])("refuses %j", async (text, message) => {
      expect(await withFame(text)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
    });
  });
});

describe("the lift study", () => {
  test("splits lift into gain and harm, for each model and tier", () => {
    const results = written("a", "++++------", "++--+++---");
    const strong = written("a", "----------", "++++++++++").runs.map((run) => ({ ...run, model: "strong" }));
    const cohort = cohortOf([{ ...results, runs: [...results.runs, ...strong] }]);
    const study = liftStudy({ ...cohort, options: { ...OPTIONS, tiers: new Map([["strong", "frontier"]]) } });
    expect(study.overall).toMatchObject({ gain: 3 / 6, harm: 2 / 6, lift: 1 / 6, broken: 0.5, tasks: 10 });
    expect(study.byTier).toMatchObject([{ name: "frontier", lift: 1, high: 1, broken: null }]);
    expect(study.byTier[0].low).toBeLessThan(0.75);
  });

  test("is sure of harm where every known answer is lost", () => {
    const [row] = liftStudy(cohortOf([written("a", passing(18, 24), passing(0, 24))])).byApi;
    expect(row).toMatchObject({ lift: -3, low: -3 });
    expect(row.high).toBeLessThan(-2);
  });

  test("names the page that breaks known answers", async () => {
    const workspace = tempWorkspace();
    const task = (id, closed, open, doc) => [
      { task: id, condition: "closed", outcome: closed },
      { task: id, outcome: open, doc, answer: `answer to ${id}` },
    ];
    storeCells(workspace, [
      ...task("lost", "pass", "fail", "An outdated page"),
      ...task("kept", "pass", "pass", "An outdated page"),
      ...task("safe", "pass", "pass", "A good page"),
      ...[1, 2, 3, 4, 5].flatMap((n) => task(`new${n}`, "fail", "fail", "An empty page")),
    ]);
    expect((await docliftJson(workspace.root, ["study", "lift"])).pages).toEqual([
      {
        api: "acme",
        page: "An outdated page",
        known: 2,
        broken: 1,
        task: "lost",
        question: null,
        answer: "answer to lost",
      },
    ]);
  });
});

describe("calibration", () => {
  test.each(Object.keys(WORLDS))("recognises the %s world", (world) => {
    expect(resemblance(resultsOf(simulated(world)), OPTIONS).worlds).toEqual([world]);
  });

  test("keeps both readings of a mark that the data cannot show", () => {
    const marks = resemblance(resultsOf(simulated("harm", { replicates: 1 })), OPTIONS);
    expect(marks).toMatchObject({
      consistency: null,
      worlds: ["harm", "combined"],
      judgedIn: ["harm", "fuzzy", "combined"],
    });
  });

  test("prefers adjusted lift where biases would cancel by luck", () => {
    const { worstBias } = calibrationStudy(simulated("combined", { apis: 100 }), { seed: 1, cohorts: 4 });
    expect(worstBias.map(({ estimator }) => estimator).slice(0, 2)).toEqual(["adjustedLift", "guarded"]);
  });
});

describe("reliability", () => {
  test("a score's interval is Wilson's, with discovery exact", () => {
    const results = written("a", passing(0, 10), passing(8, 10));
    const interval = (own) => scoreInterval({ results: own, score: scoreApi(own, OPTIONS) }, OPTIONS);
    expect(interval(results)).toEqual({ low: expect.closeTo(49.016, 3), high: expect.closeTo(94.332, 3) });
    expect(interval({ ...results, discovery: 100 }).low).toBeCloseTo(30 + 0.7 * 49.016, 2);
    expect(interval(written("a", "++", "++"))).toBeNull();
  });

  test("its intervals cover the truth, and it predicts how often a rescan changes a letter", async () => {
    const { scoreCoverage, liftCoverage, predictedChange, actualChange } = await predictions("harm", 600, 1);
    expect(Math.min(scoreCoverage, liftCoverage)).toBeGreaterThan(0.93);
    expect(Math.abs(predictedChange - actualChange)).toBeLessThan(0.06);
  });

  test("a model that repeats itself keeps its letters, and gains nothing from replicates", async () => {
    const repeated = (n) => written(`a${n}`, passing(0, 10), Array(3).fill(passing(n, 10)));
    const study = await reliabilityStudy(NO_HISTORY, cohortOf([1, 4, 7, 10].map(repeated)), { seed: 1 });
    expect(study).toMatchObject({
      consistency: 1,
      changeChance: 0,
      betweenRuns: { rho: 1, sameLetter: 1, meanGap: 0 },
    });
    expect(new Set(study.designs.filter(({ tasks }) => tasks === 20).map(({ error }) => error)).size).toBe(1);
  });

  test("compares each API's latest scan with the one before", async () => {
    const workspace = tempWorkspace();
    for (const [scan, seed] of [
      ["first", 1],
      ["second", 1],
    ]) {
      storeSimulation(workspace, {
        scan,
        seed,
        world: WORLDS.crisp,
        apis: 6,
        replicates: 1,
        misgraded: scan === "first" ? 0.5 : 0,
      });
    }
    const { betweenScans, betweenRuns, changeChance } = await docliftJson(workspace.root, ["study", "reliability"]);
    expect(betweenScans.pairs.length).toBeGreaterThan(3);
    expect(betweenScans.pairs.every(({ first, second }) => first < second)).toBe(true);
    expect([betweenRuns, changeChance]).toEqual([null, null]);
  });
});

test("each variant of the sensitivity study is the fame study under those settings", () => {
  const cohort = simulated("easy", { apis: 40 });
  const { variants } = sensitivityStudy(cohort);
  expect(variants).toHaveLength(12);
  expect(variants.filter(({ published }) => published)).toMatchObject([{ ranking: 1, sameLetter: 1 }]);
  for (const { requestWeight, minimumEligible, n, rho } of variants) {
    const options = { ...OPTIONS, instrument: { ...DEFAULT_INSTRUMENT, requestWeight, minimumEligible } };
    expect(fameStudy({ ...cohort, options }, QUICK).correlations.guarded).toMatchObject({ n, rho });
  }
});

test("the task study flags templates that cannot tell docs apart", () => {
  const api = (_, n) => written(`a${n}`, passing(1, 16), `++-${n < 6 ? "+" : "-"}${passing(n, 12)}`);
  const { templates, neverPassed } = taskStudy(cohortOf(Array.from({ length: 13 }, api)));
  expect(Object.fromEntries(templates.flatMap(({ template, flag }) => (flag ? [[template, flag]] : [])))).toEqual({
    t00: "always known",
    t01: "everybody passes",
    t02: "nobody passes",
    t03: "runs backwards",
  });
  expect(neverPassed.filter(({ task }) => task === "t02")).toHaveLength(13);
});

test.each([...STUDIES, "experiments", "degrade"])(
  "the %s study says what to run in an empty workspace",
  async (name) => {
    const { stdout, stderr } = await doclift(tempWorkspace().root, ["study", name]);
    expect(stdout + stderr).toContain("doclift scan URL");
  },
);

describeShared("the studies on Gorilla", () => {
  const gorilla = (name) => sharedPath("data/gorilla-apibench", name);

  // The guarded score's ρ for gorilla-ft, from SciPy: over all tasks, and without the 70 broken ones.
  // Then the harm, as measured here.
  test.each([
    ["oracle", 0.431448, 0.27338, 1.05],
    ["gpt-index", 0.377277, 0.317117, 1.61],
    ["bm25", 0.550098, 0.504653, 2.27],
  ])("run on the %s table", async (table, all, gradable, harm) => {
    const { root } = tempWorkspace();
    await docliftJson(root, ["import", gorilla(`results-${table}.csv.gz`), "--join", gorilla("tasks.csv")]);
    const broken = "SELECT DISTINCT task FROM cells WHERE attributes['expected_passes_grader'] = 'false'";
    writeFileSync(join(root, "broken.json"), JSON.stringify((await docliftJson(root, ["sql", broken])).rows));
    const study = (name, ...more) => docliftJson(root, ["study", name, "--model", "gorilla-ft", ...more]);
    const without = await study("fame", "--param", `without=${join(root, "broken.json")}`);
    expect(without.correlations.guarded).toMatchObject({ n: 29, rho: expect.closeTo(gradable, 5) });
    expect((await study("sensitivity")).variants.find(({ published }) => published).rho).toBeCloseTo(all, 5);
    expect((await study("lift")).overall.harm).toBeCloseTo(harm, 2);
    expect((await study("calibration", "--param", "cohorts=2")).resemblance.worlds).toEqual(["harm", "combined"]);
    expect((await study("reliability")).apis).toHaveLength(32);
    expect((await study("tasks")).answered).toBe(1775);
  });
});
