import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { importResults } from "../../src/import/import.js";
import { readCells, readScan } from "../../src/records/artifacts.js";
import { doclift, docliftJson } from "../support/cli.js";
import { describeShared, sharedPath } from "../support/shared.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";
import { saved } from "../tables/files.js";

const HEADER = "api,task,model,condition,passed";
const table = (rows, more = "") => saved([HEADER + more, ...rows].join("\n"));
const cellsOf = (workspace, scan = "imported") => [...readCells(workspace, scan).values()];

function artifacts({ root }) {
  const folder = join(root, "artifacts");
  const read = (name) => (statSync(join(folder, name)).isFile() ? readFileSync(join(folder, name), "utf8") : null);
  return Object.fromEntries(readdirSync(folder, { recursive: true }).map((name) => [name, read(name)]));
}

describe("a results table", () => {
  it("becomes cells, with its other columns as attributes", async () => {
    const workspace = tempWorkspace();
    const file = table(["acme,t1,m,Closed-book,PASS,2,Request, GET /x ,eu"], ",Replicate,Kind,answer,Region");
    expect(await importResults(workspace, [file])).toMatchObject({ cells: 1, invalid: 0, added: 1 });
    expect(cellsOf(workspace)).toEqual([
      {
        ...{ format: 1, scan: "imported", api: "acme", task: "t1", model: "m", condition: "closed", replicate: 2 },
        ...{ outcome: "pass", kind: "request", answer: "GET /x", attributes: { Region: "eu" } },
      },
    ]);
    expect(readScan(workspace, "imported").kind).toBe("import");
  });

  it("makes an error or an empty verdict invalid, and lets a verdict without an answer stand", async () => {
    const workspace = tempWorkspace();
    const rows = ["a,1,m,open,,", "a,2,m,open,false,timeout", "a,3,m,open,NA,", "a,4,m,open,no,NA", "a,5,m,open,1,"];
    expect(await importResults(workspace, [table(rows, ",error")])).toMatchObject({ cells: 5, invalid: 3 });
    expect(cellsOf(workspace).map((cell) => cell.outcome)).toEqual(["invalid", "invalid", "invalid", "fail", "pass"]);
  });

  it("takes fields from --map and --set, and keeps a column that they displace", async () => {
    const workspace = tempWorkspace();
    const file = saved("Data Set,task,model,ok\nnq,t1,old,yes");
    const flags = ["--map", "api=dataset", "--map", "passed=ok", "--set", "condition=open", "--set", "model=a=b"];
    await docliftJson(workspace.root, ["import", file, "--scan", "Pilot 1", ...flags]);
    expect(cellsOf(workspace, "Pilot 1")).toMatchObject([
      { api: "nq", model: "a=b", condition: "open", outcome: "pass", attributes: { source_model: "old" } },
    ]);
  });

  it("warns of names and columns that are probably slips", async () => {
    const file = table(["Acme,1,m,open,no,timeout", "acme,1,m,open,no,"], ",errors");
    const { warnings } = await importResults(tempWorkspace(), [file]);
    expect(warnings).toEqual([expect.stringContaining('"Acme" and "acme"'), expect.stringContaining("error=errors")]);
  });

  it("stores the same bytes whatever the order of the rows", async () => {
    const rows = ["a,1,m,open,1", "a,1,m,closed,0", "a,2,m,open,", "b,1,m,open,0", "b,1,n,open,1", "a,1,m,open,1"];
    const stored = async (order) => {
      const workspace = { ...tempWorkspace(), now: () => new Date(0) };
      expect(await importResults(workspace, [table(order)])).toMatchObject({ cells: 5, repeats: 1 });
      return artifacts(workspace);
    };
    const first = await stored(rows);
    const orders = fc.shuffledSubarray(rows, { minLength: rows.length });
    const property = fc.asyncProperty(orders, async (order) => {
      expect(await stored(order)).toEqual(first);
    });
    await fc.assert(property, { numRuns: 10 });
  });
});

describe("importing again", () => {
  it("changes no byte for the same file, and adds only what is new from a longer one", async () => {
    const workspace = tempWorkspace();
    await importResults(workspace, [table(["a,1,m,open,1"])]);
    const before = artifacts(workspace);
    expect(await importResults(workspace, [table(["a,1,m,OPEN,yes"])])).toMatchObject({ cells: 1, added: 0 });
    expect(artifacts(workspace)).toEqual(before);
    expect(await importResults(workspace, [table(["a,1,m,open,1", "a,2,m,open,0"])])).toMatchObject({ added: 1 });
    expect(artifacts(workspace)).toMatchObject(before);
    expect(await docliftJson(workspace.root, ["snapshot"])).toMatchObject({ cells: 2 });
  });

  it("stores a cell once when two imports run together", async () => {
    const workspace = tempWorkspace();
    const files = [table(["a,1,m,open,1", "a,2,m,open,1"]), table(["a,2,m,open,1", "a,3,m,open,1"])];
    const results = await Promise.all(files.map((file) => importResults(workspace, [file])));
    expect(results[0].added + results[1].added).toBe(3);
  });

  it("clears what a killed import left", async () => {
    const workspace = tempWorkspace();
    mkdirSync(join(workspace.root, "artifacts/.imported.tmp"));
    writeFileSync(join(workspace.root, "artifacts/.imported.tmp/cells-dead.jsonl"), "{");
    await importResults(workspace, [table(["a,1,m,open,1"])]);
    expect(Object.keys(artifacts(workspace)).filter((name) => /tmp|dead/.test(name))).toEqual([]);
  });
});

describe("a refused import", () => {
  const good = table(["a,new,m,open,1"]);
  const side = (text) => ["--join", saved(text)];
  it.each([
    [[table(["a,2,m,open,1", "a,3,m,ajar,1"])], /file-\d+, row 3: "condition" is "ajar"/],
    [[table(["a,2,m,open,0.5"])], /row 2: "passed" is "0.5"/],
    [[table([",2,m,open,1"])], /row 2: "api" is empty/],
    [[table(["a,2,m,open,1,1.5"], ",replicate")], /row 2: "replicate" is "1.5"/],
    [[table([])], /holds no results/],
    [[saved("api,task,model,passed\na,1,m,1")], /no column "condition".*--set condition=VALUE/],
    [[table(["a,1,m,open,0"])], /a\|1\|m\|open\|1 conflicts with the one stored .* "fail" here and "pass" there/],
    [[table(["a,new,m,open,0"])], /a\|new\|m\|open\|1 conflicts with .*file-\d+, row 2/],
    [[table(["a,2,m,open,1,fact", "a,2,m,closed,1,trap"], ",kind")], /task "2" of a has the kind "fact" .* "trap"/],
    [[table(["a,1,m,closed,1,request"], ",kind")], /kind "request" .* "fact" in the scan "imported"/],
    [["--scan", "measured"], /holds doclift's own measurement/],
    [["--simulated"], /not simulated/],
    [["--map", "dataset=api"], /"dataset" is not a field/],
    [["--map", "answer=reply"], /no column "reply"/],
    [["--map", "api=task", "--set", "api=x"], /both --map and --set/],
    [["--set", "api"], /Write the field/],
    [side("task,doc\nnew,x\nnew,y"), /row 3: it has the same task as row 2 but another "doc"/],
    [side("id,doc\nnew,x"), /no column in common/],
    [["no-such-file.csv"], /does not exist/],
  ])("says why, and stores nothing from any file (%#)", async (args, message) => {
    const workspace = tempWorkspace();
    storeCells(workspace, [{ api: "a", task: "1", kind: "fact" }]);
    storeCells(workspace, [{}], { id: "measured", kind: "scan" });
    const before = artifacts(workspace);
    const { code, stderr } = await doclift(workspace.root, ["import", good, ...args]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(artifacts(workspace)).toEqual(before);
  });
});

describe("--join", () => {
  it("adds columns to the rows that match on every shared column, and leaves the others", async () => {
    const workspace = tempWorkspace();
    const join = [saved("Task,Condition,doc,page\n1,Open-book,text,7\n9,open,other,8")];
    const { joins } = await importResults(workspace, [table(["a,1,m,closed,0", "a,1,m,open,1"])], { join });
    expect(joins).toMatchObject([{ on: ["task", "condition"], matched: 1 }]);
    expect(cellsOf(workspace).map(({ doc, attributes }) => [doc, attributes])).toEqual([
      [undefined, undefined],
      ["text", { page: "7" }],
    ]);
  });

  it("matches on mapped fields, and may supply a required one", async () => {
    const workspace = tempWorkspace();
    const results = saved('{"id": 1, "model": "m", "condition": "open", "passed": true}');
    await importResults(workspace, [results], { map: { task: "id" }, join: [saved("task,api\n1,acme")] });
    expect(cellsOf(workspace)).toMatchObject([{ api: "acme", task: "1" }]);
  });

  it("gives docs that are matched on the task alone to the open-book rows only", async () => {
    const { root } = tempWorkspace();
    const args = ["import", table(["a,1,m,closed,0", "a,1,m,open,1"]), "--join", saved("task,doc\n1,text")];
    expect((await doclift(root, args)).stdout).toContain("off 1 closed-book row");
    expect(cellsOf({ root }).map(({ doc }) => doc)).toEqual([undefined, "text"]);
  });

  it("warns when nothing matches", async () => {
    const { warnings } = await importResults(tempWorkspace(), [table(["a,1,m,open,1"])], {
      join: [saved("task,doc\n2,x")],
    });
    expect(warnings).toEqual([expect.stringMatching(/^No row of .* on task\.$/)]);
  });
});

it("marks simulated results wherever they are scored", async () => {
  const { root } = tempWorkspace();
  await docliftJson(root, ["import", table(["a,1,m,open,1"]), "--simulated"]);
  expect(await docliftJson(root, ["scores"])).toMatchObject({ simulated: true });
});

describeShared("recorded results", () => {
  it("imports Gorilla with the docs that each open-book answer saw", async () => {
    const workspace = tempWorkspace();
    const [results, docs] = ["results-oracle", "docs"].map((name) =>
      sharedPath(`data/gorilla-apibench/${name}.csv.gz`),
    );
    expect(await importResults(workspace, [results], { join: [docs] })).toMatchObject({ cells: 6196, apis: 57 });
    const cells = cellsOf(workspace);
    expect(cells.every((cell) => (cell.doc !== undefined) === (cell.condition === "open"))).toBe(true);
    expect(cells.filter((cell) => cell.condition === "open" && cell.outcome === "fail")).toHaveLength(846);
  });

  it("imports EVOUNA with its people's labels as an attribute", async () => {
    const workspace = tempWorkspace();
    const options = { map: { api: "dataset", model: "system" }, set: { condition: "open" } };
    const result = await importResults(workspace, [sharedPath("data/evouna/cells.csv.gz")], options);
    const failures = cellsOf(workspace).filter((cell) => cell.outcome === "fail");
    const errors = failures.filter((cell) => cell.attributes.human_correct === "true");
    expect([result.cells, failures.length, errors.length]).toEqual([24_788, 8423, 3086]);
  });
});
