import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { everythingStored, fetched, LANTERNPOST_MCP, scriptedMcp, tool } from "../../support/mcp.js";
import { tempWorkspace } from "../../support/workspace.js";

const SECRET = "open-sesame-kiln";
const PATIENCE = { timeout: 60_000 };

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // Without an init that reaps, an orphan stays a zombie.
    return !(existsSync("/proc") && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  } catch {
    return false;
  }
}
const pidsOf = (logged) => logged().flatMap(({ pids = [] }) => pids);

test("lists the example's server, and gives the same pages each time", async () => {
  const [one, other] = await Promise.all([fetched(LANTERNPOST_MCP), fetched(LANTERNPOST_MCP)]);
  expect(one.corpus).toMatchObject({
    status: "ok",
    url: "mcp://server/",
    stamp: { surface: "mcp" },
    discovery: { score: null },
    findings: [],
    mcp: { transport: "stdio", protocol: "2025-11-25", name: "lanternpost" },
  });
  expect(one.names).toHaveLength(10);
  expect(one.corpus.pages).toEqual(other.corpus.pages);
  expect(everythingStored(one.workspace)).not.toContain("lanternpost-mcp.mjs");
});

test("gives a server few variables beside those named, its arguments unexpanded, and no call", async () => {
  const { server, logged } = scriptedMcp({}, "$HOME", "a b;*");
  const env = { PATH: process.env.PATH, KILN_KEY: SECRET, OTHER_KEY: "other" };
  await fetched(server, { env, passEnv: ["KILN_KEY"] });
  const [start, ...messages] = logged();
  expect(start.env.filter((name) => !name.startsWith("__")).sort()).toEqual(["KILN_KEY", "PATH"]);
  expect(start.args).toEqual(["$HOME", "a b;*"]);
  expect(messages.map(({ method }) => method)).toEqual([
    "server/discover",
    "initialize",
    "notifications/initialized",
    "tools/list",
  ]);
});

test.each(["crash", "hang"])("an old server that meets the new handshake with a %s is started again", async (act) => {
  const { corpus } = await fetched(scriptedMcp({ on: { "server/discover": act } }).server, { timeoutSeconds: 5 });
  expect(corpus).toMatchObject({ status: "ok", mcp: { protocol: "2025-06-18" } });
});

describe("a failing server", () => {
  test.each([
    ["hangs", { all: "hang" }, { timeoutSeconds: 2 }, /did not answer the handshake within 2 s/],
    ["crashes at once", { all: "crash" }, {}, /exited with code 3: Error: no kiln at …\/kilns\.db for$/],
    ["crashes as it lists", { "tools/list": "crash" }, {}, /exited with code 3/],
    ["writes junk", { "tools/list": "junk" }, {}, /no MCP message.*: Kiln server is ready!/],
    ["floods one line", { "tools/list": "flood" }, { maxPageBytes: 1e6 }, /limit of 1,000,000 bytes/],
    ["floods messages", { all: "chatter" }, { maxPageBytes: 1e6 }, /limit of 1,000,000 bytes/],
    ["pages for ever", { "tools/list": "endless" }, {}, /had not ended after 2,000 pages/],
  ])("that %s is a result, and leaves no process", async (how, on, limits, reason) => {
    const { server, logged } = scriptedMcp({ on, clings: how.startsWith("crashes") ? "near" : "apart" });
    const { corpus } = await fetched(server, limits);
    expect(corpus).toMatchObject({ status: "fetch-failed", pages: [], reason: expect.stringMatching(reason) });
    expect(pidsOf(logged).length).toBeGreaterThan(1);
    await expect.poll(() => pidsOf(logged).filter(isRunning), PATIENCE).toEqual([]);
  });

  test("leaves no process on Ctrl-C", async () => {
    const { server, logged } = scriptedMcp({ on: { all: "hang" }, clings: "apart" });
    const code = `import { openWorkspace } from "./src/records/workspace.ts";
      import { fetchMcp } from "./src/surfaces/mcp/fetch.ts";
      await fetchMcp(openWorkspace(process.argv[1]), { api: "kiln", server: process.argv[2], timeoutSeconds: 600 });`;
    const flags = ["--import", "tsx", "--input-type=module", "-e", code];
    const child = spawn(process.execPath, [...flags, tempWorkspace().root, server], { stdio: "ignore" });
    await expect.poll(() => pidsOf(logged).filter(isRunning), PATIENCE).toHaveLength(3);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    await expect.poll(() => pidsOf(logged).filter(isRunning), PATIENCE).toEqual([]);
  });
});

test("a script that is not there is named", async () => {
  expect((await fetched("node no-kiln.js")).corpus.reason).toMatch(/Cannot find module '.*no-kiln\.js'/);
});

describe("what a server was given is not stored", () => {
  const options = { env: { KILN_KEY: SECRET }, passEnv: ["KILN_KEY"] };
  const args = ["--token", "plain-words-only", "--db=pg://me:hunter22-x@db.example/x", "zq81Kd0pLm44xYt7", "readonly"];
  const secrets = /open-sesame|plain-words-only|hunter22|zq81Kd0p/;

  test("where it repeats it in a crash", async () => {
    const { workspace, corpus } = await fetched(scriptedMcp({ on: { all: "crash" } }, ...args).server, options);
    expect(corpus.reason).toContain("--token REDACTED");
    expect(everythingStored(workspace)).not.toMatch(secrets);
  });

  test("where it repeats it in tools and errors, but a plain word stays", async () => {
    const calls = { fire: { error: { code: -32602, message: "Bad call with {given}" } } };
    const script = { instructions: "Uses {given}", tools: [tool("fire", { description: "Uses {given}" })], calls };
    const { server } = scriptedMcp(script, ...args);
    const { workspace, corpus, docs } = await fetched(server, { ...options, allowCalls: ["fire"] });
    expect(docs.map(({ text }) => /REDACTED readonly REDACTED/.test(text))).toEqual([true, true, true]);
    expect(corpus.findings.map(({ kind }) => kind)).toEqual(["secret-repeated"]);
    expect(everythingStored(workspace)).not.toMatch(secrets);
  });
});

test.each([
  ["no-such-kiln-server", {}, /"no-such-kiln-server" is not on the PATH/],
  ["node 'open", {}, /Check its quotes/],
  [`kiln.example/mcp?key=${SECRET}`, {}, /^The MCP server's URL lacks its scheme\. Start it with \S+ or \S+$/],
  [" ", {}, /No MCP server is named/],
  [`KEY=${SECRET} node`, {}, /^No shell runs .* --mcp-env\.$/],
  ["node", { passEnv: ["KILN_KEY"] }, /^KILN_KEY is not set/],
  ["node", { passEnv: [`KEY=${SECRET}`] }, /^A variable that was named is not set/],
  ["node", { headers: ["X-Key=KILN_KEY"] }, /only for a server's URL/],
])("refuses %s with %j", async (server, options, message) => {
  await expect(fetched(server, options)).rejects.toThrow(message);
});
