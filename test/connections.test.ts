import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";
import { reachOf } from "./support/reach.js";

const root = join(import.meta.dirname, "..");
const FREE = /^src\/(surfaces|models)\//;
const EXCEPTIONS = {
  // The desk listens on loopback, and its script, which runs in the browser, calls it.
  "src/desk/server.ts": ["@hono/node-server"],
  "src/desk/browser.ts": ["fetch"],
  // A study's preview and the example sites listen on loopback.
  "src/notebook/preview.ts": ["node:http"],
  "scripts/example/sites.ts": ["node:http"],
  // Asks git what the last commit holds.
  "src/records/git.ts": ["node:child_process"],
  // DuckDB could download extensions and Vega data. Both are told not to.
  "src/snapshot/database.ts": ["@duckdb/node-api"],
  "src/snapshot/snapshot.ts": ["@duckdb/node-api"],
  "src/notebook/render/chart.ts": ["vega"],
  // Loads the built-in studies by their paths.
  "src/notebook/host/analyses.ts": ["a computed import"],
  // A user's notebook is compiled by tsx and handed the running library, in a process that a thread watches.
  "src/notebook/host/load.ts": ["globalThis", "node:module", "tsx"],
  "src/notebook/host/apart.ts": ["createRequire", "node:child_process"],
  "src/notebook/host/process.ts": ["node:worker_threads"],
};

const read = (file) => readFileSync(join(root, file), "utf8");

function breaches(file, text) {
  return FREE.test(file) ? [] : reachOf(file, text).filter((way) => !EXCEPTIONS[file]?.includes(way));
}

test("only surfaces, models and the named exceptions open connections or start programs", () => {
  const files = ["src", "scripts", "analyses"]
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => /\.[cm]?[jt]sx?$/.test(file))
    .map((file) => file.replaceAll(sep, "/"));
  expect(files).toContain("src/score/runs.ts");
  const found = files.flatMap((file) => breaches(file, read(file)).map((way) => `${file}: ${way}`));
  expect(found, "A package that does neither belongs under OFFLINE in test/support/reach.ts").toEqual([]);
});

test.each(Object.entries(EXCEPTIONS))("%s still needs its exception", (file, ways) => {
  expect(reachOf(file, read(file))).toEqual(ways);
});

// These lines are parsed, and never run.
test.each([
  ['import { get } from "node:https";', "node:https"],
  ["import https from 'https'", "https"],
  ['import "node:dgram";', "node:dgram"],
  ['import * as net from "node:net";', "node:net"],
  ['import { STATUS_CODES, request } from "node:http";', "node:http"],
  ['import { request as STATUS_CODES } from "node:http";', "node:http"],
  ['import { resolve4 } from "node:dns/promises";', "node:dns"],
  ['export { spawn } from "node:child_process";', "node:child_process"],
  ['export * from "undici";', "undici"],
  ['import client from "@some/new-client/lite";', "@some/new-client"],
  ['import { hc } from "hono/client";', "hono/client"],
  ['const planted = () => import("node:tls");', "node:tls"],
  ['async function planted() { const undici = await import("undici"); }', "undici"],
  ['const planted = (name: string) => import("node:" + name);', "a computed import"],
  ['createRequire(import.meta.url)("node:http2");', "node:http2"],
  ["const planted = createRequire(import.meta.url);", "createRequire"],
  ['process.getBuiltinModule("https");', "process.getBuiltinModule"],
  ["const planted = (url: string) => fetch(url).then(String);", "fetch"],
  ["const planted = { fetch };", "fetch"],
  ["const hides = (fetch: () => void) => fetch(), planted = () => fetch(url);", "fetch"],
  ['globalThis["fetch"](url);', "globalThis.fetch"],
  ["const { fetch: planted } = globalThis;", "globalThis"],
  ["new WebSocket(url);", "WebSocket"],
  ["eval(text);", "eval"],
])("%s is caught in src/score, and allowed in src/models", (line, way) => {
  const text = `${read("src/score/runs.ts")}\n${line}`;
  expect(breaches("src/score/runs.ts", text)).toEqual([way]);
  expect(breaches("src/models/planted.ts", text)).toEqual([]);
});

test("an exception allows only what it names", () => {
  expect(breaches("src/records/git.ts", `${read("src/records/git.ts")}\nfetch(url);`)).toEqual(["fetch"]);
});

test.each([
  'import type { Server } from "node:http";',
  'import { STATUS_CODES, type Server } from "node:http";',
  'const example = "fetch(url)"; // import("node:https")',
  "const run = ({ fetch }: Options) => fetch ?? target.fetch();",
])("%s is no breach", (line) => {
  expect(breaches("src/score/planted.ts", line)).toEqual([]);
});
