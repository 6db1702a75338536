import { expect, test } from "vitest";
import { MissingData, verdict } from "../../../src/notebook/public.js";
import { buildReport } from "../../../src/report/publish/build.js";
import { docliftJson } from "../../support/cli.js";
import { storeCells, tempWorkspace } from "../../support/workspace.js";
import { concludeDrawn, drawAudit, readSite, sampleWorkspace, study } from "../sample.js";

test("the index ranks APIs, and a profile lists its failed tasks", async () => {
  const workspace = sampleWorkspace();
  await buildReport(workspace);
  const site = readSite(workspace);
  expect(site["index.md"]).toMatch(/\| 1 \| \[acme\]\(apis\/acme.md\) \| A \| 87\.5 .*\n\| 2 \| \[omega\]/);
  expect(site["apis/beta.md"]).toContain("failed 2 of the 7 eligible tasks");
  expect(site["apis/beta.md"].match(/`t\d`/g)).toEqual(["`t6`", "`t7`"]);
});

test("a profile quotes only a few lines of the docs", async () => {
  const workspace = sampleWorkspace({ apis: [] });
  storeCells(workspace, [{ outcome: "fail", doc: `Opening. ${"word ".repeat(100)} Ending.` }]);
  await buildReport(workspace);
  const all = Object.values(readSite(workspace)).join();
  expect(all).toContain("Opening.");
  expect(all).not.toContain("Ending.");
});

test("every page names the reference model and says that its data is simulated", async () => {
  const workspace = sampleWorkspace({ scan: { kind: "simulation" } });
  await buildReport(workspace, { analyses: () => [study("one", () => {})] });
  const pages = Object.entries(readSite(workspace)).filter(([path]) => path.endsWith(".html"));
  expect(pages.length).toBeGreaterThan(8);
  for (const [path, html] of pages) expect(html, path).toMatch(/Simulated data.*Reference model: <strong>m</s);
});

test("a study that fails or lacks data leaves the rest building", async () => {
  const workspace = sampleWorkspace();
  const analyses = () => [
    study("broken", () => Promise.reject(new Error("Out of cheese"))),
    study("poor", () => Promise.reject(new MissingData("No rescan.", "doclift scan URL"))),
    study("sound", ({ show }) => show(verdict("It holds"))),
  ];
  const warnings = [];
  await buildReport(workspace, { analyses, progress: { step() {}, warn: (text) => warnings.push(text) } });
  const site = readSite(workspace);
  expect(warnings).toContainEqual(expect.stringMatching(/broken.*Out of cheese/));
  expect(site["studies/broken.md"]).toContain("Out of cheese");
  expect(site["studies/poor.md"]).toContain("doclift scan URL");
  expect(site["index.md"]).toContain("It holds");
});

test("an audit is a draft until it is concluded, and then appears unasked", async () => {
  const workspace = sampleWorkspace();
  const drawn = await drawAudit(workspace);
  await buildReport(workspace);
  expect(readSite(workspace)).not.toHaveProperty(["audits/first.html"]);
  await buildReport(workspace, { drafts: true });
  expect(readSite(workspace)["audits/first.html"]).toContain("Draft:");

  await concludeDrawn(workspace, drawn);
  await buildReport(workspace);
  expect(readSite(workspace)["audits/first.html"]).toContain("not signed off");

  await docliftJson(workspace.root, ["audit", "sign", "first", "--by", "second"]);
  await buildReport(workspace);
  expect(readSite(workspace)["audits/first.html"]).not.toContain("not signed off");
  expect(readSite(workspace)["audits.md"]).toContain("Signed off");
});

test("an empty workspace gets a site that says what to run", async () => {
  const workspace = tempWorkspace();
  await docliftJson(workspace.root, ["report"]);
  expect(readSite(workspace)["index.md"]).toContain("doclift import");
});
