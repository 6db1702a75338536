import { expect, test } from "vitest";
import { concludeAudit } from "../../../src/audit/conclusion/conclude.js";
import { sampleAudit } from "../../../src/audit/rounds/sample.js";
import { buildReport } from "../../../src/report/publish/build.js";
import { SILENT } from "../../../src/util/progress.js";
import { apiCells, ruleAll, workspaceWith } from "../../audit/support.js";

test("a report says so when a later ruling takes an audit off the site", async () => {
  const workspace = workspaceWith(apiCells("acme", "ffppp"));
  const audit = await sampleAudit(workspace, "a", { design: "api", size: 2, seed: "s" });
  await ruleAll(workspace, audit, () => "doc-failure");
  await concludeAudit(workspace, "a");
  async function publish() {
    const warnings = [];
    const { audits } = await buildReport(workspace, { progress: { ...SILENT, warn: (text) => warnings.push(text) } });
    return [audits.length, warnings];
  }
  expect(await publish()).toEqual([1, []]);
  await ruleAll(workspace, audit, () => "unsure");
  expect(await publish()).toEqual([0, [expect.stringContaining('The audit "a" is left out')]]);
});
