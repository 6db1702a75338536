import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openWorkspace } from "../../src/records/workspace.js";
import { doclift, docliftJson } from "../support/cli.js";
import { tempFolder } from "../support/workspace.js";

async function withSettings(content) {
  const folder = tempFolder();
  writeFileSync(join(folder, "doclift.json"), content);
  return doclift(folder, ["scores"]);
}

test("init makes a workspace once and then changes nothing", async () => {
  const folder = join(tempFolder(), "new");
  expect((await docliftJson(folder, ["init"])).created).toBe(true);
  writeFileSync(join(folder, "doclift.json"), '{"guard": "own"}');
  expect((await docliftJson(folder, ["init"])).created).toBe(false);
  expect(readFileSync(join(folder, "doclift.json"), "utf8")).toBe('{"guard": "own"}');
});

test("a folder that is no workspace gets the next step, as JSON too", async () => {
  const { code, stdout, stderr } = await doclift(tempFolder(), ["scores", "--json"]);
  expect(code).toBe(2);
  expect(stderr).toContain("doclift init");
  expect(JSON.parse(stdout).error.exitCode).toBe(2);
});

test.each([
  ['{"referenceModle": "m"}', 'Did you mean "referenceModel"?'],
  ['{"instrument": {"minEligible": 3}}', 'instrument: unknown key "minEligible"'],
  ['{"instrument": {"grades": {"A": 50}}}', "must fall from A to D"],
  ['{"format": 2, "novelty": 1}', "format version 2"],
  ['{\n"guard": ', "line 2: not valid JSON (value expected)"],
  ["{“guard”: 1}", "plain double quotes"],
  ['{"guard": "own",\n"guard": "all"}', 'line 2: "guard" is given twice'],
  ["[".repeat(100), "nested deeper than 64"],
])("the settings %s are refused with their cause", async (content, message) => {
  const { code, stderr } = await withSettings(content);
  expect(code).toBe(2);
  expect(stderr).toContain(message);
});

test.each([
  Buffer.from('\uFEFF{"title": "Café"}\r\n'),
  Buffer.from('\uFEFF{"title": "Café"}', "utf16le"),
  Buffer.from('\uFEFF{"title": "Café"}', "utf16le").swap16(),
  Buffer.from('{"title": "Café"}', "latin1"),
  Buffer.from('{ // ours\n "title": "Café", }'),
])("settings are read as people save them (%#)", (bytes) => {
  const folder = tempFolder();
  writeFileSync(join(folder, "doclift.json"), bytes);
  expect(openWorkspace(folder).settings.title).toBe("Café");
});

test("bad usage exits 2, with a suggestion", async () => {
  const { code, stderr } = await doclift(".", ["scoers"]);
  expect(code).toBe(2);
  expect(stderr).toContain("Did you mean scores?");
});
