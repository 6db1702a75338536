import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { strFromU8, unzipSync } from "fflate";
import { expect, it } from "vitest";
import { sampleAudit } from "../../../src/audit/rounds/sample.js";
import { readRulings, recordRulings } from "../../../src/audit/rulings/rulings.js";
import { readSheet, writeSheet } from "../../../src/audit/rulings/sheet.js";
import { saveSheet } from "../../../src/tables/sheet.js";
import { readRows } from "../../../src/tables/table.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { tempWorkspace } from "../../support/workspace.js";
import { failed, passes, storeScan } from "../scan.js";
import { apiCells, workspaceWith } from "../support.js";

async function desk() {
  const workspace = workspaceWith(apiCells("=a|b", "fffppp", { expected: "=1+1", attributes: { ruling: "secret" } }));
  const audit = await sampleAudit(workspace, "a", { design: "cell", size: 3, seed: "s" });
  const path = join(workspace.root, "sheet.csv");
  const sheet = (...more) => doclift(workspace.root, ["audit", "sheet", "a", "--out", path, ...more]);
  await sheet();
  const rows = () => parse(readFileSync(path), { columns: true, bom: true });
  const fill = (...edits) =>
    writeFileSync(
      path,
      stringify(
        rows().map((row, at) => ({ ...row, ...edits[at] })),
        { header: true },
      ),
    );
  const rule = ["audit", "rule", "a", path, "--auditor", "first"];
  const onDesk = (at, ruling, note) =>
    recordRulings(workspace, "a", { name: "first" }, [{ cell: audit.evidence[at].id, ruling, note }]);
  return { onDesk, root: workspace.root, audit, path, sheet, rows, fill, rule };
}

it("holds the evidence as text, and attributes only on request", async () => {
  const { path, rows, sheet } = await desk();
  expect(rows()[0]).toMatchObject({
    ruling: "",
    expected: "'=1+1",
    answer: "something else",
    doc: expect.stringMatching(/^Docs/),
  });
  expect(readFileSync(path, "utf8")).not.toContain("secret");
  await sheet("--attributes");
  expect(rows()[0]).toMatchObject({ ruling: "", "attributes.ruling": "secret" });
});

it("takes rulings as people type them, a part at a time, and only appends", async () => {
  const { root, audit, fill, rule } = await desk();
  fill({ ruling: " Doc Failure" }, { ruling: "instrument_error", cause: "Ground truth" });
  expect(await docliftJson(root, rule)).toEqual({ rulings: 2, added: 2, changed: 0, remaining: 1 });
  expect((await doclift(root, ["audit", "conclude", "a"])).code).toBe(1);
  const file = join(audit.folder, "rulings/first.jsonl");
  const before = readFileSync(file, "utf8");
  fill({ ruling: "unsure" }, {}, { ruling: "doc-failure" });
  expect(await docliftJson(root, rule)).toEqual({ rulings: 3, added: 1, changed: 1, remaining: 0 });
  expect(readFileSync(file, "utf8").startsWith(before)).toBe(true);
  expect(await docliftJson(root, ["audit", "conclude", "a"])).toMatchObject({ ruled: 3, errors: 2 });
});

it.each([
  [{ ruling: "doc-falure" }, 'row 3: "doc-falure" is not a ruling. Did you mean "doc-failure"?'],
  [{ ruling: "doc-failure", cause: "grader" }, 'row 3: "grader" is not a cause of doc-failure'],
  [{ ruling: "unsure", cell: "other" }, 'row 3: the cell "other" is not in the sample'],
])("refuses %j by row and applies nothing", async (edit, message) => {
  const { root, audit, fill, rule } = await desk();
  fill({ ruling: "doc-failure" }, edit);
  expect(await doclift(root, rule)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(join(audit.folder, "rulings"))).toBe(false);
});

it("does not overwrite rulings that were never recorded", async () => {
  const { root, sheet, fill, rule } = await desk();
  fill({ ruling: "doc-failure" });
  expect((await sheet()).stderr).toContain("holds 1 ruling not recorded");
  await docliftJson(root, rule);
  expect((await sheet()).code).toBe(0);
});

it("is written as xlsx with every cell as text, and read back with an auditor's own rulings", async () => {
  const { root, audit, fill, rule } = await desk();
  fill({ ruling: "unsure", note: "=2+2" });
  await docliftJson(root, rule);
  const path = join(root, "own.xlsx");
  await docliftJson(root, ["audit", "sheet", "a", "--out", path, "--auditor", "first"]);
  const [row] = await readRows(path, { required: ["cell"] });
  expect(Object.fromEntries(row.values)).toMatchObject({
    cell: audit.evidence[0].id,
    ruling: "unsure",
    note: "=2+2",
    expected: "=1+1",
  });
  expect(await docliftJson(root, ["audit", "rule", "a", path, "--auditor", "first"])).toMatchObject({
    rulings: 1,
    added: 0,
    changed: 0,
  });
});

it("shows others' rulings to an adjudicator alone", async () => {
  const { root, path, sheet, rows, fill, rule } = await desk();
  fill({ ruling: "unsure", note: "my doubt" }, { ruling: "doc-failure" });
  await docliftJson(root, rule);
  await sheet("--auditor", "second");
  expect(readFileSync(path, "utf8")).not.toMatch(/my doubt|unsure|suspicion/);
  fill({ ruling: "doc-failure" }, { ruling: "doc-failure" });
  await docliftJson(root, [...rule.slice(0, -1), "second"]);
  await sheet("--adjudicate");
  expect(rows()).toMatchObject([{ ruling: "", rulings: "first: unsure, my doubt\nsecond: doc-failure" }]);
});

it("rebuilds the passages that a scan showed", async () => {
  const workspace = tempWorkspace();
  storeScan(workspace, "acme", [...passes(0, 5), failed("7")]);
  const path = join(workspace.root, "sheet.csv");
  await writeSheet(await sampleAudit(workspace, "a", { design: "cell", size: 1, seed: 1 }), path);
  const [row] = await readRows(path, { required: ["cell"] });
  expect(row.text("doc")).toMatch(/Filler\.\nLimit 5 is 105\.$/);
  expect(row.text("cited")).toBe("[http://127.0.0.1/docs]\nLimit 5 is 105.");
});

it("survives a spreadsheet that took its UTF-8 for windows-1252", async () => {
  const workspace = workspaceWith(apiCells("café", "fpppp"));
  const audit = await sampleAudit(workspace, "a", { design: "cell", size: 1, seed: 1 });
  const path = join(workspace.root, "sheet.csv");
  await writeSheet(audit, path);
  writeFileSync(path, readFileSync(path, "latin1").replace("|1,,", "|1,unsure,"));
  expect(await readSheet(audit, path)).toMatchObject([{ cell: "café|t0|m|open|1", ruling: "unsure" }]);
});

it.each([
  { note: "half done" },
  { cause: "buried" },
  { ruling: "doc-failure", note: "more" },
  { ruling: "doc-failure", cause: "buried" },
])("does not overwrite %j, which was never recorded", async (edit) => {
  const { sheet, fill, onDesk } = await desk();
  await onDesk(0, "doc-failure");
  fill(edit);
  expect(await sheet()).toMatchObject({ code: 2, stderr: expect.stringContaining("row 2") });
  expect((await sheet("--force")).code).toBe(0);
});

it.each(["- see page 3", "'=1", "'quoted'", "two\r\nlines"])("brings the note %j back as it was", async (note) => {
  const { root, audit, sheet, fill, rule, onDesk } = await desk();
  await onDesk(0, "doc-failure", note);
  await sheet("--auditor", "first");
  expect(await docliftJson(root, rule)).toMatchObject({ added: 0, changed: 0 });
  fill({ ruling: "unsure" });
  await docliftJson(root, rule);
  expect(readRulings(audit)).toMatchObject([{ ruling: "unsure", note: note.replace("\r", "") }]);
});

it("writes the names of an object's own members to xlsx as text", async () => {
  const path = join(tempWorkspace().root, "names.xlsx");
  const names = ["constructor", "__proto__", "toString", "plain"];
  await saveSheet(
    path,
    "Names",
    [{ name: "valueOf", width: 9 }],
    names.map((name) => [name]),
  );
  expect((await readRows(path, { required: ["valueOf"] })).map((row) => row.text("valueOf"))).toEqual(names);
  expect(strFromU8(unzipSync(readFileSync(path))["xl/sharedStrings.xml"])).toContain("<t>__proto__</t>");
});

it("keeps a newer ruling against an untouched row, and names a conflict", async () => {
  const { root, audit, sheet, fill, rule, onDesk } = await desk();
  await onDesk(0, "doc-failure");
  await sheet("--auditor", "first");
  await onDesk(0, "unsure", "on second thoughts");
  fill({}, { ruling: "doc-failure" });
  expect(await docliftJson(root, rule)).toMatchObject({ added: 1, changed: 0, kept: [audit.evidence[0].id] });
  await onDesk(1, "unsure");
  expect((await docliftJson(root, rule)).kept).toHaveLength(2);
  fill({ ruling: "instrument-error" });
  expect(await doclift(root, rule)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/row 2: first has a ruling .* unsure, "on second thoughts"/),
  });
  expect(readRulings(audit).map(({ ruling }) => ruling)).toEqual(["unsure", "unsure"]);
  await docliftJson(root, [...rule, "--force"]);
  expect(readRulings(audit).map(({ ruling }) => ruling)).toEqual(["instrument-error", "unsure"]);
});

it("names an older copy of a sheet, and erases nothing for a deleted column", async () => {
  const { root, audit, path, sheet, rows, fill, rule } = await desk();
  fill({ ruling: "unsure" });
  await docliftJson(root, rule);
  const older = readFileSync(path);
  fill({ ruling: "doc-failure", cause: "buried", note: "kept" });
  await docliftJson(root, rule);
  writeFileSync(path, older);
  expect((await doclift(root, rule)).code).toBe(2);
  await sheet("--auditor", "first");
  writeFileSync(path, stringify(rows(), { header: true, columns: ["cell", "ruling"] }));
  await docliftJson(root, rule);
  expect(readRulings(audit)).toMatchObject([{ ruling: "doc-failure", cause: "buried", note: "kept" }]);
});

it("does not take an adjudicator's sheet for recorded because it sides with an auditor", async () => {
  const { root, sheet, fill, rule, onDesk } = await desk();
  await onDesk(0, "unsure");
  fill({ ruling: "doc-failure" });
  await docliftJson(root, [...rule.slice(0, -1), "second"]);
  await sheet("--adjudicate");
  fill({ ruling: "doc-failure" });
  expect((await sheet("--adjudicate")).stderr).toContain("holds 1 ruling not recorded");
  await docliftJson(root, [...rule.slice(0, -1), "third", "--adjudicate"]);
  expect((await sheet("--adjudicate")).code).toBe(0);
});

it("does not take a sheet for recorded because each row agrees with someone", async () => {
  const { root, sheet, fill, rule, onDesk } = await desk();
  await onDesk(1, "unsure");
  fill({ ruling: "doc-failure" });
  await docliftJson(root, [...rule.slice(0, -1), "second"]);
  fill({}, { ruling: "unsure" });
  expect((await sheet()).stderr).toContain("not recorded");
});

it.each(["- see page 3", "'-1' means no limit"])("brings the note %j back from xlsx as it was", async (note) => {
  const { root, audit, onDesk } = await desk();
  await onDesk(0, "doc-failure", note);
  const path = join(root, "own.xlsx");
  await writeSheet(audit, path, { auditor: { name: "first" } });
  expect(await readSheet(audit, path)).toMatchObject([{ note }]);
});
