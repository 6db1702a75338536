import { expect, test } from "vitest";
import { shownScore } from "../../src/score/shown.js";

test.each([
  [69.96, "69.9"],
  [70, "70.0"],
  [0.3 * 85 + 0.7 * 85, "85.0"],
  [63.97, "64.0"],
  [null, "–"],
])("a score of %s is shown as %s, on its grade's side of a threshold", (score, shown) => {
  expect(shownScore(score)).toBe(shown);
});
