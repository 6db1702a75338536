import { expect, test } from "vitest";
import { makeStamp } from "../../src/records/scan.js";
import { scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";

test("a cohort is of one surface unless pooling is asked for, and says which", async () => {
  const workspace = tempWorkspace();
  storeCells(workspace, [{ api: "acme" }], { id: "acme-mcp0001", kind: "scan", stamp: makeStamp("mcp") });
  storeCells(workspace, [{ api: "bolt" }], { id: "bolt-cli0001", kind: "scan", stamp: makeStamp("cli") });
  await withSnapshot(workspace, async (snapshot) => {
    const chosen = async (surface) => {
      const { apis, notices } = await scoreCohort(snapshot, { surface });
      return [...apis.map(({ score }) => score.api), ...notices];
    };
    expect(await chosen(undefined)).toEqual(["acme", "These results are of MCP servers only."]);
    expect(await chosen("cli")).toEqual(["bolt", "These results are of command-line tools only."]);
    expect(await chosen("all")).toEqual(["acme", "bolt", expect.stringContaining("pool MCP servers and command-line")]);
    await expect(chosen("docs")).rejects.toThrow("no results on the surface docs");
  });
});
