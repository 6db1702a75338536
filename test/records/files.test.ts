import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { cellId, slug } from "../../src/records/ids.js";
import { appendLines, readLines } from "../../src/records/lines.js";
import { withLock } from "../../src/records/lock.js";
import { cachePath } from "../../src/records/workspace.js";
import { toCsv } from "../../src/util/csv.js";
import { toJson, writeFileAtomic } from "../../src/util/files.js";
import { cell, tempFolder, tempWorkspace } from "../support/workspace.js";

const schema = z.object({ n: z.number() });

test("a write that fails midway leaves the old file and no litter", () => {
  const folder = tempFolder();
  writeFileAtomic(join(folder, "a"), "old");
  function* failing() {
    yield "new";
    throw new Error("stopped");
  }
  expect(() => writeFileAtomic(join(folder, "a"), failing())).toThrow("stopped");
  expect(readFileSync(join(folder, "a"), "utf8")).toBe("old");
  expect(readdirSync(folder)).toEqual(["a"]);
});

test("a torn last line is not read, and the next record does not join it", () => {
  const path = join(tempFolder(), "log.jsonl");
  appendLines(path, schema, [{ n: 1 }]);
  appendFileSync(path, '{"n": 2');
  expect([...readLines(path, schema)]).toEqual([{ n: 1 }]);
  appendLines(path, schema, [{ n: 3 }]);
  expect([...readLines(path, schema)]).toEqual([{ n: 1 }, { n: 3 }]);
});

test("a whole last line without its line end is kept", () => {
  const path = join(tempFolder(), "log.jsonl");
  writeFileSync(path, '{"n":1}');
  appendLines(path, schema, [{ n: 2 }]);
  expect([...readLines(path, schema)]).toEqual([{ n: 1 }, { n: 2 }]);
});

test("a bad line in the middle is named", () => {
  const path = join(tempFolder(), "log.jsonl");
  writeFileSync(path, '{"n":1}\n{"n":\n{"n":3}\n');
  expect(() => [...readLines(path, schema)]).toThrow(/log\.jsonl, line 2/);
});

test("JSON keeps any text, with half an emoji replaced", () => {
  const text = fc.array(fc.constantFrom("\\", "ud83d", "\ud83d", "\ude00", "a", '"')).map((parts) => parts.join(""));
  fc.assert(fc.property(text, (value) => JSON.parse(toJson(value)) === value.toWellFormed()));
});

test("a cell's id encodes the separator and the escape", () => {
  expect(cellId(cell({ api: "a|b", task: "50%" }))).toBe("a%7Cb|50%25|m|open|1");
});

test("slugs are safe file names and keep names apart", () => {
  const names = ["acme", "Acme", "../acme", "acme/", "con", "支付", ""];
  expect(new Set(names.map((name) => slug(name).toLowerCase())).size).toBe(names.length);
  fc.assert(fc.property(fc.string({ unit: "binary" }), (name) => /^[a-z0-9][a-z0-9_-]{0,79}$/.test(slug(name))));
});

test("CSV keeps a formula as text and a negative number as a number", () => {
  expect(toCsv(["a", "b", "c"], [{ a: "=1+1", b: -2, c: false }])).toBe("a,b,c\n'=1+1,-2,false\n");
});

test("a lock lets one holder in at a time", async () => {
  const workspace = tempWorkspace();
  let inside = 0;
  const work = async () => {
    const others = inside++;
    await new Promise((resolve) => setTimeout(resolve, 20));
    inside--;
    return others;
  };
  expect(await Promise.all([1, 2, 3].map(() => withLock(workspace, "x", work)))).toEqual([0, 0, 0]);
});

test("a lock is taken over from a dead process, and a live holder is named", async () => {
  const workspace = tempWorkspace();
  mkdirSync(cachePath(workspace, "locks", "x"), { recursive: true });
  writeFileSync(cachePath(workspace, "locks", "x", "99999999-1-1"), "");
  const nested = withLock(workspace, "x", () => withLock(workspace, "x", () => {}, { waitMs: 0 }));
  await expect(nested).rejects.toThrow(`process ${process.pid}`);
});

test.runIf(process.platform === "linux")("a claim is stale if another process now has its id", async () => {
  const workspace = tempWorkspace();
  mkdirSync(cachePath(workspace, "locks", "x"), { recursive: true });
  writeFileSync(cachePath(workspace, "locks", "x", `${process.pid}-1-1`), "");
  expect(await withLock(workspace, "x", () => "held", { waitMs: 0 })).toBe("held");
});
