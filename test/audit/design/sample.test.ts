import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { sampleAudit } from "../../../src/audit/rounds/sample.js";
import { sha256 } from "../../../src/util/hash.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { apiCells, INDEX, workspaceWith } from "../support.js";

const ids = (audit) => audit.evidence.map(({ id }) => id).sort();
const all = { design: "cell", size: 1000, seed: "s" };

describe("the frame", () => {
  const cells = [
    ...apiCells("acme", ["fffppp", "pppppf", "ppfppf", "ffffif"]),
    { api: "acme", task: "known", condition: "closed" },
    { api: "acme", task: "known", replicate: 3, outcome: "fail" },
    ...apiCells("thin", "ff"),
  ];

  it("holds the failed eligible cells of the scored APIs' reference runs", async () => {
    const audit = await sampleAudit(workspaceWith(cells), "a", all);
    expect(ids(audit)).toEqual(["acme|t2|m|open|3", "acme|t5|m|open|3"]);
    expect(audit.evidence[0]).toMatchObject({ answer: "something else", closedBook: [{ answer: "unknown" }] });
    expect(audit.plan.frame.hash).toBe(sha256(readFileSync(join(audit.folder, "frame.jsonl"))));
  });

  it("holds every failed open-book cell on request, and never an invalid one", async () => {
    const audit = await sampleAudit(workspaceWith(cells), "a", { ...all, frame: "failures" });
    expect(ids(audit)).toHaveLength(14);
    expect(ids(audit)).not.toContain("acme|t4|m|open|4");
  });

  it("does not depend on the order of the rows", async () => {
    const options = { design: "api", size: 8, seed: 1 };
    const [a, b] = [
      await sampleAudit(workspaceWith(INDEX), "a", options),
      await sampleAudit(workspaceWith(INDEX.toReversed()), "a", options),
    ];
    expect(b.plan.frame).toEqual(a.plan.frame);
    expect(b.evidence).toEqual(a.evidence);
  });
});

describe("audit sample", () => {
  const workspace = workspaceWith(
    INDEX.map((cell) => ({ ...cell, attributes: { Team: cell.api.at(-1) < "5" ? "x" : "y" } })),
  );
  const line = (id, design, size, ...more) => [
    "audit",
    "sample",
    id,
    "--design",
    design,
    "--size",
    `${size}`,
    "--seed",
    "1",
    ...more,
  ];
  const strata = async (...args) => (await docliftJson(workspace.root, line(...args))).strata;

  it("stratifies APIs by grade, then by fame where the size allows, and keeps those without failures", async () => {
    expect((await strata("by-grade", "api", 10)).map(({ name, frame, sampled }) => [name, frame, sampled])).toEqual([
      ["A", 4, 2],
      ["B", 4, 2],
      ["C", 2, 2],
      ["D", 4, 2],
      ["F", 6, 2],
    ]);
    expect((await strata("by-fame", "api", 19)).map(({ name }) => name)).toContain("F / high fame");
  });

  it("says when it merges strata", async () => {
    expect((await doclift(workspace.root, line("small", "api", 8))).stderr).toContain('merged: "B + C"');
  });

  it("stratifies by attributes and by the API's grade", async () => {
    expect(await strata("teams", "api", 6, "--strata", "team")).toMatchObject([
      { name: "x", frame: 10 },
      { name: "y" },
    ]);
    expect((await strata("both", "cell", 30, "--strata", "team,grade"))[0]).toMatchObject({ name: "x / A", frame: 2 });
  });

  it.each([
    [line("bad", "cell", 5, "--strata", "teem"), 'Did you mean "Team"?'],
    [line("bad", "api", 5, "--strata", "task"), "api-0 has more than one task"],
    [line("bad", "cell", 0), "whole number from 1"],
    [line("small", "cell", 5), "its sample is frozen"],
    [["audit", "conclude", "smal"], 'Did you mean "small"?'],
  ])("refuses %j and leaves nothing behind", async (args, message) => {
    const before = readdirSync(join(workspace.root, "audits"));
    expect(await doclift(workspace.root, args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect(readdirSync(join(workspace.root, "audits"))).toEqual(before);
  });

  it("points to the other frame when no API is scored", async () => {
    const { stderr } = await doclift(workspaceWith([{ outcome: "fail" }]).root, line("a", "cell", 5));
    expect(stderr).toContain("--frame failures");
  });
});
