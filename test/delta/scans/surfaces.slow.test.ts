// Edits to the example's server and program, read by a stand-in that answers from the keys.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scanApis } from "../../../src/pipeline/scan.js";
import { docliftJson } from "../../support/cli.js";
import { tempFolder, tempWorkspace } from "../../support/workspace.js";
import { keyReader } from "./versions.js";

const PROGRAMS = { mcp: "lanternpost-mcp.mjs", cli: "kilnworks-cli.mjs" };

/** Scans two versions of a program, each given as replacements in the example's source. */
async function compare(surface, versions, laterFetch = {}) {
  const workspace = tempWorkspace();
  const source = readFileSync(join(import.meta.dirname, "../../../example/programs", PROGRAMS[surface]), "utf8");
  for (const [at, edits] of versions.entries()) {
    const file = join(tempFolder(), "program.mjs");
    for (const [old] of edits) expect(source).toMatch(old);
    writeFileSync(
      file,
      edits.reduce((text, [old, now]) => text.replace(old, now), source),
    );
    const options = { models: [keyReader(workspace, () => true)], replicates: 1, fetch: at === 0 ? {} : laterFetch };
    await scanApis(workspace, [{ api: "acme", surface, url: `"${process.execPath}" "${file}"` }], options);
  }
  return (await docliftJson(workspace.root, ["delta", "acme"])).apis[0];
}

const WALLET = '"Buys postage with the payment card on file."';
const ARTWORK = /(?<=Only the designs for this\." \},\s+\}\),\s+)annotations: READS/;

test.each([
  ["mcp", "need:meanings", [], [['dpv: { type: "boolean"', '$&, description: "Check that the post delivers there."']]],
  ["mcp", "need:hints", [[ARTWORK, "annotations: {}"]], []],
  ["mcp", "need:purpose", [[/"Prints one postcard and[^"]*"/, '""']], []],
  ["cli", "need:purpose", [], [['reckon: { about: ""', 'reckon: { about: "Estimate the cost of a firing"']]],
  ["cli", "need:meanings", [], [[/(?<=\["--[^"]+", )""/g, '"How gently to warm the load"']]],
])("on %s, the fix %s gains what it promised", async (surface, id, before, after) => {
  const { change, fixes, regressions } = await compare(surface, [before, after]);
  const { state, promised, gained } = fixes.find((fix) => fix.id === id);
  expect(promised).toBeGreaterThan(0);
  expect([state, regressions]).toEqual(["resolved", []]);
  expect([gained, change]).toEqual([expect.closeTo(promised, 6), expect.closeTo(promised, 6)]);
});

test('an edit of only the word "null" is quoted', async () => {
  const saying = (end) => [[WALLET, `"Buys postage. Returns the balance or ${end}."`]];
  const { operations } = await compare("mcp", [saying("null"), saying("")]);
  expect(operations.map(({ edit }) => edit?.removed)).toContainEqual(expect.stringContaining("balance or null"));
});

test("commands that lie past a limit are no regression", async () => {
  const { regressions, undecided } = await compare("cli", [[], []], { maxPages: 5 });
  expect(regressions).toEqual([]);
  expect(undecided.join(" ")).toContain("not fetched");
});
