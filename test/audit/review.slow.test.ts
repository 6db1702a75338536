import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { concludeAudit } from "../../src/audit/conclusion/conclude.js";
import { signAudit } from "../../src/audit/conclusion/signoff.js";
import { auditStatus } from "../../src/audit/conclusion/status.js";
import { verifyAudit } from "../../src/audit/conclusion/verify.js";
import { extendAudit } from "../../src/audit/rounds/extend.js";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { readRulings, recordRulings, undoRuling } from "../../src/audit/rulings/rulings.js";
import { doclift, docliftJson } from "../support/cli.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";
import { failed, passes, storeScan } from "./scan.js";
import { apiCells, INDEX, ruleAll, workspaceWith } from "./support.js";

async function drawn() {
  const workspace = workspaceWith(INDEX);
  const audit = await sampleAudit(workspace, "a", { design: "cell", size: 8, seed: 1 });
  return { workspace, audit, rule: (...args) => ruleAll(workspace, audit, ...args) };
}
const errorsAt =
  (...places) =>
  (_, at) =>
    places.includes(at) ? "instrument-error" : "doc-failure";

describe("several auditors", () => {
  it("agree as κ says, with a model never counted among the people", async () => {
    const { audit, rule } = await drawn();
    await rule(errorsAt(0, 1, 2, 3));
    await rule(() => "unsure", { name: "judge", kind: "model" });
    expect(auditStatus(audit)).toMatchObject({
      disputed: 0,
      agreement: { kind: null, kappa: null, pairs: [{ agreed: 0 }] },
    });
    await rule(errorsAt(0, 1, 2, 4), { name: "second" });
    expect(auditStatus(audit)).toMatchObject({ disputed: 2, agreement: { kind: "person", cells: 8, kappa: 0.5 } });
  });

  it("are overruled by an adjudicator only where they disagree, and not by a model", async () => {
    const { workspace, audit, rule } = await drawn();
    await rule(errorsAt());
    await rule(errorsAt(0), { name: "second" });
    await expect(rule(errorsAt(), { name: "third", role: "adjudicator" })).rejects.toThrow("is not in dispute");
    const entry = { cell: audit.evidence[0].id, ruling: "doc-failure" };
    await recordRulings(workspace, "a", { name: "judge", kind: "model", role: "adjudicator" }, [entry]);
    expect(auditStatus(audit).disputed).toBe(1);
  });

  it("are no longer overruled once they agree, and are named as settling their own dispute", async () => {
    const { workspace, audit, rule } = await drawn();
    await rule(errorsAt());
    await rule(errorsAt(0), { name: "second" });
    const entry = { cell: audit.evidence[0].id, ruling: "instrument-error" };
    const conclude = () => docliftJson(workspace.root, ["audit", "conclude", "a"]);
    await recordRulings(workspace, "a", { name: "second", role: "adjudicator" }, [entry]);
    expect(await conclude()).toMatchObject({
      errors: 1,
      paragraph: expect.stringContaining("1 dispute was settled by one of the auditors who disagreed"),
    });
    await rule(errorsAt(), { name: "second" });
    expect(await conclude()).toMatchObject({ errors: 0, notices: [], auditors: [{}, { adjudications: 0 }] });
  });

  it("stay one auditor through a slip of case", async () => {
    const { audit, rule } = await drawn();
    await rule(errorsAt());
    await rule(errorsAt(0), { name: " First" });
    expect(auditStatus(audit)).toMatchObject({ disputed: 0, auditors: [{ name: "first" }] });
  });

  it("undo step by step, and only the standing rulings reach SQL", async () => {
    const { workspace, audit } = await drawn();
    const [a, b] = audit.evidence.map(({ id }) => id);
    const first = { name: "first" };
    for (const [cell, ruling] of [
      [a, "unsure"],
      [b, "unsure"],
      [a, "doc-failure"],
    ]) {
      await recordRulings(workspace, "a", first, [{ cell, ruling }]);
    }
    expect([await undoRuling(workspace, "a", first), await undoRuling(workspace, "a", first)]).toEqual([a, b]);
    const joined =
      "SELECT cell, ruling, outcome FROM rulings JOIN cells ON cells.id = cell AND cells.scan = rulings.scan";
    expect((await docliftJson(workspace.root, ["sql", joined])).rows).toEqual([
      { cell: a, ruling: "unsure", outcome: "fail" },
    ]);
    expect([await undoRuling(workspace, "a", first), await undoRuling(workspace, "a", first)]).toEqual([a, undefined]);
    expect(readRulings(audit)).toEqual([]);
  });
});

describe("sign-off", () => {
  it("needs a current conclusion, and freezes the audit", async () => {
    const { workspace, audit, rule } = await drawn();
    await rule(errorsAt(1));
    await expect(signAudit(workspace, "a", { name: "first" })).rejects.toThrow("no conclusion");
    const conclusion = await concludeAudit(workspace, "a");
    await docliftJson(workspace.root, ["audit", "sign", "a", "--by", "first"]);
    expect(auditStatus(audit).standing).toBe("signed-off");
    await expect(rule(errorsAt())).rejects.toThrow("is frozen");
    await expect(undoRuling(workspace, "a", { name: "first" })).rejects.toThrow("is frozen");
    await expect(extendAudit(workspace, "a", 20)).rejects.toThrow("is frozen");
    expect(await concludeAudit(workspace, "a")).toEqual(conclusion);
    expect(verifyAudit({ workspace }, "a")).toEqual([]);
  });

  it.each([
    ["conclusion.json", '"errors": 1', '"errors": 0', '"errors" in conclusion.json is not what the rulings give'],
    ["rulings/first.jsonl", "instrument-error", "doc-failure", "rulings/first.jsonl has changed"],
    ["plan.json", '"seed": "1"', '"seed": "2"', "sample.jsonl is not the sample that the seed draws"],
    ["frame.jsonl", "api-1|", "api-0|", "frame.jsonl no longer has the hash"],
  ])("is void once %s is edited", async (file, from, to, fault) => {
    const { workspace, audit, rule } = await drawn();
    await rule(errorsAt(1));
    await concludeAudit(workspace, "a");
    await signAudit(workspace, "a", { name: "first" });
    const path = join(audit.folder, file);
    writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
    expect(verifyAudit({ workspace }, "a").join("\n")).toContain(fault);
    await expect(concludeAudit(workspace, "a")).rejects.toThrow("was altered");
  });
});

describe("a correction round", () => {
  it("shows what a regrade cured and broke, and takes its new rate from a fresh sample", async () => {
    const workspace = tempWorkspace();
    // An older grader failed the first three, which today's passes.
    storeScan(workspace, "acme", [
      failed("100"),
      failed("101"),
      failed("102"),
      failed("7"),
      failed("8"),
      ...passes(5, 8),
    ]);
    const audit = await sampleAudit(workspace, "old", { design: "api", size: 1, seed: 1 });
    const rulings = {
      t0: "instrument-error grader",
      t1: "doc-failure",
      t2: "instrument-error model-slip",
      t3: "instrument-error ground-truth",
    };
    await ruleAll(workspace, audit, ({ task }) => rulings[task] ?? "doc-failure");
    await concludeAudit(workspace, "old");
    await sampleAudit(workspace, "part", { design: "cell", size: 2, seed: 1 });
    await docliftJson(workspace.root, ["regrade"]);
    await expect(extendAudit(workspace, "part", 3)).rejects.toThrow("--follows part");

    const out = join(workspace.root, "ruled.jsonl");
    const { code, stdout } = await doclift(workspace.root, ["audit", "recheck", "old", "--out", out, "--json"]);
    expect([code, ...JSON.parse(stdout).cells.map(({ change }) => change)]).toEqual([
      1,
      "cured",
      "broken",
      "broken",
      "remains",
      "held",
    ]);
    expect((await docliftJson(workspace.root, ["grade", out])).unwanted).toEqual([2, 3]);

    const again = { design: "cell", size: 9, follows: "old" };
    await expect(sampleAudit(workspace, "new", { ...again, seed: 1 })).rejects.toThrow("another --seed");
    await ruleAll(workspace, await sampleAudit(workspace, "new", { ...again, seed: 2 }), () => "doc-failure");
    expect((await concludeAudit(workspace, "new")).paragraph).toMatch(
      /regraded by .* rate of 0\.0%.*"old" found 60\.0%/,
    );
  });

  it("does not call a verdict broken when a rescan got another answer", async () => {
    const workspace = workspaceWith(apiCells("acme", "fffppp"));
    await ruleAll(workspace, await sampleAudit(workspace, "a", { design: "api", size: 1, seed: 1 }), errorsAt(0));
    storeCells(workspace, apiCells("acme", "ppippp"), { id: "later", createdAt: "2027-01-01T00:00:00Z" });
    expect(await docliftJson(workspace.root, ["audit", "recheck", "a"])).toMatchObject({
      cured: 1,
      changed: 1,
      gone: 1,
      broken: 0,
    });
  });
});
