// The values are from R's survey 4.5: confint(svyratio(~top, ~bottom, design), df = degf(design)), with the padding
// added as rows of a simple random sample.
import { expect, test } from "vitest";
import { paddedRatioInterval } from "../../src/stats/padded-ratio.js";

const CASES = [
  {
    name: "APIs of unequal size",
    tops: [14, 7, 1, 9, 2, 9, 6, 9, 8, 5, 13, 11, 4, 9, 8, 5, 13, 16, 4, 9, 13, 1, 13, 12],
    bottoms: [21, 11, 4, 15, 18, 26, 10, 16, 10, 13, 25, 18, 4, 20, 13, 9, 27, 23, 8, 17, 30, 7, 28, 24],
    size: 1,
    padding: [0, 0, 1, 1],
    low: 0.444261852,
    high: 0.568206976,
  },
  {
    name: "weighted tasks gained and lost",
    tops: [1.5, -2, 0, 3, 0.5, 0, 1, -0.5],
    bottoms: [3, 2, 1.5, 4, 2.5, 1, 2, 3],
    size: 1.25,
    padding: [1, -1],
    low: -0.290212295,
    high: 0.61579369,
  },
  {
    name: "units that all agree",
    tops: Array(12).fill(0),
    bottoms: Array(12).fill(1),
    size: 1,
    padding: [1, -1],
    low: -0.22646817,
    high: 0.22646817,
  },
  {
    name: "a ratio below -1",
    tops: [-9, -4, -7, -1, -12],
    bottoms: [3, 2, 4, 2, 5],
    size: 0.8,
    padding: [0, 0, 1, 1],
    low: -2.532458284,
    high: -0.73837505,
  },
  {
    name: "a ratio near 1",
    tops: [5, 6, 4, 7, 5, 3],
    bottoms: [5, 6, 4, 7, 5, 4],
    size: 1,
    padding: [0, 0, 1, 1],
    low: 0.791885053,
    high: 1.036686375,
  },
];

test.each(CASES)("$name: the interval is survey's, cut off at 1", ({ tops, bottoms, size, padding, low, high }) => {
  const units = tops.map((top, at) => ({ top, bottom: bottoms[at] }));
  expect(paddedRatioInterval(units, size, padding)).toEqual({
    low: expect.closeTo(low, 6),
    high: expect.closeTo(Math.min(high, 1), 6),
  });
});

test("the interval holds the ratio itself, however far the padding pulls", () => {
  const padding = Array(20).fill(0);
  expect(paddedRatioInterval([{ top: 1, bottom: 1 }], 1, padding).high).toBe(1);
  expect(paddedRatioInterval([{ top: -1, bottom: 1 }], 1, padding).low).toBe(-1);
});
