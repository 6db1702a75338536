import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { concludeAudit } from "../../src/audit/conclusion/conclude.js";
import { describeInstrument, particulars } from "../../src/audit/conclusion/paragraph.js";
import { signAudit } from "../../src/audit/conclusion/signoff.js";
import { verifyAudit } from "../../src/audit/conclusion/verify.js";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { recordRulings } from "../../src/audit/rulings/rulings.js";
import { openWorkspace } from "../../src/records/workspace.js";
import { sha256 } from "../../src/util/hash.js";
import { tempFolder } from "../support/workspace.js";
import { apiCells, ruleAll, workspaceWith } from "./support.js";

async function concluded(cells, options = {}, decide = () => "doc-failure") {
  const workspace = workspaceWith(cells);
  const audit = await sampleAudit(workspace, "a", { design: "api", size: 100, seed: "s", ...options });
  await ruleAll(workspace, audit, decide);
  return { workspace, folder: audit.folder, ...(await concludeAudit(workspace, "a")) };
}

test("an API without a grade is not counted as a grade that stood", async () => {
  const unguarded = apiCells("open-only", "ffppp").filter(({ condition }) => condition !== "closed");
  const mixed = await concluded([...unguarded, ...apiCells("acme", "ffppp")], { frame: "failures" }, () => "unsure");
  expect(mixed.paragraph).toContain("Of 2 APIs, 1 of them without a grade, 1 had a grade or status overturned");
  expect((await concluded(unguarded, { frame: "failures" })).paragraph).toContain("No sampled API has a grade");
});

test("a certificate explains an interval that reaches past its limit", async () => {
  const options = { design: "sequential", size: 200 };
  const decide = (_, at) => (at < 2 ? "instrument-error" : "doc-failure");
  const { sequential, errorRate, paragraph } = await concluded(apiCells("acme", "f".repeat(759)), options, decide);
  expect([sequential.certified, errorRate.high > sequential.limit]).toEqual([true, true]);
  expect(paragraph).toContain("That test is one-sided");
});

test("a sequential conclusion opens with what was ruled, names adjudications, and is short", async () => {
  const workspace = workspaceWith(apiCells("acme", "f".repeat(216)));
  const audit = await sampleAudit(workspace, "a", { design: "sequential", size: 40, limit: 0.4, seed: "s" });
  await ruleAll(workspace, audit, () => "doc-failure missing");
  const cell = audit.sample[0].id;
  await recordRulings(workspace, "a", { name: "second" }, [{ cell, ruling: "instrument-error" }]);
  await recordRulings(workspace, "a", { name: "third", role: "adjudicator" }, [{ cell, ruling: "doc-failure" }]);
  const conclusion = await concludeAudit(workspace, "a");
  expect(conclusion.ruled).toBeLessThan(40);
  expect(conclusion.paragraph).toMatch(new RegExp(`^We audited ${conclusion.ruled} of 216 failed cells`));
  expect(conclusion.paragraph).toContain("disagreed on 1 cell, which was adjudicated.");
  expect(conclusion.paragraph.split(" ").length).toBeLessThan(100);
  expect(Object.fromEntries(particulars(audit.plan, conclusion))).toEqual({
    Stopping: `The budget was 40 cells. ${40 - conclusion.ruled} cells ruled after the stop, with 0 errors, are not counted.`,
    Causes: expect.stringContaining("missing"),
    Agreement: expect.stringContaining("agreed on 0 of 1 cell"),
    Checks: expect.stringContaining("none failed"),
  });
});

test("the first release's conclusion verifies unsigned too", () => {
  const root = tempFolder();
  cpSync(join(import.meta.dirname, "../fixtures/format-1"), root, { recursive: true });
  rmSync(join(root, "audits/first/signoff.json"));
  expect(verifyAudit({ workspace: openWorkspace(root) }, "first")).toEqual([]);
});

test("a frame that is only partly imported says so", () => {
  const of = (...kinds) => describeInstrument({ scans: kinds.map((kind) => ({ kind, stamp: { instrument: "1" } })) });
  expect([of("scan"), of("import"), of("scan", "import")]).toEqual([
    "1",
    "1, on imported results",
    "1, partly on imported results",
  ]);
});

test("a conclusion signed in another release's words verifies, and one with other figures does not", async () => {
  const { workspace, folder } = await concluded(apiCells("acme", "ffppp"));
  await signAudit(workspace, "a", { name: "first" });
  function signedWith(words, others) {
    const [conclusion, signoff] = [join(folder, "conclusion.json"), join(folder, "signoff.json")];
    const text = readFileSync(conclusion, "utf8");
    expect(text).toContain(words);
    writeFileSync(conclusion, text.replace(words, others));
    const signed = { ...JSON.parse(readFileSync(signoff, "utf8")), conclusion: sha256(readFileSync(conclusion)) };
    writeFileSync(signoff, JSON.stringify(signed));
    return verifyAudit({ workspace }, "a");
  }
  expect(signedWith("We audited", "This audit covers")).toEqual([]);
  expect(signedWith("A failure of the docs", "A fault in the docs")).toEqual([]);
  expect(signedWith("a rate of 0.0%", "a rate of 0.5%")).toEqual([expect.stringContaining('"paragraph"')]);
});
