import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { concludeAudit } from "../../../src/audit/conclusion/conclude.js";
import { signAudit } from "../../../src/audit/conclusion/signoff.js";
import { sampleAudit } from "../../../src/audit/rounds/sample.js";
import { verdict } from "../../../src/notebook/cells.js";
import { pageMarkdown } from "../../../src/notebook/render/markdown.js";
import { auditPages } from "../../../src/report/pages/audit/page.js";
import { evidencePage } from "../../../src/report/pages/audit/rulings.js";
import { entriesOf } from "../../../src/report/pages/entries.js";
import { profileReader } from "../../../src/report/pages/profile/profiles.js";
import { buildReport } from "../../../src/report/publish/build.js";
import { scoreCohort } from "../../../src/score/cohort.js";
import { withSnapshot } from "../../../src/snapshot/snapshot.js";
import { failed, passes, storeScan, storeUnreachable } from "../../audit/scan.js";
import { apiCells, ruleAll, workspaceWith } from "../../audit/support.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { storeCells, tempWorkspace } from "../../support/workspace.js";
import { readSite, study } from "../sample.js";

const LATER = { id: "later", createdAt: "2027-01-01T00:00:00Z" };
const blameAcme = ({ api }) => (api === "acme" ? "instrument-error grader" : "doc-failure missing");
const pair = () => workspaceWith([...apiCells("acme", "fffffppppp"), ...apiCells("beta", "ffpppppppp")]);

async function audit(workspace, decide, { id = "a", auditor, ...options } = {}) {
  const drawn = await sampleAudit(workspace, id, { design: "api", size: 10, seed: id, ...options });
  await ruleAll(workspace, drawn, decide, auditor);
  await concludeAudit(workspace, id);
}

async function publish(workspace) {
  await buildReport(workspace, { analyses: () => [study("lift", ({ show }) => show(verdict("The docs help")))] });
  const site = readSite(workspace);
  const json = (path) => JSON.parse(site[`api/${path}.json`]);
  return { site, json, marks: Object.fromEntries(json("index").apis.map(({ api, audited }) => [api, audited])) };
}

test("an overturned grade is marked in the index, the profile and the data, with each ruling", async () => {
  const workspace = pair();
  await audit(workspace, blameAcme);
  const { site, json, marks } = await publish(workspace);
  expect(marks).toEqual({ acme: "overturned", beta: "stands" });
  const row = (api) => site["index.md"].split("\n").find((line) => line.includes(`[${api}]`));
  expect([row("acme").includes("overturned"), row("beta").includes("overturned")]).toEqual([true, false]);
  expect(site["api/index.csv"]).toMatch(/^acme,.*,overturned,/m);
  expect(site["apis/acme.md"]).toMatch(/\*\*overturned\*\* this grade\. Of 5 faults.*The result would be A \(100\.0\)/);
  expect(
    site["apis/acme.html"].match(/<summary><code>t\d<\/code>[^<]*<span class="badge bad">instrument-error/g),
  ).toHaveLength(5);
  expect(site["apis/beta.md"]).toContain("upheld this grade");
  const [own] = json("apis/acme").audits;
  expect(own).toMatchObject({ id: "a", current: true, grade: { overturned: true, asPasses: { grade: "A" } } });
  expect(own.rulings).toEqual(Array(5).fill(expect.objectContaining({ ruling: "instrument-error", cause: "grader" })));
});

test("scores marks an overturned grade as the index does, and outlives a damaged audit", async () => {
  const workspace = pair();
  const marks = async () => {
    const { code, stdout } = await doclift(workspace.root, ["scores"]);
    expect(code).toBe(0);
    return [...stdout.matchAll(/^(\w+) +\w (overturned(?: earlier)?)/gm)].map(([, api, mark]) => `${api} ${mark}`);
  };
  await audit(workspace, blameAcme);
  expect(await marks()).toEqual(["acme overturned"]);
  const { apis } = await docliftJson(workspace.root, ["scores"]);
  expect(Object.fromEntries(apis.map(({ api, audited }) => [api, audited]))).toEqual({
    acme: "overturned",
    beta: "stands",
  });
  storeCells(workspace, apiCells("acme", "fffffppppp"), LATER);
  expect(await marks()).toEqual(["acme overturned earlier"]);
  writeFileSync(join(workspace.root, "audits", "a", "plan.json"), "{");
  expect(await marks()).toEqual([]);
});

test("a rescan clears the mark only by changing the grade", async () => {
  const workspace = pair();
  await audit(workspace, () => "instrument-error");
  storeCells(workspace, [...apiCells("acme", "fffffppppp"), ...apiCells("beta", "pppppppppp")], LATER);
  const { site, json, marks } = await publish(workspace);
  expect(marks).toEqual({ acme: "overturned-earlier", beta: null });
  expect(json("apis/acme").audits[0].current).toBe(false);
  expect(site["apis/acme.md"]).toContain("**overturned** an earlier result");
  expect(site["apis/acme.md"]).not.toContain("this grade");
});

test("a failed audit comes before every score and study, until a later audit follows it", async () => {
  const workspace = pair();
  await audit(workspace, () => "instrument-error", { design: "cell", size: 4 });
  const { site, json, marks } = await publish(workspace);
  const failure = "An audit puts the instrument's own errors above the limit of 5%.";
  expect(json("index").audits[0].failure).toBe(failure);
  expect(site["index.md"]).toMatch(/above the limit of 5%.*APIs scored.*Audit: a.*The docs help/s);
  expect(site["studies.md"]).toMatch(/above the limit of 5%.*The docs help/s);
  expect(marks).toEqual({ acme: null, beta: null });
  expect(site["apis/acme.md"]).toMatch(/did not judge this grade.*Instrument-error rate 100.0%.*## Failed tasks/s);

  await audit(workspace, () => "doc-failure", { id: "b", design: "cell", size: 4, follows: "a" });
  const after = await publish(workspace);
  expect(after.json("index").audits.map((each) => each.failure)).toEqual([failure, null]);
  expect(after.site["index.md"]).not.toContain("above the limit");
});

test.each([
  ["person", "person", ["good Signed off"]],
  ["model", "person", ["unsure Signed off", "unsure Ruled by a model"]],
  ["model", "model", ["unsure Signed off by a model", "unsure Ruled by a model"]],
])("an audit ruled by a %s and signed by a %s says so", async (ruler, signer, expected) => {
  const workspace = pair();
  await audit(workspace, () => "doc-failure", { auditor: { name: "ruler", kind: ruler } });
  await signAudit(workspace, "a", { name: "signer", kind: signer });
  const { site, json } = await publish(workspace);
  for (const page of ["index.html", "audits.html", "apis/acme.html"]) {
    const badges = [...site[page].matchAll(/badge (\w+)">((?:Signed|Ruled)[^<]*)/g)];
    expect(badges.map(([, tone, text]) => `${tone} ${text}`)).toEqual(expected);
  }
  expect(site["audits/a.html"].includes("signed off by a model, not by a person")).toBe(signer === "model");
  expect(json("index").audits[0].signedBy).toEqual({ by: "signer", kind: signer });
});

test("a ruling's evidence is whole, and outlives a rescan", async () => {
  const answer = `It starts here. ${"And so on. ".repeat(400)}It ends here.`;
  const workspace = workspaceWith(
    apiCells("acme", "fpppp").map((cell) =>
      cell.outcome === "fail" ? { ...cell, answer, reason: "No match." } : cell,
    ),
  );
  await audit(workspace, blameAcme);
  storeCells(workspace, apiCells("acme", "ppppp"), LATER);
  const { site, json } = await publish(workspace);
  expect(json("apis/acme").audits[0].rulings[0].evidence).toBe("audits/a/acme.html#ruling-1");
  expect(site["audits/a.html"]).toContain('href="a/acme.html#ruling-1"');
  for (const text of ['id="ruling-1"', answer, "No match.", "Docs on 0."])
    expect(site["audits/a/acme.html"]).toContain(text);
});

test("a scan's evidence holds its cited passage, and our own errors call for no fix", async () => {
  const workspace = tempWorkspace();
  storeScan(workspace, "acme", [...passes(0, 4), failed("7"), failed("8")]);
  storeUnreachable(workspace, "gone");
  const fixesOf = async () => {
    const audits = await withSnapshot(workspace, auditPages);
    return withSnapshot(workspace, async (snapshot) => {
      const cohort = await scoreCohort(snapshot);
      const read = await profileReader(snapshot, [cohort], audits);
      return entriesOf(cohort, audits).map(
        (entry) => read(entry).fixes.filter(({ need }) => /clarity|reachable/.test(need)).length > 0,
      );
    });
  };
  const printed = async () =>
    (await docliftJson(workspace.root, ["scores"])).apis.map(({ fixes }) =>
      fixes.some(({ need }) => /clarity|reachable/.test(need)),
    );
  expect([await fixesOf(), await printed()]).toEqual(Array(2).fill([true, true]));
  await audit(workspace, () => "instrument-error");
  expect([await fixesOf(), await printed()]).toEqual(Array(2).fill([false, false]));
  const [{ apis }] = await withSnapshot(workspace, auditPages);
  const text = (api) => pageMarkdown(evidencePage("a", apis.get(api)));
  expect(text("acme")).toMatch(/Compared as numbers.*Limit 4 is 104\./s);
  expect(text("acme") + text("gone")).not.toMatch(/\w–/);
  expect(text("gone")).toContain("Its llms.txt leads only to marketing.");
});

test("a delta follows up no fix that an audit cleared", async () => {
  const workspace = tempWorkspace();
  const replies = [...passes(0, 4), failed("7"), failed("8")];
  storeScan(workspace, "acme", replies);
  await audit(workspace, () => "instrument-error");
  storeScan(workspace, "acme", replies, LATER);
  const asksClarity = async () => {
    const { apis } = await docliftJson(workspace.root, ["delta", "acme"]);
    return JSON.stringify(apis[0].fixes).includes("Clarify");
  };
  expect(await asksClarity()).toBe(false);
  writeFileSync(join(workspace.root, "audits/a/plan.json"), "damaged");
  expect(await asksClarity()).toBe(true);
});
