import { expect, test } from "vitest";
import { importResults } from "../../src/import/import.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";
import { saved } from "../tables/files.js";

test("an import warns where the scores will not show it", async () => {
  const workspace = tempWorkspace();
  storeCells(workspace, [{ api: "acme" }], { id: "old", createdAt: "2020-01-01T00:00:00Z" });
  storeCells(workspace, [{ api: "acme" }], { id: "new", createdAt: "2020-01-02T00:00:00Z" });
  async function warnings(api, options) {
    const file = saved(`api,task,model,condition,passed\n${api},t2,m,open,true`);
    return (await importResults(workspace, [file], options)).warnings;
  }
  expect(await warnings("acme", { scan: "old" })).toEqual([
    expect.stringContaining("For acme, scores use a later scan"),
  ]);
  expect(await warnings("beta", { scan: "old" })).toEqual([]);
  expect(await warnings("acme", { scan: "new" })).toEqual([]);
  expect(await warnings("acme", { scan: "sim", simulated: true })).toEqual([
    expect.stringContaining("has real results"),
  ]);
});
