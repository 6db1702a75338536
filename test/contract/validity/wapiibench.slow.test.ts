import { expect, test } from "vitest";
import { judgeKey, keyOf } from "../../../src/contract/validity/key.js";
import { writeRequest } from "../../../src/contract/validity/write.js";
import { describeShared, sharedPath } from "../../support/shared.js";
import { tempWorkspace } from "../../support/workspace.js";
import { accountOfSite, judgeLabelled } from "./labelled.js";

describeShared("WAPIIBench", () => {
  test("the right requests pass, all faulty ones but one fail, and every operation's own request passes", async () => {
    const lines = [];
    for (const site of ["wapiibench/asana", "wapiibench/calendar"]) {
      const account = await accountOfSite(sharedPath(), site, tempWorkspace());
      lines.push(...judgeLabelled(sharedPath(), site, account));
      const keys = account.operations.map((operation) => keyOf(account, operation, []));
      expect(keys.filter((key) => !judgeKey(key, writeRequest(key)).passed).map(writeRequest)).toEqual([]);
    }
    for (const [outcome, least] of [
      ["pass", 193],
      ["fail", 192],
    ]) {
      const labelled = lines.filter(({ want }) => want === outcome);
      expect(labelled.length).toBe(193);
      expect(labelled.filter(({ got }) => got.outcome === outcome).length).toBeGreaterThanOrEqual(least);
    }
  }, 120_000);
});
