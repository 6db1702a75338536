import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { unreadOf } from "../../../src/contract/listings.js";
import { launchOf } from "../../../src/surfaces/cli/launch.js";
import { SiteMap } from "../../../src/surfaces/docs/site-map.js";
import { KILNWORKS_CLI, scriptedCli, walked } from "../../support/help.js";
import { everythingStored } from "../../support/mcp.js";
import { tempWorkspace } from "../../support/workspace.js";

const PATIENCE = { timeout: 90_000 };
const OPTIONS = "Options:\n  -h, --help  Show help\n";
const group = (name, ...words) =>
  `Usage: ${name} [options] <command>\n\nCommands:\n${words.map((word) => `  ${word}  Does a thing\n`).join("")}\n${OPTIONS}`;
const leaf = (name) => `Usage: loom ${name} [options]\n\n${OPTIONS}`;
const outcomes = ({ receipts }) =>
  Object.fromEntries(receipts.map(({ url, outcome }) => [url.replace("cli://program/", ""), outcome]));

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // Without an init that reaps, an orphan stays a zombie.
    return !(existsSync("/proc") && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  } catch {
    return false;
  }
}

test("walks the example's program, whose subcommands a reader can browse to", PATIENCE, async () => {
  const { workspace, corpus, account } = await walked(KILNWORKS_CLI);
  expect(corpus).toMatchObject({ status: "ok", stamp: { surface: "cli" }, discovery: { score: null }, findings: [] });
  expect(corpus.pages.map(({ title }) => title)).toContain("kilnctl coatings mix");
  expect(account.complete).toBe(true);
  expect(account.operations.map(({ forms }) => forms[0].confirmedBy)).toEqual(Array(11).fill("spec"));
  expect(everythingStored(workspace)).not.toContain("kilnworks-cli.mjs");
  const site = new SiteMap(workspace, corpus);
  expect(site.doors).toEqual(["cli://program/"]);
  expect(site.linksOf("cli://program/")).toHaveLength(8);
  expect(site.linksOf("cli://program/coatings").map(({ url }) => site.locate(url))).toEqual([
    { kind: "page", url: "cli://program/coatings/list" },
    { kind: "page", url: "cli://program/coatings/mix" },
  ]);
});

test("runs in an empty folder with no input and no secret, and stores nothing of the machine", PATIENCE, async () => {
  const out = "\u001b[1mUsage:\u001b[0m %SELF% [options]\r\n\r\nN\bNotes are in %HOME%/.loom and %CWD%/notes.\r\n";
  const { program, starts } = scriptedCli({ "": out });
  const { docs } = await walked(program, { env: { PATH: process.env.PATH, LOOM_KEY: "open-sesame" } });
  const [{ env, files, input, args }] = starts();
  expect({ files, input, args }).toEqual({ files: [], input: "", args: ["--help"] });
  expect(env).toMatchObject({ NO_COLOR: "1", PAGER: "cat", COLUMNS: "100", PYTHONHASHSEED: "0" });
  expect(env).not.toHaveProperty("LOOM_KEY");
  expect(existsSync(env.HOME)).toBe(false);
  expect(docs[0].text).toBe("Usage: help-script.mjs [options]\n\nNotes are in ~/.loom and ./notes.\n");
});

test("keeps relative paths working, and leaves words alone", () => {
  const { argv, env } = launchOf("node package.json --from=./src test -m docs", process.env);
  expect(argv.slice(1)).toEqual([`${process.cwd()}/package.json`, `--from=${process.cwd()}/src`, "test", "-m", "docs"]);
  expect(env.PYTHONPATH).toContain(process.cwd());
});

test.each([
  ["no-such-loom", "is not on the PATH"],
  ["./no-such-loom", "is no executable file"],
  ["", "No program is named"],
  ["node 'loom", "Check its quotes"],
  ["KEY=1 node", "No shell runs"],
  ["node loom.js --", 'Leave "--" out'],
])("refuses the program %j", async (program, message) => {
  await expect(walked(program)).rejects.toMatchObject({ exitCode: 2, message: expect.stringContaining(message) });
});

describe("runs nothing but help", PATIENCE, () => {
  test("and only for words that are listed as subcommands, each under one name", async () => {
    const root = [
      "Usage: loom [options] <command>\n",
      "Commands:\n  weave, w  Weave\n  help      Show help\n  Then unpick what you wove.\n",
      "Examples of commands:\n  erase  Erases all\n\nHelp topics:\n  yarns  About yarn\n",
      OPTIONS,
    ].join("\n");
    const { program, ran } = scriptedCli({ "": root, weave: leaf("weave") });
    const { corpus, account } = await walked(program);
    expect(ran()).toEqual(["--help", "weave --help"]);
    expect(outcomes(corpus)).toEqual({ "": "page", weave: "page", help: "not-fetched" });
    expect(account.complete).toBe(false);
  });

  test("and no subcommand of a program that does not know --help", async () => {
    const err = "unknown command --help\nUsage: loom <command>\n\nCommands:\n  erase  Erases all\n";
    const { program, ran } = scriptedCli({ "*": { err, code: 1 } });
    const { corpus, account } = await walked(program);
    expect(ran()).toEqual(["--help"]);
    expect(unreadOf(corpus)).toEqual(["cli://program/erase"]);
    expect(new SiteMap(tempWorkspace(), corpus).locate("cli://program/erase")).toEqual({ kind: "unfetched" });
    expect(corpus.findings[0].message).toContain('--cli "PROGRAM SUBCOMMAND"');
    expect(account.operations.find(({ path }) => path === "erase").forms).toEqual([]);
  });

  test("and stops at the first, most harmless subcommand that ignores it", async () => {
    const { program, ran } = scriptedCli({ "": group("loom", "erase", "status"), "*": "3 looms are idle\n" });
    const { corpus } = await walked(program);
    expect(ran()).toEqual(["--help", "status --help"]);
    expect(corpus).toMatchObject({ status: "fetch-failed", pages: [] });
    expect(corpus.reason).toBe('"loom status --help" printed no help: 3 looms are idle');
  });

  test.each([
    ["fails", { err: "The mill is shut.\n", code: 3 }],
    ["names flags", "3 looms are idle. Wake them with --all or --force.\n"],
    ["reports a usage", "Usage: 42% of the yarn\n"],
  ])("and only harmless subcommands after one that ignores it and %s", async (_, work) => {
    const { program, ran } = scriptedCli({ "": group("loom", "erase", "status", "list"), "*": work });
    await walked(program);
    expect(ran()).toEqual(["--help", "status --help", "list --help"]);
  });

  test("and goes on where a harmless one gives help after one that failed", async () => {
    const pages = { "": group("loom", "erase", "status", "list"), list: leaf("list"), erase: leaf("erase") };
    const { corpus } = await walked(scriptedCli({ ...pages, status: { err: "No.\n", code: 1 } }).program);
    expect(outcomes(corpus)).toEqual({ "": "page", status: "failed", list: "page", erase: "page" });
  });
});

test.each(["", "No help for %WORDS%.\n"])(
  "does not go round where each word prints %j and the same help",
  PATIENCE,
  async (lead) => {
    const root = group("loom", "cut <cloth>", "dye");
    const { program, ran } = scriptedCli({ "": root, "*": lead + root });
    const { corpus, account } = await walked(program);
    expect(ran()).toHaveLength(3);
    expect(outcomes(corpus)).toEqual({ "": "page", cut: "duplicate", dye: "duplicate" });
    expect(account.operations.find(({ path }) => path === "cut").forms).toMatchObject([
      { confirmedBy: null, syntax: { positionals: [{ name: "cloth", required: true }], complete: { flags: false } } },
    ]);
  },
);

test(
  "takes help from stderr whatever the exit code, joins twins, and goes on past one that fails",
  PATIENCE,
  async () => {
    const long = { err: leaf("cut") + "\nA line of advice.".repeat(500), code: 2 };
    const pages = { "": group("loom", "cut", "snip", "dye", "fold"), cut: long, snip: long, fold: leaf("fold") };
    const { corpus, docs, account } = await walked(scriptedCli({ ...pages, dye: { err: "No vat.", code: 1 } }).program);
    expect(outcomes(corpus)).toEqual({ "": "page", cut: "page", snip: "duplicate", dye: "failed", fold: "page" });
    expect(docs[1].text).toBe(long.err);
    expect(unreadOf(corpus)).toEqual(["cli://program/dye"]);
    expect(account.operations.map(({ path, forms }) => [path, forms.length])).toEqual([
      ["loom", 1],
      ["cut", 2],
      ["dye", 0],
      ["fold", 1],
    ]);
  },
);

test.each([
  [{ maxDepth: 1 }, ["yarn/add"]],
  [{ maxPages: 2 }, ["cut", "yarn/add"]],
  [{ maxSeconds: 0.001 }, ["yarn", "cut"]],
])("leaves unread what lies past %j", PATIENCE, async (limits, unread) => {
  const pages = { "": group("loom", "yarn", "cut"), yarn: group("loom yarn", "add"), cut: leaf("cut") };
  const { corpus, account } = await walked(scriptedCli(pages).program, limits);
  expect(corpus.status).toBe("ok");
  expect(unreadOf(corpus)).toEqual(unread.map((path) => `cli://program/${path}`));
  expect(account).toMatchObject({ complete: false, listings: [] });
});

test.each([
  ["hang", { timeoutSeconds: 5 }, "did not end within 5 s"],
  ["crash", {}, "was ended by SIGKILL"],
  ["flood", {}, "printed more than 2,000,000 bytes"],
  ["flood-errors", {}, "printed more than 2,000,000 bytes"],
])("a program's %s is a failed fetch that leaves no process", PATIENCE, async (fate, limits, reason) => {
  const { program, starts } = scriptedCli({ "": { out: leaf(""), fate } });
  const { corpus } = await walked(program, limits);
  expect(corpus).toMatchObject({ status: "fetch-failed", pages: [], reason: expect.stringContaining(reason) });
  expect(starts()[0].pids).toHaveLength(2);
  await expect.poll(() => starts()[0].pids.filter(isRunning)).toEqual([]);
});
