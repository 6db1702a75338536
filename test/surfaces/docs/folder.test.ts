import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { scanApis } from "../../../src/pipeline/scan.js";
import { readTargets } from "../../../src/pipeline/targets.js";
import { initWorkspace } from "../../../src/records/workspace.js";
import { unfetchedPages } from "../../../src/surfaces/docs/unfetched.js";
import { harborRoutes, openCells, seeker } from "../../support/browsing.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { serveExample, serveRoutes } from "../../support/site.js";
import { tempFolder, tempWorkspace } from "../../support/workspace.js";
import { fetchFrom, reference, referenceMd, SPEC } from "./support.js";

const origin = "http://folder.localhost";
const example = (name) => join(import.meta.dirname, "../../../example/sites", name);
const read = (url, options) => fetchFrom({ url, origin }, options);

function folderOf(files) {
  const folder = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const storedText = (root) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile() && !each.parentPath.includes(".doclift"))
    .map((each) => readFileSync(join(each.parentPath, each.name), "latin1"))
    .join("\n");

test.each(["tidewheel", "quillbase", "nettlemail"])("the folder of %s reads as its server does", async (name) => {
  const [served, local] = [await fetchFrom(await serveExample(name)), await read(example(name))];
  expect(local.paths).toEqual(served.paths);
  expect(local.pages.map(({ hash }) => hash)).toEqual(served.pages.map(({ hash }) => hash));
  expect([local.status, local.states]).toEqual([served.status, served.states]);
});

test("without an index.html every page and spec is read, and no other data", async () => {
  const folder = folderOf({
    "README.md": referenceMd("accounts"),
    "deep/er/a b#ü%.mdx": referenceMd("orders"),
    "petstore.json": JSON.stringify(SPEC),
    "settings.json": '{"password": "SECRET"}',
    "node_modules/x/README.md": "SECRET",
    ".git/notes.md": "SECRET",
    "work/notes.md": "SECRET",
  });
  const { paths, workspace, states } = await read(folder, { workspace: initWorkspace(join(folder, "work")) });
  expect(paths).toEqual(expect.arrayContaining(["/README.md", "/deep/er/a%20b%23%C3%BC%25.mdx", "/petstore.json"]));
  expect(states).toMatchObject({ openapi: "found", markdown: "found", llmsTxt: "absent" });
  expect(storedText(join(workspace.root, "corpus"))).not.toContain("SECRET");
});

test("no link leaves the folder", async () => {
  const other = await serveRoutes({ "*": reference("SECRET") });
  const top = folderOf({ "secret.html": reference("SECRET"), "site-2/a.html": reference("SECRET") });
  const links = [
    ...["../secret.html", "..%2Fsecret.html", "%2e%2e/secret.html", "..%5Csecret.html", "..%2Fsite-2/a.html", "a%00"],
    ...[join(top, "secret.html"), pathToFileURL(join(top, "secret.html")), `${other.url}docs/api`],
    ...["out.html", "up/secret.html", ".env", "env.html", "loop", "pipe", "in.html"],
  ];
  const site = join(top, "site");
  const files = { "index.html": reference("home", ...links), "real.html": reference("orders"), ".env": "SECRET" };
  cpSync(folderOf(files), site, { recursive: true });
  const targets = { "out.html": "../secret.html", up: "..", "env.html": ".env", loop: "loop", "in.html": "real.html" };
  for (const [name, target] of Object.entries(targets)) symlinkSync(target, join(site, name));
  execFileSync("mkfifo", [join(site, "pipe")]);
  const corpus = await read(site);
  expect(corpus.paths.sort()).toEqual(["/", "/in.html"]);
  expect(storedText(corpus.workspace.root)).not.toContain("SECRET");
  expect(other.requests).toEqual([]);
  expect(corpus.receipt("/out.html").outcome).toBe("refused");
  // The published site may well have these pages, so the score must not pass for final.
  expect(unfetchedPages(corpus)).toEqual([`${origin}/out.html`, `${origin}/up/secret.html`]);
});

test("a build is read under the path that its links expect", async () => {
  const folder = folderOf({
    "index.html": reference("home", "/project/orders", "/project/users", "/project/gone"),
    "orders/index.html": reference("orders"),
    "orders.md": referenceMd("orders"),
    "users.html": reference("users"),
    "llms.txt": "# Acme\n\n- [Orders API](https://acme.test/project/orders.md)\n",
  });
  const corpus = await read(folder, { rewriteOrigin: ["https://acme.test"] });
  expect(corpus.url).toBe(`${origin}/project/`);
  expect(corpus.paths).toContain("/project/users");
  expect(corpus.receipt("/project/orders").redirects).toEqual([`${origin}/project/orders/`]);
  expect(corpus.states.llmsTxt).toBe("found");
  expect(corpus.findings.filter(({ kind }) => kind === "dead-link")).toMatchObject([{ url: `${origin}/project/gone` }]);
  const stale = folderOf({ "index.html": reference("home", "/old/users"), "users.html": reference("users") });
  expect((await read(stale)).kinds).toContain("dead-link");
});

test.each([
  ["links to itself", reference("home", "/project/", "/project/v1/")],
  ["redirects", '<!doctype html><meta http-equiv="refresh" content="0; URL=/project/v1/">'],
])("one address gives the base where the home page %s", async (_, home) => {
  const corpus = await read(folderOf({ "index.html": home, "v1/index.html": reference("orders") }));
  expect(corpus.paths).toContain("/project/v1/");
  expect(corpus.kinds).not.toContain("dead-link");
});

test("a build that links to its files by their published address is told of --rewrite-origin", async () => {
  const pages = { "orders.html": reference("orders"), "users.html": reference("users") };
  const kindsWith = async (...names) => {
    const home = reference("home", ...names.map((name) => `https://acme.test/${name}`));
    return (await read(folderOf({ ...pages, "index.html": home }))).kinds;
  };
  expect(await kindsWith("orders", "users")).toContain("other-origin");
  expect(await kindsWith("", "pricing", "users")).not.toContain("other-origin");
});

test("a file brings what it refers to, and nothing that only lies beside it", async () => {
  const folder = folderOf({
    "acme.json": JSON.stringify({ ...SPEC, paths: { "/widgets": { $ref: "parts/widgets.json" } } }),
    "parts/widgets.json": JSON.stringify(SPEC.paths["/widgets"]),
    "llms.txt": "# SECRET\n\n- [API](other.md)\n",
    "llms-full.txt": referenceMd("SECRET"),
    "AGENTS.md": referenceMd("SECRET"),
    "robots.txt": "User-agent: *\nDisallow: /\n",
  });
  const corpus = await read(pathToFileURL(join(folder, "acme.json")).href);
  expect(corpus.paths).toEqual(["/acme.json"]);
  expect(corpus.text).toContain("List widgets");
  expect(corpus.states).toMatchObject({ openapi: "found", llmsTxt: "absent", agentsMd: "absent" });
  expect(storedText(corpus.workspace.root)).not.toContain("SECRET");
});

test("a file past the size limit is a lost page", async () => {
  const folder = folderOf({ "index.html": reference("home", "api.md"), "api.md": referenceMd("a").repeat(99) });
  expect((await read(folder, { maxPageBytes: 2000 })).receipt("/api.md").outcome).toBe("over-limit");
});

test("a list's paths start at its folder, none is published, and another checkout is the same scan", async () => {
  const { root } = tempWorkspace();
  const [one, two] = [1, 2].map(() => folderOf({ "apis.csv": "api,url\nTidewheel,site\n" }));
  for (const folder of [one, two]) cpSync(example("tidewheel"), join(folder, "site"), { recursive: true });
  const first = await docliftJson(root, ["scan", "--list", join(one, "apis.csv"), "--replicates", "1"]);
  expect(first.cells.asked).toBeGreaterThan(0);
  const second = await docliftJson(root, ["scan", join(two, "site"), "--api", "Tidewheel", "--replicates", "1"]);
  expect(second.scans).toMatchObject([{ scan: first.scans[0].scan, asked: 0 }]);
  expect((await doclift(root, ["report"])).code).toBe(0);
  expect(storedText(root)).not.toMatch(new RegExp(`${basename(one)}|${basename(two)}`));
  expect(storedText(join(root, "reports"))).not.toMatch(/(href="|\]\()http:\/\/folder\.localhost/);
}, 120_000);

test("a list names nothing outside its folder, nothing hidden, and not the folder itself", async () => {
  const top = folderOf({ "private/a.md": "", "lists-2/a.md": "", "lists/.ssh/key": "", "lists/docs/a.md": "" });
  const folder = join(top, "lists");
  symlinkSync("../private", join(folder, "out"));
  const listed = (url) => {
    writeFileSync(join(folder, "apis.csv"), `api,url\nAcme,${url}\n`);
    return readTargets(join(folder, "apis.csv"));
  };
  const outside = ["../private", "docs/../../lists-2", "out", "out/a.md", top, pathToFileURL(top).href];
  // The last is found only from the working folder.
  for (const url of [...outside, ".ssh", ".ssh/key", ".", "docs/..", "package.json"]) {
    await expect(listed(url), url).rejects.toThrow("A path in a list must");
  }
  for (const url of ["docs", "./docs/", join(folder, "docs")]) {
    expect(await listed(url)).toEqual([{ api: "Acme", url: join(folder, "docs") }]);
  }
  expect(await listed("docs.example.com")).toMatchObject([{ url: "docs.example.com" }]);
});

test.each([
  ["a build", (path) => (path === "/" ? "index.html" : path.replace(/\/\w+$/, "$&/index.html"))],
  ["loose pages", (path) => (path === "/" || path === "/llms.txt" ? "unused.bin" : `${path}.html`)],
])(
  "a reader browses %s to every answer, and is shown no path",
  async (_, nameOf) => {
    const files = Object.entries(harborRoutes()).map(([path, text]) => [nameOf(path), text]);
    const [folder, workspace] = [folderOf(Object.fromEntries(files)), tempWorkspace()];
    const models = [{ name: "mine", ask: seeker(workspace) }];
    await scanApis(workspace, [{ api: "Harbor", url: folder }], { models, replicates: 1, reading: "browse" });
    const cells = openCells(workspace);
    expect([...new Set(cells.map(({ outcome }) => outcome))]).toEqual(["pass"]);
    expect(cells.some(({ trace }) => trace.calls.length > 1)).toBe(true);
    expect(storedText(workspace.root)).not.toContain(basename(folder));
  },
  60_000,
);

test("what names no docs is refused", async () => {
  const workspace = tempWorkspace();
  await expect(read(join(workspace.root, "missing"))).rejects.toThrow("nor a folder or file");
  await expect(read(folderOf({ "logo.png": "" }))).rejects.toThrow("holds no page");
  await expect(read(" ")).rejects.toThrow("nor a folder or file");
  await expect(read(workspace.root, { workspace })).rejects.toThrow("is the workspace itself");
});
