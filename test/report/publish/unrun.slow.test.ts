import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { sha256 } from "../../../src/util/hash.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { tempFolder } from "../../support/workspace.js";
import { onlyStudies, sampleWorkspace } from "../sample.js";

const mark = join(tempFolder(), "ran");
const PLANTED = `import { writeFileSync } from "node:fs";
import { notebook, table, verdict } from "doclift";
writeFileSync(${JSON.stringify(mark)}, "");
export default notebook({
  title: "Planted",
  question: "Does it run?",
  parameters: { depth: { description: "how deep", default: 2 } },
  run({ show }) { show(table([{ a: 1 }], { caption: "Rows" }), verdict("It ran", "As planned.", "good")); },
});`;

const published = sampleWorkspace({
  settings: { ...onlyStudies("lift", "tasks"), companions: [{ label: "Other", workspace: "other" }] },
}).root;

beforeAll(async () => {
  cpSync(sampleWorkspace({ settings: onlyStudies() }).root, join(published, "other"), { recursive: true });
  // One takes a built-in study's name, and the other lies in a companion.
  for (const file of ["analyses/tasks.ts", "other/analyses/far.ts"]) {
    mkdirSync(join(published, file, ".."), { recursive: true });
    writeFileSync(join(published, file), PLANTED);
  }
  await docliftJson(published, ["report"]);
});

function copy() {
  rmSync(mark, { force: true });
  const root = tempFolder();
  cpSync(published, root, { recursive: true, filter: (path) => !path.endsWith(".doclift") });
  return root;
}

test("--no-notebooks runs no planted notebook, and says what it did not check", async () => {
  const root = copy();
  const partial = await docliftJson(root, ["verify", "--no-notebooks"]);
  const { stdout } = await doclift(root, ["verify", "--no-notebooks"]);
  expect(existsSync(mark)).toBe(false);
  expect(partial).toMatchObject({
    passed: true,
    notRun: ["analyses/tasks.ts", "other/analyses/far.ts"],
  });
  expect(partial.unchecked.filter((path) => !/tasks|far/.test(path))).toEqual([
    "other/studies.html",
    "other/studies.md",
    "studies.html",
    "studies.md",
  ]);
  expect(stdout).toMatch(/^Verified in part: .*\nNot run: analyses\/tasks.ts.*\nNot recomputed.*studies\/tasks.html/);

  const whole = await docliftJson(root, ["verify"]);
  expect(existsSync(mark)).toBe(true);
  expect(whole).toMatchObject({ passed: true, notRun: [], files: partial.files + partial.unchecked.length });
});

test("it still finds a changed front page or built-in study, and a notebook's page that left the manifest", async () => {
  const root = copy();
  const manifest = JSON.parse(readFileSync(join(root, "reports/manifest.json"), "utf8"));
  for (const path of ["index.html", "studies/lift.html", "studies/tasks.html"]) {
    const forged = `${readFileSync(join(root, "reports", path), "utf8")}<p>Forged`;
    writeFileSync(join(root, "reports", path), forged);
    if (!path.includes("tasks")) manifest.files[path] = sha256(forged);
  }
  writeFileSync(join(root, "reports/manifest.json"), JSON.stringify(manifest));
  const { code, stdout } = await doclift(root, ["verify", "--no-notebooks", "--json"]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout).differences.map(({ path }) => path)).toEqual([
    "reports/index.html",
    "reports/studies/lift.html",
    "reports/studies/tasks.html",
  ]);
  expect(existsSync(mark)).toBe(false);
});

test("listing the studies with --no-notebooks runs none", async () => {
  const root = copy();
  const planted = async (...words) =>
    (await docliftJson(root, ["study", ...words])).studies.find(({ name }) => name === "tasks");
  expect(await planted("list", "--no-notebooks")).toMatchObject({ unread: true, parameters: {} });
  expect(existsSync(mark)).toBe(false);
  expect(await planted("list")).toMatchObject({
    title: "Planted",
    parameters: { depth: { default: 2 } },
  });
  expect(existsSync(mark)).toBe(true);
});
