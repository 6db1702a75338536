import { expect, it } from "vitest";
import { concludeAudit } from "../../src/audit/conclusion/conclude.js";
import { auditStatus } from "../../src/audit/conclusion/status.js";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { recordRulings } from "../../src/audit/rulings/rulings.js";
import { readRows } from "../../src/tables/table.js";
import { describeShared, sharedPath } from "../support/shared.js";
import { tempWorkspace } from "../support/workspace.js";
import { coverage, labelledSet, rateFor, saving } from "./labelled.js";
import { ruleAll, workspaceWith } from "./support.js";

describeShared("data that people labelled", () => {
  it("EVOUNA: the intervals cover its rate, and suspicion saves rulings", async () => {
    const workspace = tempWorkspace();
    const draw = await labelledSet(workspace, sharedPath("data"), "evouna");
    const drawn = await draw("by-model", { strata: ["model"] });
    const { audit, frame, isError } = drawn;
    expect([frame.length, frame.filter(({ id }) => isError(id)).length]).toEqual([8423, 3086]);
    await ruleAll(workspace, audit, ({ id }) => (isError(id) ? "instrument-error" : "doc-failure"));
    expect((await concludeAudit(workspace, "by-model")).errorRate).toEqual(rateFor(drawn, 1));
    // `npm run figures -- audit` runs 1,000 seeds.
    expect(coverage(drawn, 200).covered).toBeGreaterThanOrEqual(0.94);

    const suspected = await draw("by-suspicion");
    expect(suspected.audit.plan.strata.length).toBeLessThanOrEqual(12);
    expect(saving(suspected.frame, isError)).toBeGreaterThan(0.5);
  });

  it("NQ301: its two annotators agree as published", async () => {
    const rows = await readRows(sharedPath("data/nq301/annotations.csv"), { required: ["item"] });
    const workspace = workspaceWith(rows.map((row) => ({ task: row.text("item"), outcome: "fail" })));
    const audit = await sampleAudit(workspace, "a", { design: "cell", size: rows.length, seed: 1, frame: "failures" });
    for (const name of ["annotator1", "annotator2"]) {
      const entries = rows
        .filter((row) => row.text(name) !== "")
        .map((row) => ({
          cell: `acme|${row.text("item")}|m|open|1`,
          ruling: row.boolean(name) ? "instrument-error" : "doc-failure",
        }));
      await recordRulings(workspace, "a", { name }, entries);
    }
    expect(auditStatus(audit).agreement).toMatchObject({
      cells: 1483,
      disagreements: 195,
      kappa: expect.closeTo(0.734719, 6),
      alpha: expect.closeTo(0.734744, 6),
    });
  });
});
