// The compiled command, since how a notebook finds "doclift" depends on the real module loader.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { onlyStudies, readSite, sampleWorkspace } from "../report/sample.js";
import { describeBrowser, launchBrowser, watchedPage } from "../support/browser.js";
import { doclift } from "../support/cli.js";

const BIN = join(import.meta.dirname, "../../dist/scripts/bin.js");

function run({ root }, ...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [BIN, "-C", root, ...args], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

function write({ root }, name, body, imports = "", fields = "") {
  const head = `import { chart, md, MissingData, notebook, verdict } from "doclift";${imports}`;
  const text = `${head}\nexport default notebook({ title: "Own", ${fields} async run({ show, sql, cohort, parameters }) {\n${body}\n} });\n`;
  writeFileSync(join(root, "analyses", name), text);
}

test("a new study runs as it is, outside the checkout, and shows each cell's code", async () => {
  const workspace = sampleWorkspace();
  expect((await doclift(workspace.root, ["study", "new", "mine"])).code).toBe(0);
  const { rates, page, parameters } = JSON.parse(
    (await run(workspace, "study", "mine", "--param", "minimum=2", "--json")).stdout,
  );
  expect(rates.map(({ condition, cells }) => [condition, cells])).toEqual([
    ["closed", 40],
    ["open", 40],
  ]);
  expect(parameters).toEqual({ minimum: 2 });
  const folds = [...readFileSync(page, "utf8").matchAll(/<summary>Code<\/summary>.*?<pre>(.*?)<\/pre>/gs)];
  expect(folds.map(([, code]) => [code.slice(0, 8), code.slice(-2)])).toEqual([
    ["show(md`", ");"],
    ["const ra", ");"],
    ["const [b", ");"],
    ["show(ver", ");"],
  ]);
  expect(existsSync(join(workspace.root, "reports"))).toBe(false);
});

test.each([
  [["study", "new", "../out"], "cannot name a study"],
  [["study", "new", "fame"], "is taken"],
  [["study", "fame", "--out", "figure.pdf"], "The page is HTML"],
  [["study", "fmae"], 'Did you mean "fame"?'],
  [["study", "fame", "--param", "nonsense=1"], 'no parameter "nonsense"'],
])("%j is refused", async (args, message) => {
  const { code, stderr } = await doclift(sampleWorkspace().root, args);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("an error names its line, and what a notebook logs stays out of the JSON", async () => {
  const workspace = sampleWorkspace();
  write(workspace, "own.ts", 'console.log("noise");\nawait sql("SELECT nothing");');
  const { code, stdout, stderr } = await run(workspace, "study", "analyses/own.ts", "--json");
  expect([code, JSON.parse(stdout).status]).toEqual([2, "failed"]);
  expect(stderr).toMatch(/noise.*stopped at own\.ts:4/s);
});

test("own studies land in the report, and can neither stop it nor change its scores", async () => {
  const workspace = sampleWorkspace({ settings: onlyStudies() });
  mkdirSync(join(workspace.root, "analyses"));
  writeFileSync(join(workspace.root, "package.json"), '{ "type": "commonjs" }');
  writeFileSync(join(workspace.root, "analyses", "broken.ts"), "const = ;");
  write(workspace, "greedy.ts", 'cohort.apis.length = 0; show(verdict("Mine holds"));');
  expect((await run(workspace, "report")).code).toBe(0);
  const site = readSite(workspace);
  expect(site["index.md"]).toMatch(/acme.*Mine holds/s);
  expect(site["studies/broken.md"]).toContain("analyses/broken.ts:1:6");
  expect(Object.values(site).join()).not.toContain(workspace.root);
});

test("whatever a notebook does, the report builds and its page says what happened", async () => {
  const workspace = sampleWorkspace({ settings: onlyStudies() });
  mkdirSync(join(workspace.root, "analyses"));
  const spec =
    'show(chart({\n  data: { values: [{ score: 1 }] }, mark: "bar",\n  encoding: { x: { field: "scroe" } },\n}, { alt: "A" }));';
  const cases = [
    ["unawaited", 'show(md`Before`);\nsql("SELECT nothing");', /stopped with an error.*> +4 +sql.*Before/s],
    ["endless", "for (;;);", /still running after 1 s/, "timeLimit: 1,"],
    ["exits", "process.exit(0);", /ended early/],
    ["waits", "await new Promise(() => {});", /nothing will ever settle/],
    ["lacks", 'throw new MissingData("No runs.", "doclift scan");', /Not enough data.*No runs/s],
    ["misspelt", spec, /Did you mean "score".*> +5 +encoding/s],
  ];
  for (const [name, body, , fields] of cases) write(workspace, `${name}.ts`, body, "", fields);
  expect((await run(workspace, "report")).code).toBe(0);
  const site = readSite(workspace);
  for (const [name, , expected] of cases) expect(site[`studies/${name}.md`]).toMatch(expected);
});

describeBrowser("--watch", () => {
  test("reloads the page after a change to anything that the notebook reads, even from an endless loop", async () => {
    const workspace = sampleWorkspace();
    const helper = join(workspace.root, "analyses", "parts", "word.ts");
    const imports = 'import { word } from "./parts/word.js";';
    mkdirSync(join(helper, ".."));
    writeFileSync(helper, 'export const word: string = await Promise.resolve("First");');
    write(workspace, "own.ts", "show(verdict(word));", imports);
    const child = spawn(process.execPath, [BIN, "-C", workspace.root, "study", "own", "--watch"]);
    onTestFinished(() => child.kill());
    let logged = "";
    child.stderr.on("data", (text) => (logged += text));
    const [line] = await once(createInterface(child.stdout), "line");
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const { page } = await watchedPage(browser);
    await page.goto(/http:\S+/.exec(line)[0]);
    const headlines = () =>
      page
        .locator(".headline")
        .allTextContents()
        .catch(() => []);
    const shows = (...texts) => expect.poll(headlines, { timeout: 60_000 }).toEqual(texts);

    await shows("First");
    writeFileSync(helper, 'export const word = "Second";');
    await shows("Second");
    write(workspace, "own.ts", 'show(verdict(word)); throw new Error("Halt");', imports);
    await shows("This study stopped with an error", "Second");

    write(workspace, "own.ts", 'console.log("Looping"); for (;;);');
    await expect.poll(() => logged, { timeout: 60_000 }).toContain("Looping");
    write(workspace, "own.ts", "show(verdict(word));", 'import { word } from "./later/word.js";');
    await shows("This study stopped with an error");
    mkdirSync(join(workspace.root, "analyses", "later"));
    writeFileSync(join(workspace.root, "analyses", "later", "word.ts"), 'export const word = "Third";');
    await shows("Third");

    const declared = 'parameters: { fame: { description: "", file: true, default: "fame.csv" } },';
    const read = 'show(verdict(readFileSync(parameters.fame, "utf8")));';
    writeFileSync(join(workspace.root, "fame.csv"), "Fourth");
    write(workspace, "own.ts", read, 'import { readFileSync } from "node:fs";', declared);
    await shows("Fourth");
    writeFileSync(join(workspace.root, "fame.csv"), "Fifth");
    await shows("Fifth");
  }, 300_000);
});
