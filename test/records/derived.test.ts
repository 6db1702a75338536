import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { afterEach, expect, test, vi } from "vitest";
import * as rules from "../../src/contract/rules/facts/facts.js";
import { scanApis } from "../../src/pipeline/scan.js";
import { reuseIn } from "../../src/records/derived.js";
import { cachePath } from "../../src/records/workspace.js";
import * as pages from "../../src/surfaces/docs/page/read.js";
import * as masks from "../../src/tasks/masks/twins.js";
import { packageRoot } from "../../src/util/package.js";
import { tempFolder, tempWorkspace } from "../support/workspace.js";

afterEach(() => vi.restoreAllMocks());

function counting(workspace, open = reuseIn) {
  let calls = 0;
  const measure = async ({ text }) => ({ length: text.length, call: ++calls });
  return (input) => open(workspace, "acme")(measure, input);
}

test("a result serves the same inputs, and no others", async () => {
  const measure = counting(tempWorkspace());
  const long = "a".repeat(20_000);
  expect(await measure({ text: long })).toEqual({ length: 20_000, call: 1 });
  expect(await measure({ text: long })).toEqual({ length: 20_000, call: 1 });
  expect(await measure({ text: `${long.slice(1)}b` })).toEqual({ length: 20_000, call: 2 });
  await expect(measure({ text: "a", names: new Set(["b"]) })).rejects.toThrow("plain data");
  const disguised = Object.assign(new Set(["b"]), { toJSON: () => "b" });
  await expect(measure({ text: "a", names: disguised })).rejects.toThrow("plain data");
});

test.each([
  ["cut short", (path) => writeFileSync(path, readFileSync(path).subarray(0, -3))],
  ["edited", (path) => writeFileSync(path, readFileSync(path, "latin1").replace("length", "lenght"), "latin1")],
  [
    "not writable",
    (path) => {
      rmSync(join(path, ".."), { recursive: true });
      writeFileSync(join(path, ".."), "");
    },
  ],
])("a cache that is %s only costs the work", async (_, damage) => {
  const workspace = tempWorkspace();
  const measure = counting(workspace);
  await measure({ text: "abc" });
  damage(cachePath(workspace, "derived", "acme", "measure"));
  expect(await measure({ text: "abc" })).toEqual({ length: 3, call: 2 });
});

test("a cache that came with a workspace is not believed", async () => {
  const [theirs, ours] = [tempWorkspace(), tempWorkspace()];
  const resultIn = (workspace, result) => {
    const derive = async () => result;
    return reuseIn(workspace, "acme")(derive);
  };
  expect([await resultIn(theirs, "planted"), await resultIn(theirs, "true")]).toEqual(["planted", "planted"]);
  // A file's clock ticks coarsely.
  await sleep(20);
  cpSync(cachePath(theirs), cachePath(ours), { recursive: true, preserveTimestamps: true });
  expect(await resultIn(ours, "true")).toBe("true");
});

test.each(["measure", "measure.seal"])("a link in place of the cache's %s is not written through", async (name) => {
  const [workspace, file] = [tempWorkspace(), join(tempFolder(), "notes.txt")];
  writeFileSync(file, "mine");
  mkdirSync(cachePath(workspace, "derived", "acme"), { recursive: true });
  symlinkSync(file, cachePath(workspace, "derived", "acme", name));
  await counting(workspace)({ text: "abc" });
  expect(readFileSync(file, "utf8")).toBe("mine");
});

test("an API's surfaces do not push out each other's results", async () => {
  const workspace = tempWorkspace();
  let calls = 0;
  const derive = async () => ++calls;
  const results = [];
  for (const surface of ["docs", "mcp", "docs", "mcp"])
    results.push(await reuseIn(workspace, "acme", surface)(derive, surface));
  expect(results).toEqual([1, 2, 1, 2]);
});

test("a result does not outlive a change to any file of the library", async () => {
  const workspace = tempWorkspace();
  const resultIn = async (other, result) => {
    const copy = tempFolder();
    for (const path of ["package.json", "src/util", "src/records"])
      cpSync(join(packageRoot(), path), join(copy, path), { recursive: true });
    writeFileSync(join(copy, "src/other.ts"), other);
    symlinkSync(join(packageRoot(), "node_modules"), join(copy, "node_modules"));
    const loaded = await import(pathToFileURL(join(copy, "src/records/derived.ts")).href);
    const derive = async () => result;
    return loaded.reuseIn(workspace, "acme")(derive);
  };
  expect([await resultIn("a", 1), await resultIn("a", 2), await resultIn("b", 3)]).toEqual([1, 1, 3]);
});

const page = (limit) => `# Orders API

The base URL is \`https://api.acme.test/v1\`. The API allows ${limit} requests per minute.

## List orders

\`GET /orders\`
`;

test("a rescan derives only what changed, and stores what it would without the cache", async () => {
  const [workspace, site] = [tempWorkspace(), tempFolder()];
  const spies = [vi.spyOn(pages, "readResponse"), vi.spyOn(rules, "findFacts"), vi.spyOn(masks, "twinsOf")];
  const scan = async (limit) => {
    writeFileSync(join(site, "orders.md"), page(limit));
    vi.clearAllMocks();
    const { scanned } = await scanApis(workspace, [{ api: "acme", url: site }], { models: ["baseline"] });
    return { ...scanned[0], work: spies.map(({ mock }) => mock.calls.length) };
  };
  const [first, same, changed] = [await scan(60), await scan(60), await scan(90)];
  expect(same).toMatchObject({ newBecause: null, asked: 0 });
  expect(first.work.map((calls, at) => calls > same.work[at])).toEqual([true, true, true]);
  expect(changed.work).toEqual(same.work.map((calls) => calls + 1));
  expect(changed.scan.taskSet).not.toBe(first.scan.taskSet);

  const stored = () =>
    ["_contracts", "_tasks"].flatMap((kind) => {
      const folder = join(workspace.root, "artifacts", kind, "acme");
      return readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
    });
  const before = stored();
  const again = await scan(90);
  expect([again.work, again.newBecause]).toEqual([same.work, null]);
  rmSync(cachePath(workspace, "derived"), { recursive: true });
  expect(await scan(90)).toMatchObject({ work: first.work, newBecause: null });
  expect(stored()).toEqual(before);
});
