import { expect, test } from "vitest";
import { buildReport } from "../../../src/report/publish/build.js";
import { apiCells, workspaceWith } from "../../audit/support.js";
import { readSite } from "../sample.js";

test("a profile without a lift gives the true reason", async () => {
  const workspace = workspaceWith([
    ...apiCells("few", "pf"),
    ...apiCells("broken", "pppppi"),
    ...apiCells("open", "pppppf").filter(({ condition }) => condition !== "closed"),
  ]);
  await buildReport(workspace);
  const site = readSite(workspace);
  expect(site["apis/few.md"]).toContain("Lift: too few closed-book misses");
  expect(site["apis/broken.md"]).toContain("Lift: not measured, with no valid open-book run");
  expect(site["apis/open.md"]).toContain("Lift: not measured, with no closed-book answers");
});
