import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readTargets, shardOf } from "../../src/pipeline/targets.js";
import { doclift, docliftJson } from "../support/cli.js";
import { serveRoutes } from "../support/site.js";
import { tempFolder, tempWorkspace } from "../support/workspace.js";

const EXAMPLE = join(import.meta.dirname, "../../example");
const run = (file) => `"${process.execPath}" "${file}"`;
const SERVER = join(EXAMPLE, "programs/lanternpost-mcp.mjs");

function listOf(text) {
  const path = join(tempFolder(), "apis.csv");
  writeFileSync(path, text);
  return path;
}

describe("what starts a program", () => {
  /** A server that leaves a line in a file each time that it starts. */
  function telltale() {
    const folder = tempFolder();
    const [file, log] = [join(folder, "server.mjs"), join(folder, "starts")];
    const note = `import { appendFileSync } from "node:fs"; appendFileSync(${JSON.stringify(log)}, "x");\n`;
    writeFileSync(file, note + readFileSync(SERVER, "utf8"));
    writeFileSync(log, "");
    return { file, cell: `"${run(file).replaceAll('"', '""')}"`, starts: () => readFileSync(log, "utf8").length };
  }

  test.each(["mcp", "cli"])("a list's %s column starts none without --allow-programs", async (column) => {
    const { root } = tempWorkspace();
    const { cell, starts } = telltale();
    const list = listOf(`api,${column}\nacme,${cell}\n`);
    for (const flags of [[], ["--dry-run"], ["--batch"]]) {
      const { code, stderr } = await doclift(root, ["scan", "--list", list, ...flags]);
      expect([code, stderr]).toEqual([2, expect.stringContaining("--allow-programs")]);
    }
    expect((await doclift(root, ["scan", "--list", list, "--collect"])).stderr).toContain("no scan to collect");
    expect(starts()).toBe(0);
  });

  test("once it is scanned, neither --collect nor any other command starts it, and its command is not stored", async () => {
    const { root } = tempWorkspace();
    const { file, cell, starts } = telltale();
    const list = listOf(`api,mcp\nacme,${cell}\n`);
    const model = ["--model", "exchange:r", "--replicates", "1"];
    await docliftJson(root, ["scan", "--list", list, "--allow-programs", ...model]);
    const started = starts();
    expect(started).toBeGreaterThan(0);
    for (const args of [
      ["scan", "--list", list, "--collect", ...model],
      ["scan", "--list", list, "--collect", "--allow-programs", "--dry-run", ...model],
      ["scan", "--mcp", run(file), "--api", "acme", "--collect", ...model],
      ["contract", "acme"],
      ["tasks", "acme"],
      ["regrade"],
      ["check"],
    ]) {
      await docliftJson(root, args);
    }
    expect(starts()).toBe(started);
    const stored = readdirSync(root, { recursive: true }).filter((name) => /\.(jsonl?|md)$/.test(name));
    expect(stored.filter((name) => readFileSync(join(root, name), "utf8").includes("server.mjs"))).toEqual([]);
  });

  test("a list's URL gets a header only from the command line, and only where it has one origin", async () => {
    const { root } = tempWorkspace();
    const sent = [];
    const refuse = (request, response) => {
      sent.push(request.headers.authorization);
      response.writeHead(401).end();
    };
    const [site, other] = await Promise.all([serveRoutes({ "/mcp": refuse }), serveRoutes({ "/mcp": refuse })]);
    const env = { ACME_AUTH: "Bearer sesame" };
    const header = ["--mcp-header", "Authorization=ACME_AUTH"];
    const one = listOf(`api,mcp,headers,mcpHeader\nacme,${site.origin}/mcp,${header[1]},${header[1]}\n`);
    const two = listOf(`api,mcp\nacme,${site.origin}/mcp\nbolt,${other.origin}/mcp\n`);
    try {
      expect((await doclift(root, ["scan", "--list", two, ...header], env)).stderr).toContain("goes to one origin");
      expect(sent).toEqual([]);
      expect((await doclift(root, ["scan", "--list", one], env)).code).toBe(3);
      expect(new Set(sent)).toEqual(new Set([undefined]));
      await doclift(root, ["scan", "--list", one, ...header], env);
      expect(sent.at(-1)).toBe(env.ACME_AUTH);
    } finally {
      await Promise.all([site.close(), other.close()]);
    }
  });

  test("a saved tool list needs no flag, but must lie in the list's folder", async () => {
    const list = listOf("api,url,mcp\nacme,https://docs.acme.example,\nbolt,https://bolt.example,\nacme,,tools.json\n");
    const saved = join(list, "../tools.json");
    writeFileSync(saved, "[]");
    const targets = await readTargets(list);
    expect(shardOf(targets, { index: 1, count: 2 })).toEqual([
      { api: "acme", url: "https://docs.acme.example" },
      { api: "acme", surface: "mcp", url: saved },
    ]);
    await expect(readTargets(listOf(`api,mcp\nacme,${saved}\n`))).rejects.toThrow("must start at the list's folder");
  });

  test.each([
    [["fetch", "--mcp", "tools.json"], "--api NAME"],
    [["fetch", "docs", "--cli", "acme"], "Give one of"],
    [["scan", "--cli", "acme", "--mcp-env", "TOKEN"], "for an MCP server"],
    [["scan", "--list", "apis.csv", "--cli", "acme"], "Give either"],
    [["scan", "--list", "apis.csv", "--allow-call", "fire"], "for one server"],
  ])("%j is refused", async (args, advice) => {
    const { code, stderr } = await doclift(tempWorkspace().root, args);
    expect([code, stderr]).toEqual([2, expect.stringContaining(advice)]);
  });
});
