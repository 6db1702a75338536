import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DEFAULT_INSTRUMENT } from "../../src/records/instrument.js";
import { adjustedLift } from "../../src/study/adjusted-lift.js";
import { average, runTrials } from "../../src/study/simulation/estimator-trials.js";
import { simulateCohort, WORLDS } from "../../src/study/simulation/worlds.js";
import { OPTIONS, passing, written } from "./cohorts.js";

// `npm run figures -- adjusted-lift` does this with 200 cohorts.
function trials(world, options = {}) {
  const all = runTrials({ seed: "test", world: WORLDS[world], instrument: DEFAULT_INSTRUMENT, ...options }, 8);
  return (estimator, of) => average(all.map((trial) => of(trial[estimator]))).mean;
}
const bias = ({ rho, ideal }) => rho - ideal;
const accuracy = (trial) => trial.accuracy;

describe("adjusted lift", () => {
  test.each([
    ["crisp", "raw", 0.47],
    ["fuzzy", "guarded", 0.12],
    ["easy", "guarded", -0.2],
    ["harm", "lift", -0.54],
    ["combined", "lift", -0.59],
  ])("is free of fame in the %s world, where %s is off by %s", (world, biased, by) => {
    const mean = trials(world);
    expect(Math.abs(mean(biased, bias) - by)).toBeLessThan(0.1);
    expect(Math.abs(mean("adjustedLift", bias))).toBeLessThan(world === "combined" ? 0.1 : 0.05);
    expect(mean("adjustedLift", accuracy)).toBeGreaterThan(mean("guarded", accuracy) - 0.05);
  });

  test("allows for fuzzy knowledge with one replicate", () => {
    const mean = trials("fuzzy", { replicates: 1 });
    expect(mean("guarded", bias)).toBeGreaterThan(0.15);
    expect(Math.abs(mean("adjustedLift", bias))).toBeLessThan(0.1);
  });

  test.each(["easy", "combined"])("finds a true correlation in the %s world", (world) => {
    expect(trials(world, { dependence: 0.5 })("adjustedLift", ({ low }) => low)).toBeGreaterThan(0.1);
  });

  test("finds the templates in task ids, with or without the API's name", () => {
    const cohort = simulateCohort({ seed: 1, world: WORLDS.easy, apis: 30 }).map(({ results }) => results);
    const withIds = (idOf) =>
      cohort.map((own) => ({ ...own, tasks: own.tasks.map(({ id, kind }) => ({ id: idOf(own.api, id), kind })) }));
    const expected = adjustedLift(cohort, OPTIONS);
    expect(expected.templates).toBe(24);
    for (const idOf of [(_, id) => id, (api, id) => `${api}/${id}`, (api, id) => `${id}@${api}`]) {
      expect(adjustedLift(withIds(idOf), OPTIONS)).toEqual(expected);
    }
  });

  test("is the guarded share where there is nothing to adjust, however much was known", () => {
    const api = (known, found) => {
      const results = written(`a${known}-${found}`, passing(known, known + 10), passing(known + found, known + 10));
      return { ...results, tasks: results.tasks.map(({ id }) => ({ id, template: "one" })) };
    };
    const { values, retention } = adjustedLift([api(0, 5), api(20, 5), api(3, 10), api(9, 0), api(4, 2)], OPTIONS);
    expect(values).toEqual([0.5, 0.5, 1, 0, 0.2].map((share) => expect.closeTo(share, 5)));
    expect(values[0]).toBe(values[1]);
    expect(retention).toBe(1);
  });

  test("stays between 0 and 1 for any answers", () => {
    const run = fc.string({ unit: fc.constantFrom("+", "-", "-", "?"), minLength: 12, maxLength: 12 });
    const runs = fc.array(run, { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(fc.array(fc.tuple(runs, runs), { maxLength: 6 }), (apis) => {
        const cohort = apis.map(([closed, open], at) =>
          written(
            `a${at}`,
            closed,
            open.map((text) => text.replaceAll("?", "+")),
          ),
        );
        const { values, retention } = adjustedLift(cohort, OPTIONS);
        expect([...values, retention].filter((value) => value !== null && !(value >= 0 && value <= 1))).toEqual([]);
      }),
    );
  });
});
