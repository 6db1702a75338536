import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onlyStudies } from "../report/sample.js";
import { doclift, docliftJson } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { serveExample } from "../support/site.js";
import { tempFolder } from "../support/workspace.js";

const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
    cwd,
    env,
    encoding: "utf8",
    stdio: "pipe",
  });

function commit(root) {
  git(root, "add", "-A");
  git(root, "commit", "-m", "work");
}

async function repository(files = {}) {
  const root = tempFolder();
  git(root, "init");
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  await docliftJson(root, ["init"]);
  writeFileSync(join(root, "doclift.json"), `${JSON.stringify(onlyStudies())}\n`);
  commit(root);
  return root;
}

function clone(origin, ...options) {
  const root = tempFolder();
  git(root, "clone", ...options, origin, ".");
  return root;
}

/** Runs each piece of work in a clone of its own, and merges the second clone into the first. */
async function merged(origin, ...works) {
  const [ours, theirs] = [clone(origin), clone(origin)];
  for (const [at, root] of [ours, theirs].entries()) {
    await works[at](root);
    commit(root);
  }
  await docliftJson(ours, ["snapshot"]);
  git(ours, "pull", "--no-rebase", "--no-edit", theirs);
  return ours;
}

const rows = async (root, query) => (await docliftJson(root, ["sql", query])).rows.map(Object.values);

const importing =
  (api, epoch, ...flags) =>
  (root) => {
    const file = join(tempFolder(), "results.csv");
    writeFileSync(file, `api,task,model,condition,passed\n${api},t1,m,open,true\n${api},t1,m,closed,false\n`);
    return docliftJson(root, ["import", file, ...flags], { SOURCE_DATE_EPOCH: String(epoch) });
  };

test("imports of different APIs merge into one scan, dated from the first", async () => {
  const root = await merged(await repository(), importing("acme", 172_800), importing("beta", 86_400));
  expect(await rows(root, "SELECT api, scan FROM scores ORDER BY api")).toEqual([
    ["acme", "imported"],
    ["beta", "imported"],
  ]);
  expect(await rows(root, "SELECT created_at::DATE FROM scans")).toEqual([["1970-01-02"]]);
  expect((await importing("gamma", 1e6)(root)).added).toBe(2);
  expect((await docliftJson(root, ["check"])).passed).toBe(true);
});

test("a merge cannot pass simulated results off as real", async () => {
  const root = await merged(await repository(), importing("acme", 1), importing("beta", 2, "--simulated"));
  expect(await rows(root, "SELECT kind FROM scans")).toEqual([["simulation"]]);
  expect((await doclift(root, ["report"])).stderr).toContain("A merge has mixed simulated and real results");
});

async function scanning(model) {
  const site = await serveExample("lanternpost");
  return (root) => docliftJson(root, ["scan", site.url, "--api", "Post", "--model", model, "--replicates", "1"]);
}

test("ids and file names stay plain until the rules for merging are committed", async () => {
  const released = tempFolder();
  git(released, "init");
  writeFileSync(join(released, "doclift.json"), "{}");
  writeFileSync(join(released, ".gitattributes"), "* -text\n");
  commit(released);
  const root = clone(released);
  await docliftJson(root, ["init"]);
  await importing("acme", 1)(root);
  expect(readdirSync(join(root, "artifacts/imported"))).toContain("scan.json");
  expect((await (await scanning("baseline"))(root)).scans).toMatchObject([{ scan: "Post-0001" }]);
});

test("two first scans of one API both survive a merge, and the next number follows them", async () => {
  const root = await merged(await repository(), await scanning("baseline"), await scanning("baseline"));
  const scans = await rows(root, "SELECT scan, count(*) FROM cells GROUP BY scan");
  expect(scans).toEqual(Array(2).fill([expect.stringMatching(/^Post-0001-[0-9a-f]{6}$/), scans[0][1]]));
  expect(await rows(root, "SELECT DISTINCT count(*) FROM scan_tasks GROUP BY scan, task")).toEqual([[1]]);
  expect((await docliftJson(root, ["check"])).passed).toBe(true);
  expect((await doclift(root, ["scores", "--scan", "Post-0001"])).code).toBe(2);
  const { url } = await serveExample("lanternpost");
  await docliftJson(root, ["scan", url, "--api", "Post", "--model", "baseline", "--replicates", "1", "--fresh"]);
  expect((await docliftJson(root, ["scores", "--scan", "Post-0002"])).apis).toHaveLength(1);
}, 120_000);

test("two clones that add a model to one scan merge, and no answer is asked twice", async () => {
  const origin = await repository();
  const scan = await scanning("baseline");
  await scan(origin);
  commit(origin);
  expect((await scan(clone(origin))).scans).toMatchObject([{ newBecause: null, asked: 0 }]);
  const server = await modelServer();
  try {
    const [x, y] = await Promise.all(["x", "y"].map((id) => scanning(server.spec.replace(/:[^@]*@/, `:${id}@`))));
    const root = await merged(origin, x, y);
    const models = "SELECT string_agg(DISTINCT model, ' ' ORDER BY model) FROM cells GROUP BY scan ORDER BY 1";
    expect((await rows(root, models)).flat()).toEqual(["baseline", "baseline openai:x", "baseline openai:y"]);
    expect((await x(root)).scans).toMatchObject([{ asked: 0 }]);
    expect((await rows(root, models)).flat()).toContain("baseline openai:x openai:y");
    expect((await docliftJson(root, ["check"])).passed).toBe(true);
  } finally {
    await server.close();
  }
}, 120_000);

test("init adds to a repository's own git files, so that a CRLF clone verifies", async () => {
  const root = await repository({ ".gitattributes": "* text=auto", ".gitignore": "build/\r\n", "own.txt": "a\n" });
  expect((await docliftJson(root, ["init"])).extended).toEqual([]);
  await importing("acme", 1)(root);
  await docliftJson(root, ["report"]);
  commit(root);
  expect(git(root, "ls-files")).not.toContain(".doclift");
  expect(readFileSync(join(root, ".gitignore"), "utf8")).toMatch(/^build\/\r\n/);
  const windows = clone(root, "-c", "core.autocrlf=true");
  expect(readFileSync(join(windows, "own.txt"), "utf8")).toBe("a\r\n");
  expect((await docliftJson(windows, ["verify"])).passed).toBe(true);
});

test("journals keep the lines of both clones", async () => {
  const reviewing = (line) => (root) => {
    mkdirSync(join(root, "task-banks"));
    writeFileSync(join(root, "task-banks", "acme.reviews.jsonl"), line);
  };
  const root = await merged(await repository(), reviewing('{"a":1}\n'), reviewing('{"b":2}\n'));
  expect(readFileSync(join(root, "task-banks", "acme.reviews.jsonl"), "utf8")).toBe('{"a":1}\n{"b":2}\n');
});
