import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { doclift, docliftJson } from "../../support/cli.js";
import { tempFolder, tempWorkspace } from "../../support/workspace.js";
import { saved } from "../../tables/files.js";
import { AFTER, BEFORE, card } from "./cards.js";

const file = (value) => saved(JSON.stringify(value, null, 2));
const [before, after] = [file(BEFORE), file(AFTER)];
const third = file(card([3, null, 3, 3, 3, 3, 2, 2, 3, null], { date: "2026-05-20" }));

describe("delta of card files", () => {
  const folder = tempFolder();

  it("works outside a workspace, and gates only on a regression", async () => {
    const result = await docliftJson(folder, ["delta", before, after, "--fail-on-regression"]);
    expect(result.dimensions[0]).toMatchObject({
      name: "api-surface",
      before: 0,
      after: 2,
      delta: 2,
      change: "improved",
    });
    expect((await doclift(folder, ["delta", after, before])).code).toBe(0);
    const gated = await doclift(folder, ["delta", after, before, "--fail-on-regression", "--json"]);
    expect([gated.code, JSON.parse(gated.stdout).change.scaled]).toEqual([1, -17]);
  });

  it("reads a JSON card from a code block", async () => {
    const fenced = saved(`# Audit\n\n\`\`\`json\n${JSON.stringify(AFTER, null, 2)}\n\`\`\`\n`);
    expect((await docliftJson(folder, ["delta", before, fenced])).after.scaled).toBe(21);
  });

  it("compares the last two of many, or those chosen", async () => {
    const all = ["delta", before, after, third];
    expect((await docliftJson(folder, all)).change.scaled).toBe(7);
    expect((await docliftJson(folder, [...all, "--from", "1"])).change.scaled).toBe(24);
    expect((await doclift(folder, [...all, "--to", "4"])).stderr).toContain("There is no card 4");
  });

  it("keeps hostile names as text in Markdown and HTML", async () => {
    const project = "<script>alert(1)</script> | [x](javascript:y)";
    const args = ["delta", before, after, "--project", project];
    const { stdout } = await doclift(folder, [...args, "--format", "markdown"]);
    expect(stdout).toContain("\\<script\\>alert(1)\\</script\\> \\| \\[x\\]");
    expect(stdout).toContain("| API Surface | 0/3 | 2/3 | +2 | improved |");
    await doclift(folder, [...args, "--out", join(folder, "delta.html")]);
    const html = readFileSync(join(folder, "delta.html"), "utf8");
    expect(html).toContain("Score, before and after: API Surface 0 to 2");
    expect(html).not.toContain("<script>alert");
  });

  it.each([
    [[before], /only measured card/],
    [[before, "missing.json"], /missing.json does not exist/],
    [[before, after, "--out", after], /would overwrite/],
    [[before, after, "--save"], /is not a workspace/],
  ])("refuses bad usage (%#)", async (args, message) => {
    expect(await doclift(folder, ["delta", ...args])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

it("keeps saved cards once each, in order of date, for SQL and for later deltas", async () => {
  const { root } = tempWorkspace();
  expect(await docliftJson(root, ["delta", third, "--save"])).toEqual({ project: "acme-api", saved: 1 });
  for (const _ of [1, 2]) await docliftJson(root, ["delta", before, after, "--save"]);
  const { rows } = await docliftJson(root, ["sql", "SELECT scaled FROM scorecards ORDER BY card"]);
  expect(rows.map(({ scaled }) => scaled)).toEqual([4, 21, 28]);
  expect(await docliftJson(root, ["delta", "acme-api"])).toMatchObject({
    before: { scaled: 21 },
    after: { scaled: 28 },
  });
});
