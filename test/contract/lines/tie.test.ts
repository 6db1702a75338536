import { expect, test } from "vitest";
import { accountOfProgram } from "../../../src/contract/cli/operations.js";
import { readProgram } from "../../../src/contract/cli/program.js";
import { judgeLine } from "../../../src/contract/lines/judge.js";
import { judgeLineKey, lineKeyOf } from "../../../src/contract/lines/key.js";
import { tiedValues } from "../../../src/contract/lines/tie.js";
import { writeLine } from "../../../src/contract/lines/write.js";
import { sha256 } from "../../../src/util/hash.js";

function accountOf(usage, more = "") {
  const text = `Usage: loom ${usage}\n\n${more}Options:\n  -p, --pattern FILE  Read patterns from a file.\n`;
  const doc = { url: "cli://loom/", title: "loom", kind: "help", role: "reference", text };
  return accountOfProgram("Loom", readProgram({ receipts: [] }, [{ ...doc, hash: sha256(text), body: sha256(text) }]));
}

function keyOf(usage, named, line) {
  const account = accountOf(usage);
  const [operation] = account.operations;
  const values = Object.entries(named).map(([name, value]) => ({ in: "body", name, value }));
  return lineKeyOf(account, operation, tiedValues(account, operation, values, line));
}

test.each([
  ["from:shelf to:shelf [flags]", { "to:shelf": "b:2", "from:shelf": "a:1" }, "a:1 b:2", "b:2 a:1"],
  ["[options] <pattern name>", { "<pattern name>": "rose" }, "rose", "-p rose fern"],
  ["[options] <pattern>", { pattern: "rose" }, "rose", "-p rose fern"],
  ["[options] SRC DEST", { target: "b", origin: "a" }, "a b", "b a"],
  ["[options] SRC\n       loom [options] WARP WEFT", { along: "a", across: "b" }, "a b", "b a"],
])("under %j, a value is tied to its argument", (usage, named, right, wrong) => {
  const key = keyOf(usage, named, `loom ${right}`);
  const lines = [`loom ${right}`, writeLine(key), `loom ${wrong}`];
  expect(lines.map((line) => judgeLineKey(key, line).passed)).toEqual([true, true, false]);
});

test.each([
  [{ SRC: "b", DEST: "a" }, "loom a b"],
  [{ origin: "c" }, "loom a b"],
])("a line that goes against its values %j is not mended", (named, line) => {
  expect(judgeLineKey(keyOf("[options] SRC DEST", named, line), line).passed).toBe(false);
});

test.each([
  ["[OPTIONS] [OPTION]", "Arguments:\n  [OPTION]  The setting to show.\n\n", "pass"],
  ["[OPTIONS] <FLAG>", "Arguments:\n  <FLAG>  The banner to weave.\n\n", "pass"],
  ["[OPTIONS] [OPTION]", "", "unknown"],
  ["[OPTION]...", "", "fail"],
  ["[OPTION]", "", "fail"],
])("under %j, a word for flags may be an argument (%#)", (usage, more, outcome) => {
  expect(judgeLine(accountOf(usage, more), "loom width").outcome).toBe(outcome);
});
