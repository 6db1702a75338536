import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DEFAULT_INSTRUMENT } from "../../src/records/instrument.js";
import { resultsFromCells } from "../../src/score/results.js";
import { combineScore, gradeOf, scoreApi } from "../../src/score/score.js";

const OUTCOMES = { p: "pass", f: "fail", i: "invalid" };

/** Runs as "MODEL CONDITION REPLICATE": one letter a task, or a dot for no cell. The first tasks are requests. */
function cellsOf(runs, requests = 0) {
  return Object.entries(runs).flatMap(([run, letters]) => {
    const [model, condition, replicate = 1] = run.split(" ");
    return [...letters].flatMap((letter, at) => {
      const cell = { task: `t${at}`, kind: at < requests ? "request" : "fact", model, condition };
      return letter === "." ? [] : [{ ...cell, replicate: Number(replicate), outcome: OUTCOMES[letter] }];
    });
  });
}

const scoreCells = (cells, options) => scoreApi(resultsFromCells("acme", "s", cells), { model: "m", ...options });
const score = (runs, { requests, ...options } = {}) => scoreCells(cellsOf(runs, requests), options);

describe("the guard", () => {
  const runs = { "m closed 1": "pfffffff", "m closed 2": "fpffffff", "n closed": "ffpfffff", "m open": "ppppppff" };

  test("sets aside what any model passed in any replicate", () => {
    expect(score(runs)).toMatchObject({ known: 3, eligible: 5, fame: 3 / 8, raw: 75, comprehension: 60, grade: "C" });
  });

  test("counts only the scored model with guard: own", () => {
    expect(score(runs, { guard: "own" })).toMatchObject({ known: 2, guardModels: ["m"] });
  });

  test("counts baseline alone, but never beside a language model", () => {
    const baseline = { "baseline closed": "pfffff", "baseline open": "pppppp" };
    expect(score(baseline, { model: "baseline" }).known).toBe(1);
    expect(score({ ...baseline, "m closed": "ffffff" }, { model: "baseline" }).known).toBe(0);
  });

  test("leaves out tasks that it could not check", () => {
    const checked = score({ "m closed 1": "ii.ff", "m closed 2": "if.ff", "n closed": "ff.i.", "m open": "ppppp" });
    expect(checked).toMatchObject({ unknown: 3, eligible: 2, fame: 0 });
  });
});

describe("comprehension", () => {
  test("is the lower middle of the valid runs, and the earliest run that gave it is the reference", () => {
    const open = { "m open 1": "ppppf", "m open 2": "ppfff", "m open 3": "ffppf", "m open 4": "ppppp" };
    expect(score({ "m closed": "fffff", ...open, "m open 5": "ffffi", "m open 6": "ffff." })).toMatchObject({
      comprehension: 40,
      referenceRun: 2,
      validRuns: 4,
      invalidRuns: 2,
    });
  });

  test("weighs requests double", () => {
    expect(score({ "m closed": "ffffff", "m open": "ppffff" }, { requests: 2 }).comprehension).toBe(50);
  });

  test("survives an invalid cell on a known task, which raw leaves out", () => {
    expect(score({ "m closed": "pfffff", "m open": "ippppf" })).toMatchObject({ comprehension: 80, raw: 80 });
  });

  test("joins discovery in the score, and a boundary is not missed by rounding", () => {
    const results = {
      ...resultsFromCells("a", "s", cellsOf({ "m closed": "fffff", "m open": "ppppf" })),
      discovery: 50,
    };
    expect(scoreApi(results, { model: "m" })).toMatchObject({ score: expect.closeTo(71), grade: "B" });
    const grade = (value) =>
      gradeOf(combineScore({ discovery: value, completeness: 100 }, value, DEFAULT_INSTRUMENT), DEFAULT_INSTRUMENT);
    expect([85, 70, 55, 40, 39.99].map(grade)).toEqual(["A", "B", "C", "D", "F"]);
  });
});

test.each([
  ["unguarded", { "m open": "pppff" }, 60],
  ["insufficient-coverage", { "m closed": "ppffff", "m open": "pppppp" }, 100],
  ["insufficient-coverage", { "m closed": "ffff", "m open": "pppf" }, 75],
  ["indeterminate", { "m closed": "iffff", "m open": "ppppp" }, 100],
  ["indeterminate", { "m closed": "fffff", "m open": "ppppi" }, null],
])("an API that is %s has no score or grade", (status, runs, raw) => {
  expect(score(runs)).toMatchObject({ status, raw, comprehension: null, score: null, grade: null });
});

test("unreachable docs get an F, and a failed fetch no grade", () => {
  const without = (status) => scoreApi({ tasks: [], runs: [], noDocs: { status, reason: "why" } }, { model: "m" });
  expect(without("docs-unreachable")).toMatchObject({ status: "docs-unreachable", grade: "F", reason: "why" });
  expect(without("fetch-failed")).toMatchObject({ status: "fetch-failed", grade: null });
});

describe("weighted lift", () => {
  test("is gain less harm over the weighted headroom", () => {
    const runs = { "m closed 1": "fpfffff", "m closed 2": "fppffff", "m open": "pfppfff" };
    const [gain, harm] = [3.5 / 6.5, 1 / 6.5];
    expect(score(runs, { requests: 1 })).toMatchObject({ gain, harm, lift: expect.closeTo(gain - harm) });
  });

  test("needs a headroom of five, which thirds can reach exactly", () => {
    expect(score({ "m closed": "pffff", "m open": "ppppp" }).lift).toBeNull();
    const [p, f] = ["p".repeat(15), "f".repeat(15)];
    expect(score({ "m closed 1": p, "m closed 2": p, "m closed 3": f, "m open": p }).lift).toBeCloseTo(1);
  });
});

test.each([
  ["haiku-ready", { "s open": "ppppf" }],
  ["sonnet-ready", { "s open": "pppff", "m open": "ppppp" }],
  ["frontier-only", { "s open": "fffff", "m open": "fffff", "x open": "ppppp" }],
  ["not-agent-ready", { "s open": "fffff", "m open": "fffff", "x open": "pppff" }],
  ["indeterminate", { "m open": "ppppp" }],
  ["indeterminate", { "s open": "fffff", "m open": "fffff" }],
  ["indeterminate", { "s open": "ppppp", "s closed": "pppff" }],
])("the floor is %s for %o", (floor, runs) => {
  const tiers = new Map(Object.entries({ s: "small", m: "middle", x: "frontier" }));
  expect(score({ "m closed": "fffff", ...runs }, { requests: 5, tiers }).floor).toBe(floor);
});

describe("properties", () => {
  const letters = (alphabet) => fc.string({ unit: fc.constantFrom(...alphabet), minLength: 10, maxLength: 10 });
  const [closed, open] = [letters("ffffffffffffpi"), letters("pppppppppffffffi")];
  const cells = fc
    .record({ "m closed 1": closed, "n closed 1": closed, "m open 1": open, "m open 2": open, "m open 3": open })
    .map((runs) => cellsOf(runs, 3));

  test("row order changes nothing", () => {
    const both = cells.chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
    fc.assert(fc.property(both, ([all, shuffled]) => void expect(scoreCells(shuffled)).toEqual(scoreCells(all))));
  });

  test("an invalid cell never counts as a fail", () => {
    fc.assert(
      fc.property(cells, (all) => {
        const noFails = all.map((c) =>
          c.condition === "open" && c.outcome === "fail" ? { ...c, outcome: "invalid" } : c,
        );
        const { raw, comprehension, harm } = scoreCells(noFails);
        expect([raw ?? 100, comprehension ?? 100, harm ?? 0]).toEqual([100, 100, 0]);
      }),
    );
  });

  test("an invalid open-book cell scores as if it had not been asked", () => {
    fc.assert(
      fc.property(cells, (all) => {
        const { raw, score, lift } = scoreCells(all.filter((c) => c.condition === "closed" || c.outcome !== "invalid"));
        expect(scoreCells(all)).toMatchObject({ raw, score, lift });
      }),
    );
  });
});
