import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { concludeAudit } from "../../src/audit/conclude.js";
import { drawSample } from "../../src/audit/draw.js";
import { tally } from "../../src/audit/estimate.js";
import { type Unit, unitSchema } from "../../src/audit/records.js";
import { sampleAudit } from "../../src/audit/sample.js";
import type { Audit } from "../../src/audit/store.js";
import { readCells } from "../../src/records/artifacts.js";
import { readLines } from "../../src/records/lines.js";
import type { Workspace } from "../../src/records/workspace.js";
import { kornGraubard } from "../../src/stats/korn-graubard.js";
import { docliftJson } from "../support/cli.js";
import { describeShared, sharedPath } from "../support/shared.js";
import { tempWorkspace } from "../support/workspace.js";
import { ruleAll } from "./support.js";

describeShared("EVOUNA, whose true error rate is known", () => {
  const TRUTH = 3086 / 8423;
  let workspace: Workspace;
  let audit: Audit;
  let frame: Unit[];
  let isError: (id: string) => boolean;
  const rateFor = (seed) =>
    kornGraubard(tally(audit.plan.strata, drawSample(frame, audit.plan.strata, seed, [200]), isError));

  beforeAll(async () => {
    workspace = tempWorkspace();
    const mapping = ["--map", "api=dataset", "--map", "model=system", "--set", "condition=open"];
    await docliftJson(workspace.root, ["import", sharedPath("data/evouna/cells.csv.gz"), ...mapping]);
    audit = await sampleAudit(workspace, "a", {
      design: "cell",
      size: 200,
      seed: "1",
      frame: "failures",
      strata: ["model"],
    });
    frame = [...readLines(join(audit.folder, "frame.jsonl"), unitSchema)];
    const cells = readCells(workspace, "imported");
    isError = (id) => cells.get(id).attributes.human_correct === "true";
  });

  it("concludes as the simulation below does", async () => {
    expect([frame.length, frame.filter(({ id }) => isError(id)).length]).toEqual([8423, 3086]);
    await ruleAll(workspace, audit, ({ id }) => (isError(id) ? "instrument-error" : "doc-failure"));
    expect((await concludeAudit(workspace, "a")).errorRate).toEqual(rateFor("1"));
  });

  it("is covered by at least 94% of the intervals from 1,000 samples of 200", () => {
    const rates = Array.from({ length: 1000 }, (_, at) => rateFor(`${at + 1}`));
    const covered = rates.filter(({ low, high }) => low <= TRUTH && TRUTH <= high).length;
    expect(covered).toBeGreaterThanOrEqual(940);
  });
});
