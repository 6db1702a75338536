import { expect, it } from "vitest";
import { mcnemarExact } from "../../src/stats/mcnemar.js";

it.each([
  [6, 0, 0.03125],
  [5, 1, 0.21875],
  [3, 3, 1],
  [0, 0, 1],
  [40, 22, 0.030015864349067285],
])("gives %d fixed and %d broken the p-value %d, either way round", (fixed, broken, p) => {
  expect(mcnemarExact(fixed, broken)).toBeCloseTo(p, 12);
  expect(mcnemarExact(broken, fixed)).toBeCloseTo(p, 12);
});

it("approaches the normal value where 2^n overflows", () => {
  // z = (400 - 1) / sqrt(40000), with the continuity correction.
  expect(mcnemarExact(20_200, 19_800)).toBeCloseTo(0.04604, 4);
});
