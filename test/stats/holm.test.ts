import { expect, test } from "vitest";
import { holm } from "../../src/stats/holm.js";

test("Holm's correction matches statsmodels, and a null is no test", () => {
  const adjusted = [0.04, 0.09, 0.09, 0.025, 0.5].map((p) => expect.closeTo(p, 12));
  expect(holm([0.01, 0.04, 0.03, 0.005, 0.5, null])).toEqual([...adjusted, null]);
});
