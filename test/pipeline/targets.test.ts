import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTargets } from "../../src/pipeline/targets.js";
import { SILENT } from "../../src/util/progress.js";
import { tempFolder } from "../support/workspace.js";

const DOCS = { api: "acme", url: "https://docs.acme.example" };

async function read(mcp, cli, options = {}) {
  const [path, warnings] = [join(tempFolder(), "apis.csv"), []];
  writeFileSync(path, `api,url,MCP,CLI\nacme,${DOCS.url},${mcp},${cli}\n`);
  const progress = { ...SILENT, warn: (text) => warnings.push(text) };
  return [await readTargets(path, { ...options, progress }), warnings];
}

test.each([{}, { collectOnly: true }])(
  "a list of docs keeps its own mcp and cli columns, under %j",
  async (options) => {
    const passedOver = [[DOCS], [expect.stringContaining("--allow-programs")]];
    expect(await read("official", "acme-cli", options)).toEqual(passedOver);
    expect(await read("https://acme.example/blog/mcp", "", options)).toEqual(passedOver);
  },
);

test.each([false, true])("a yes or an n/a names no program, with allowPrograms %s", async (allowPrograms) => {
  expect(await read("yes", "n/a", { allowPrograms })).toEqual([[DOCS], []]);
});

test("with allowPrograms, a row gives each surface that it names", async () => {
  expect(await read("acme-mcp", "acme", { allowPrograms: true })).toEqual([
    [DOCS, { api: "acme", surface: "mcp", url: "acme-mcp" }, { api: "acme", surface: "cli", url: "acme" }],
    [],
  ]);
});
