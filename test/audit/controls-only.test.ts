import { expect, test } from "vitest";
import { concludeAudit } from "../../src/audit/conclusion/conclude.js";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { pageMarkdown } from "../../src/notebook/render/markdown.js";
import { auditPages } from "../../src/report/pages/audit/page.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { apiCells, ruleAll, workspaceWith } from "./support.js";

const flawless = (known = 2) => workspaceWith(apiCells("acme", "p".repeat(20), { known }));
const OPTIONS = { design: "cell", size: 20, seed: "s", frame: "failures" };

test.each([
  ["cell", "failures"],
  ["cell", "reference"],
  ["sequential", "failures"],
])("a %s audit of an empty %s frame gives its controls' rates and no other", async (design, frame) => {
  const workspace = flawless();
  const audit = await sampleAudit(workspace, "a", { ...OPTIONS, design, frame, passes: 10, excluded: 2 });
  expect([audit.sample.length, audit.controls.length]).toEqual([0, 12]);
  const wrong = audit.evidence.find(({ subject }) => subject === "pass");
  await ruleAll(workspace, audit, (item) => (item === wrong ? "instrument-error grader" : "upheld"));
  const { paragraph, errorRate, sequential } = await concludeAudit(workspace, "a");
  expect([errorRate.estimate, sequential]).toEqual([null, null]);
  expect(paragraph).toContain("We audited control samples only");
  const [{ headline, failure, page }] = await withSnapshot(workspace, auditPages);
  for (const text of [paragraph, headline]) {
    expect(text).toContain("gives no instrument-error rate");
    expect(text).toContain("10 passes, 1 was wrong or unsure: 10.0%");
    expect(text).toContain("2 excluded tasks, none was wrong or unsure: 0.0%");
  }
  expect(failure).toContain("wrong passes above the limit");
  expect(pageMarkdown(page)).not.toMatch(/NaN|Instrument-error rate|0 of 0/);
});

test("an empty frame is refused without a control to draw", async () => {
  await expect(sampleAudit(flawless(), "a", OPTIONS)).rejects.toThrow(/nothing to sample.*--passes.*--frame needs/);
  await expect(sampleAudit(flawless(0), "a", { ...OPTIONS, excluded: 5 })).rejects.toThrow("No task was known");
});
