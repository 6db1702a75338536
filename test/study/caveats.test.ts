import { expect, test } from "vitest";
import { apiCells, workspaceWith } from "../audit/support.js";
import { doclift } from "../support/cli.js";

const RISING = [1, 2, 3, 4, 5].flatMap((n) => apiCells(`a${n}`, "p".repeat(n).padEnd(6, "f"), { known: n }));
const oneLine = (text) => text.replace(/\s+/g, " ");

test("a perfect correlation does not pass off its interval as certainty", async () => {
  const { stdout } = await doclift(workspaceWith(RISING).root, ["study", "fame", "--param", "resamples=100"]);
  expect(oneLine(stdout)).toContain("has no width");
});

test("calibration says where its own noise could decide the verdict", async () => {
  const { stdout } = await doclift(workspaceWith(RISING).root, ["study", "calibration", "--param", "cohorts=3"]);
  expect(oneLine(stdout)).toMatch(/Simulation error could put .+ on either side of that bar/);
});
