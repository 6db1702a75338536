// Simulated answers, with values from R 4.5.3.
import { expect, test } from "vitest";
import { intraclass } from "../../src/stats/intraclass.js";

/** A digit for each item. `trials` is one digit for all, or one for each. */
const items = (passes, trials) =>
  [...passes].map((count, at) => ({ passes: Number(count), trials: Number(trials[at] ?? trials) }));

test.each([
  ["231013200310", "3", 0.467741935],
  ["551125242213252401311142215013", "5", 0.247952684],
  ["0000002212012211220002220200202000011020", "2", 0.699614891],
])("%s of %s is the ICC1 of psych 2.6.1", (passes, trials, value) => {
  expect(intraclass([items(passes, trials)])).toBeCloseTo(value, 8);
});

test("within groups, it is the items' share of the variance in lme4 2.0.6's y ~ group + (1 | item)", () => {
  const groups = ["2323323132", "0010002002", "3132101110"].map((passes) => items(passes, "3"));
  expect(intraclass(groups)).toBeCloseTo(0.181818182, 8);
});

test("with unequal trials, it compares disagreement within and between items, as counted pair by pair", () => {
  expect(intraclass([items("03500516522300", "43624636646652")])).toBeCloseTo(0.52, 8);
});

test("it is never negative, and is null without repeats or without variation", () => {
  expect(intraclass([items("1111", "2")])).toBe(0);
  expect(intraclass([items("0101", "1")])).toBeNull();
  expect(intraclass([items("333", "3"), items("000", "3")])).toBeNull();
});
