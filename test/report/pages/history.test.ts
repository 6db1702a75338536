import { expect, test } from "vitest";
import { docliftJson } from "../../support/cli.js";
import { storeCells } from "../../support/workspace.js";
import { onlyStudies, readSite, sampleCells, sampleWorkspace } from "../sample.js";

const LATER = { id: "later", createdAt: "2026-02-01T00:00:00Z" };

async function profile(workspace) {
  await docliftJson(workspace.root, ["report"]);
  const site = readSite(workspace);
  const { history } = JSON.parse(site["api/apis/acme.json"]);
  return { history: history.map(({ model, status, score }) => [model, status, score]), site };
}

test("a failed fetch leaves the earlier grades standing", async () => {
  const workspace = sampleWorkspace({ apis: ["acme"], settings: onlyStudies() });
  storeCells(workspace, [], { ...LATER, api: "acme", noDocs: { status: "fetch-failed", reason: "It timed out." } });
  const { history, site } = await profile(workspace);
  expect(history).toEqual([
    ["m", "scored", 87.5],
    [null, "fetch-failed", null],
  ]);
  expect(site["apis/acme.md"]).toContain("with m as the reference model");
  expect(site["apis/acme.md"]).not.toContain("indeterminate");
});

test("an API whose rescan asked another model is named, and keeps its history", async () => {
  const workspace = sampleWorkspace({ apis: ["acme", "beta", "gamma"], settings: onlyStudies() });
  storeCells(
    workspace,
    sampleCells(["acme"]).map((cell) => ({ ...cell, model: "other" })),
    LATER,
  );
  const notice = "Not ranked: the latest results of acme are from other, and not from the reference model, m.";
  expect((await docliftJson(workspace.root, ["scores"])).notices).toEqual([expect.stringContaining(notice)]);
  const { history, site } = await profile(workspace);
  expect(history).toEqual([
    ["m", "scored", 87.5],
    ["other", "scored", 87.5],
  ]);
  expect(site["index.html"]).toContain(notice);
  expect(site["apis/acme.md"]).toContain("scores from two models do not compare");
});
