import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scanApis } from "../../src/pipeline/scan.js";
import { scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { betweenScans } from "../../src/study/reliability/agreement.js";
import { tempFolder, tempWorkspace } from "../support/workspace.js";

test("a rescan that reused its answers is no second measurement", async () => {
  const [url, workspace] = [tempFolder(), tempWorkspace()];
  cpSync(join(import.meta.dirname, "../../example/sites/tidewheel"), url, { recursive: true });
  const models = [{ name: "m", ask: () => "ANSWER: unknown" }];
  const scan = async (fresh) =>
    (await scanApis(workspace, [{ api: "acme", url }], { models, replicates: 1, fresh })).scanned[0];
  const retest = () => withSnapshot(workspace, async (snapshot) => betweenScans(snapshot, await scoreCohort(snapshot)));
  const first = await scan();
  const entry = "<url><loc>http://folder.localhost/</loc></url>";
  writeFileSync(
    join(url, "sitemap.xml"),
    `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entry}</urlset>`,
  );
  expect(await scan()).toMatchObject({ asked: 0, scan: { id: "acme-0002", taskSet: first.scan.taskSet } });
  expect(await retest()).toBeNull();
  await scan(true);
  expect((await retest()).n).toBe(1);
});
