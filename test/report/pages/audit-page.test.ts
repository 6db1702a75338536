import { expect, it } from "vitest";
import { concludeAudit } from "../../../src/audit/conclusion/conclude.js";
import { sampleAudit } from "../../../src/audit/rounds/sample.js";
import { standaloneHtml } from "../../../src/notebook/render/standalone.js";
import { auditPages } from "../../../src/report/pages/audit/page.js";
import { withSnapshot } from "../../../src/snapshot/snapshot.js";
import { apiCells, INDEX, ruleAll, workspaceWith } from "../../audit/support.js";
import { HOSTILE } from "../../support/hostile.js";
import { storeCells } from "../../support/workspace.js";

it("an audit's page hides rulings until it is concluded, and says when the index has moved on", async () => {
  const workspace = workspaceWith(INDEX.map((cell) => ({ ...cell, answer: HOSTILE[0] })));
  const audit = await sampleAudit(workspace, "a", { design: "api", size: 10, seed: HOSTILE[1] });
  const read = async () => {
    const [page] = await withSnapshot(workspace, auditPages);
    return { ...page, html: await standaloneHtml(page.page) };
  };
  await ruleAll(workspace, audit, (_, at) => (at % 3 ? "doc-failure buried" : "instrument-error"), {
    name: "judge",
    kind: "model",
  });
  const draft = await read();
  expect(draft.standing).toBe("draft");
  expect(JSON.stringify(draft)).not.toMatch(/buried|instrument-error/);

  await concludeAudit(workspace, "a");
  const concluded = await read();
  expect(concluded.notices).toEqual([expect.stringContaining("model-labelled")]);
  for (const { ticket } of audit.sample) expect(concluded.html).toContain(ticket.slice(0, 16));
  expect(concluded.html).toContain("The answer is buried");
  expect(concluded.html).not.toMatch(/<script>alert|<img src=x/);

  storeCells(workspace, apiCells("api-3", "pppppp"), { id: "later", createdAt: "2027-01-01T00:00:00Z" });
  expect((await read()).notices[1]).toContain("for 1 of its 20 APIs");
});
