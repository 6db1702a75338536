import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, expect, it } from "vitest";
import { concludeAudit } from "../../src/audit/conclusion/conclude.js";
import { needSentences } from "../../src/audit/conclusion/need-sentences.js";
import { verifyAudit } from "../../src/audit/conclusion/verify.js";
import { extendAudit } from "../../src/audit/rounds/extend.js";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { standaloneHtml } from "../../src/notebook/render/standalone.js";
import { auditPages } from "../../src/report/pages/audit/page.js";
import { entriesOf } from "../../src/report/pages/entries.js";
import { profileReader } from "../../src/report/pages/profile/profiles.js";
import { scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { readRows } from "../../src/tables/table.js";
import { toCsv } from "../../src/util/csv.js";
import { doclift, docliftJson } from "../support/cli.js";
import { setNeeds } from "../support/needs.js";
import { blamedScan, scanOf } from "./blamed.js";
import { apiCells, ruleAll, workspaceWith } from "./support.js";

let scan;
beforeAll(async () => {
  scan = await blamedScan();
}, 120_000);
afterEach(() => setNeeds(scan.root, scan.needs));

const draw = (id, options) => sampleAudit(scan.workspace, id, { design: "cell", seed: 1, frame: "needs", ...options });

it("draws the lowest tickets among missing and contradicted needs, and gives their rate apart", async () => {
  const audit = await draw("some", { size: 6, strata: [] });
  const blamed = scan.needs.filter(({ state }) => state === "missing" || state === "contradicted");
  const ticket = (id) => createHash("sha256").update(`1:${id}`).digest("hex");
  const ids = blamed.map(({ id }) => `Kiln%7Cworks|need|${id}`).sort((a, b) => (ticket(a) < ticket(b) ? -1 : 1));
  expect([audit.plan.frame.units, audit.evidence.map(({ id }) => id)]).toEqual([24, ids.slice(0, 6)]);
  const extended = await extendAudit(scan.workspace, "some", 10);
  expect(extended.evidence.map(({ id }) => id)).toEqual(ids.slice(0, 10));

  await ruleAll(scan.workspace, extended, () => "doc-failure missing");
  await ruleAll(scan.workspace, extended, (_, at) => (at === 0 ? "unsure" : "doc-failure"), { name: "second" });
  await expect(concludeAudit(scan.workspace, "some")).rejects.toThrow("disagree on 1 need");
  const disputed = { ...extended, evidence: extended.evidence.slice(0, 1) };
  await ruleAll(scan.workspace, disputed, () => "doc-failure", { name: "third", role: "adjudicator" });
  const conclusion = await concludeAudit(scan.workspace, "some");
  // Clopper and Pearson's upper limit for 0 of 10.
  expect(conclusion.needs).toMatchObject({
    ruled: 10,
    errors: 0,
    errorRate: { high: expect.closeTo(1 - 0.025 ** 0.1, 4) },
  });
  expect(conclusion).toMatchObject({ ruled: 0, errorRate: { estimate: null }, overturned: null });
  expect(conclusion.paragraph).toMatch(
    /10 of 24 missing or contradicted needs.*none was wrongly blamed.*those not ruled could overturn more.*disagreed on 1 need/,
  );
  expect(verifyAudit(scan, "some")).toEqual([]);
  const next = await draw("next", { size: 6, seed: 2, follows: "some" });
  expect(next.plan).toMatchObject({ strataBy: ["scope", "state"], follows: { ruled: 10, errorRate: { estimate: 0 } } });
});

it("revises a grade to what scoring gives once the wrongly blamed needs are left out", async () => {
  const audit = await draw("all", { design: "api", size: 1 });
  const isWrong = ({ id }) => id !== "response:GET /0" && id !== "error-format";
  await ruleAll(scan.workspace, audit, ({ need }) => (isWrong(need) ? "instrument-error overlooked" : "doc-failure"));
  const { needs, overturned, paragraph } = await concludeAudit(scan.workspace, "all");
  const scoredWith = async (state) => {
    const isBlamed = (each) => ["missing", "contradicted"].includes(each.state);
    setNeeds(
      scan.root,
      scan.needs.map((each) => (isBlamed(each) && isWrong(each) ? { ...each, state } : each)),
    );
    const [{ grade, score }] = (await docliftJson(scan.root, ["scores"])).apis;
    return { grade, score: expect.closeTo(score, 9) };
  };
  const [asPasses, dropped] = [await scoredWith("stated"), await scoredWith("not-applicable")];
  expect(needs).toMatchObject({ errors: 22, errorRate: { estimate: expect.closeTo(22 / 24), method: "census" } });
  expect(overturned).toMatchObject({ count: 1, apis: [{ dropped, asPasses }] });
  // The reader was baseline, so the score is provisional and has no letter.
  const [from, to] = [needs.grades[0].before, needs.grades[0].dropped].map(({ score }) => score.toFixed(1));
  expect(paragraph).toContain(`from a provisional ${from} to ${to}`);
  const firm = { ...audit.plan, apis: audit.plan.apis.map((each) => ({ ...each, provisional: [] })) };
  expect(needSentences(firm, { needs, overturned }, String).join(" ")).toContain(
    `from ${needs.grades[0].before.grade} to ${dropped.grade}`,
  );
  expect(await docliftJson(scan.root, ["audit", "recheck", "all"])).toMatchObject({ cured: 22, held: 2, broken: 0 });
  const { stdout } = await doclift(scan.root, ["audit", "recheck", "all"]);
  expect(stdout).toMatch(/State.*missing → not-applicable.*22 +wrongly blamed needs/s);
  expect(stdout).not.toMatch(/cell|verdict/i);

  const page = (await withSnapshot(scan.workspace, auditPages)).find(({ id }) => id === "all");
  expect(page.headline).toContain("Needs wrongly blamed on the docs: 91.7%");
  const html = await standaloneHtml(page.page);
  expect(html).toMatch(new RegExp(`Errors left out.*provisional \\(${to}\\).*overturned`, "s"));
  expect(html).not.toMatch(/\b[A-F] \(\d/);

  setNeeds(scan.root, scan.needs);
  const profile = await withSnapshot(scan.workspace, async (snapshot) => {
    const cohort = await scoreCohort(snapshot);
    return (await profileReader(snapshot, [cohort], [page]))(entriesOf(cohort, [page])[0]);
  });
  expect(profile.entry.audited).toBe("overturned");
  const asked = profile.fixes.filter(({ id }) => /^(need|conflict):/.test(id)).map(({ need }) => need);
  const ruled = ["auth", "error-format", "rate-limits", "response"];
  expect(ruled.filter((need) => asked.includes(need))).toEqual(["error-format", "response"]);
});

it("certifies a limit sequentially", async () => {
  const audit = await draw("gate", { design: "sequential", size: 20, limit: 0.5 });
  await ruleAll(scan.workspace, { ...audit, evidence: audit.evidence.slice(0, 8) }, () => "doc-failure");
  expect((await concludeAudit(scan.workspace, "gate")).paragraph).toContain("needs wrongly blamed is certified");
});

it("is ruled by sheet, with each need's definition, quotes and docs, and only its own causes", async () => {
  await draw("general", { size: 9, frame: "general-needs" });
  const path = join(scan.root, "needs.csv");
  expect((await doclift(scan.root, ["audit", "sheet", "general", "--out", path])).stdout).toContain("overlooked");
  const rows = (await readRows(path, { required: ["cell"] })).map(({ values }) => Object.fromEntries(values));
  expect(rows.map(({ need }) => need).sort()).toEqual(["auth", "error-format", "rate-limits"]);
  const limits = rows.find(({ state }) => state === "contradicted");
  expect(limits.question).toBe(
    "Do the docs give, without contradicting themselves, the rate limits, or that there are none?",
  );
  expect(rows.find(({ need }) => need === "auth").question).toMatch(/^Do the docs give how to authenticate/);
  for (const { quote } of scan.quotes) expect(limits.quotes).toContain(`⟦${quote}⟧`);
  expect(limits.docs).toContain(`corpus/pages/${scan.docs[0].hash}.md`);
  const handIn = (cause) => {
    writeFileSync(path, toCsv(Object.keys(limits), [{ ...limits, ruling: "instrument error", cause }]));
    return doclift(scan.root, ["audit", "rule", "general", path, "--auditor", "first"]);
  };
  expect((await handIn("model-slip")).stderr).toContain("is not a cause");
  expect((await handIn("No conflict")).stdout).toContain("2 needs of 3 still unruled");
});

it("takes a model's rulings on the needs that a scan really finds, and says who made them", async () => {
  const { root } = await scanOf("tidewheel");
  const run = async (...args) => (await doclift(root, ["audit", ...args])).stdout;
  expect(await run("plan", "--margin", "5%", "--frame", "needs")).toContain("of 2 blamed needs");
  await run("sample", "found", "--design", "cell", "--size", "9", "--seed", "1", "--frame", "needs");
  const path = join(root, "found.csv");
  await run("sheet", "found", "--out", path);
  const rows = (await readRows(path, { required: ["cell"] })).map(({ values }) => Object.fromEntries(values));
  expect(rows.find(({ need }) => need === "rate-limits").quotes).toMatch(/⟦[^⟧]*90 requests.*⟦[^⟧]*30 requests/s);
  writeFileSync(
    path,
    toCsv(
      ["cell", "ruling"],
      rows.map(({ cell }) => ({ cell, ruling: "doc-failure" })),
    ),
  );
  await run("rule", "found", path, "--auditor", "judge", "--kind", "model");
  const { needs, paragraph } = await docliftJson(root, ["audit", "conclude", "found"]);
  expect([needs.ruled, needs.errors, paragraph]).toEqual([2, 0, expect.stringContaining("model-labelled")]);
});

it("says why there is nothing to draw", async () => {
  const imported = workspaceWith(apiCells("acme", "fppppp"));
  await expect(sampleAudit(imported, "a", { design: "cell", size: 1, seed: 1, frame: "needs" })).rejects.toThrow(
    "No scan here has needs",
  );
  await expect(draw("x", { size: 2, passes: 1 })).rejects.toThrow("an audit of needs has none");
  await expect(draw("x", { size: 2, strata: ["stat"] })).rejects.toThrow("Did you mean");
  setNeeds(scan.root, scan.needs.slice(0, 1));
  await expect(draw("x", { size: 2 })).rejects.toThrow("No need is missing");
});
