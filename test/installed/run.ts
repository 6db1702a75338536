// `npm run installed-test [-- tarball|git]`: installs doclift outside the checkout and uses it as a newcomer would.
// It runs on the Node that runs it. The git install takes the last commit, not the working tree.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

const root = join(import.meta.dirname, "../..");
// npm passes this checkout's settings to its scripts, and tsx its loader; a newcomer has neither.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache))|NODE_OPTIONS|TSX_)/.test(name)),
);
const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1 << 26 })).stdout;

const PROGRAM = `
import { type Cohort, openWorkspace, scoreCohort, withSnapshot } from "doclift";
import { openWorkspace as open, rankApis } from "doclift/lazy";
const cohort: Cohort = await withSnapshot(openWorkspace(process.argv[2] ?? "."), (snapshot) => scoreCohort(snapshot));
// @ts-expect-error The types are real: a count is no text.
const count: string = cohort.apis.length;
console.log(count, (await rankApis(open(process.argv[2] ?? "."))).apis.length);
`;

async function install(source, folder) {
  if (source === "tarball") await run(root, "npm", "pack", "--pack-destination", folder);
  const from = source === "tarball" ? join(folder, readdirSync(folder)[0]) : `git+${pathToFileURL(root)}`;
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  await run(folder, "npm", "install", "--engine-strict", "--no-audit", "--no-fund", from);
}

async function serveDocs() {
  const page = readFileSync(join(root, "example", "sites", "kilnworks", "index.html"));
  const server = createServer(({ url }, response) =>
    url === "/" ? response.writeHead(200, { "content-type": "text/html" }).end(page) : response.writeHead(404).end(),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}

async function checkDesk(bin, workspace) {
  const desk = spawn(bin, ["audit", "serve", "first", "--auditor", "first", "--json"], { cwd: workspace, env });
  try {
    const [printed] = await Promise.race([once(desk.stdout, "data"), once(desk, "exit")]);
    const { url } = JSON.parse(printed);
    const page = await (await fetch(url)).text();
    assert.match(page, /kilnworks/);
    for (const [, script] of page.matchAll(/<script[^>]* src="([^"]+)"/g))
      assert.ok((await fetch(new URL(script, url))).ok);
  } finally {
    desk.kill();
  }
}

async function use(project, workspace) {
  const bin = join(project, "node_modules", ".bin", "doclift");
  const doclift = async (...args) => JSON.parse(await run(workspace, bin, ...args, "--json"));
  await doclift("init");
  writeFileSync(join(workspace, "r.csv"), "api,task,model,condition,passed\nacme,t1,baseline,open,true\n");
  assert.equal((await doclift("import", "r.csv")).cells, 1);

  const site = await serveDocs();
  const scan = await doclift("scan", site.url, "--api", "kilnworks", "--model", "baseline").finally(site.close);
  assert.equal(scan.apis[0].status, "scored");

  await doclift("study", "new", "mine");
  await doclift("study", "mine");
  await doclift("audit", "sample", "first", "--design", "cell", "--size", "3", "--seed", "1");
  await checkDesk(bin, workspace);
  await doclift("report");
  assert.ok(existsSync(join(workspace, "reports", "studies", "mine.html")));
  await doclift("verify");

  writeFileSync(join(project, "program.ts"), PROGRAM);
  const types = ["--types", "node", "--typeRoots", join(root, "node_modules", "@types")];
  await run(
    project,
    join(root, "node_modules", ".bin", "tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    ...types,
    "program.ts",
  );
  assert.equal(await run(project, process.execPath, "program.js", workspace), "2 2\n");
  return (await doclift("probe", "--digest-only")).digest;
}

for (const source of process.argv.length > 2 ? process.argv.slice(2) : ["tarball", "git"]) {
  const scratch = mkdtempSync(join(tmpdir(), "doclift-installed-"));
  const [project, workspace] = ["project", "workspace"].map((name) => join(scratch, name));
  try {
    for (const folder of [project, workspace]) mkdirSync(folder);
    await install(source, project);
    const digest = await use(project, workspace);
    console.log(`From ${source} on Node ${process.versions.node}: all works. Probe digest ${digest.slice(0, 12)}.`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
