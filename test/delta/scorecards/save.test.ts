import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findHistory } from "../../../src/import/scorecard/history.js";
import { docliftJson } from "../../support/cli.js";
import { tempWorkspace } from "../../support/workspace.js";
import { card } from "./cards.js";

/** Each step is one `delta --save` of files given as NAME=SCORE. Returns the scores in the history. */
async function history(date, steps) {
  const workspace = tempWorkspace();
  for (const step of steps) {
    const files = step.split(" ").map((each) => {
      const [name, score] = each.split("=");
      const path = join(workspace.root, `${name}.json`);
      writeFileSync(path, JSON.stringify(card([Number(score), 1, 1], { date })));
      return path;
    });
    await docliftJson(workspace.root, ["delta", ...files, "--save"]);
  }
  return findHistory(workspace, "acme-api").cards.map(({ dimensions }) => dimensions[0].score);
}

test.each([
  [
    ["card=1", "card=3", "card=1"],
    [1, 3, 1],
  ],
  [
    ["a=1", "b=3", "c=1"],
    [1, 3, 1],
  ],
  [["a=1 b=3 c=1"], [1, 3, 1]],
  [
    ["old=1 new=3", "old=3 new=1", "old=1 new=3"],
    [1, 3, 1, 3],
  ],
  [
    ["card=1", "card=3", "card=1", "card=1"],
    [1, 3, 1],
  ],
  [
    ["a=1 b=3 c=1", "a=1 b=3 c=1"],
    [1, 3, 1],
  ],
  [
    ["a=1", "b=3", "a=1", "b=3"],
    [1, 3],
  ],
])("undated and same-day cards saved as %j give %j", async (steps, scores) => {
  expect(await history(undefined, steps)).toEqual(scores);
  expect(await history("2026-03-15", steps)).toEqual(scores);
});
