import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scanApis } from "../../src/pipeline/scan.js";
import { SCAN_FILE, scanPath } from "../../src/records/artifacts.js";
import { scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { betweenScans } from "../../src/study/reliability/agreement.js";
import { tempWorkspace } from "../support/workspace.js";

test("a rescan that reused its answers is no second measurement", async () => {
  const [url, workspace] = [join(import.meta.dirname, "../../example/sites/tidewheel"), tempWorkspace()];
  const models = [{ name: "m", ask: () => "ANSWER: unknown" }];
  const scan = async (fresh) =>
    (await scanApis(workspace, [{ api: "acme", url }], { models, replicates: 1, fresh })).scanned[0];
  const retest = () => withSnapshot(workspace, async (snapshot) => betweenScans(snapshot, await scoreCohort(snapshot)));
  const first = await scan();
  // As if an earlier release had made it.
  const record = scanPath(workspace, first.scan.id, SCAN_FILE);
  writeFileSync(record, readFileSync(record, "utf8").replace(first.scan.stamp.digest, "0".repeat(64)));
  expect(await scan()).toMatchObject({ asked: 0, scan: { id: "acme-0002", taskSet: first.scan.taskSet } });
  expect(await retest()).toBeNull();
  await scan(true);
  expect((await retest()).n).toBe(1);
});
