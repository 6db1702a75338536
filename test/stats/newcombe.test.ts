import { expect, test } from "vitest";
import { differenceInterval } from "../../src/stats/newcombe.js";
import { wilsonInterval } from "../../src/stats/wilson.js";

test("56 of 70 less 48 of 80 runs from 0.0524 to 0.3339", () => {
  const share = (passes, n) => ({ value: passes / n, ...wilsonInterval(passes / n, n) });
  expect(differenceInterval(share(56, 70), share(48, 80))).toEqual({
    low: expect.closeTo(0.0524, 4),
    high: expect.closeTo(0.3339, 4),
  });
});
