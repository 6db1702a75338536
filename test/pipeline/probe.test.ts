import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import * as grading from "../../src/graders/grade.js";
import { probeInstrument } from "../../src/pipeline/probe.js";
import { codeDigest, KEY_SOURCES } from "../../src/pipeline/probe-code.js";
import * as scoring from "../../src/score/runs.js";
import * as reading from "../../src/surfaces/docs/page/read.js";
import { shippedBanks } from "../../src/tasks/banks.js";
import { packageRoot } from "../../src/util/package.js";
import { doclift } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { tempFolder, tempWorkspace } from "../support/workspace.js";

const server = await modelServer();
afterAll(() => server.close());
afterEach(() => vi.restoreAllMocks());

const standard = await probeInstrument();

test("the fixed case yields tasks, and the same digest every time", async () => {
  expect(standard.tasks).toBeGreaterThanOrEqual(15);
  expect(await probeInstrument()).toEqual(standard);
});

function altered(module, name, change) {
  const real = module[name];
  vi.spyOn(module, name).mockImplementation((...args) => change(real(...args)));
}

test.each([
  ["extraction", () => altered(reading, "readResponse", (page) => ({ ...page, text: page.text.replace("’", "'") }))],
  ["tasks", () => shippedBanks().map((bank) => ({ ...bank, templates: bank.templates.slice(1) }))],
  [
    "grading",
    () => altered(grading, "grade", (verdict) => ({ ...verdict, outcome: verdict.outcome.replace("invalid", "fail") })),
  ],
  ["scoring", () => altered(scoring, "taskWeight", () => 1)],
])("a change in %s changes the digest, and shows first at that stage", async (stage, change) => {
  const { digest, stages } = await probeInstrument(change());
  expect(digest).not.toBe(standard.digest);
  expect(Object.keys(stages).find((name) => stages[name] !== standard.stages[name])).toBe(stage);
});

async function probeWith(visible) {
  server.respond = ({ docs, question }) =>
    new RegExp(`${/the (\w+) code/.exec(question)[1]} code is (\\d+)`).exec(visible(docs))?.[1] ?? "unknown";
  const { code, stdout } = await doclift(tempWorkspace().root, ["probe", "--model", server.spec, "--json"]);
  return { code, ...JSON.parse(stdout) };
}

test("a model that receives a full-size prompt passes", async () => {
  expect(await probeWith((docs) => docs)).toMatchObject({
    code: 0,
    digest: standard.digest,
    models: [{ passed: true }],
  });
  expect(server.calls.at(-1).docs.length).toBeGreaterThanOrEqual(16_000);
});

test.each([
  ["start", (docs) => docs.slice(-8000), { start: false, end: true }],
  ["end", (docs) => docs.slice(0, 8000), { start: true, end: false }],
])("a server that silently drops the %s fails, whatever token count it reports", async (_, visible, ends) => {
  expect(await probeWith(visible)).toMatchObject({ code: 1, models: [{ ...ends, passed: false }] });
});

test("the digest follows the code of the rules, the validator and the graders, and not its comments", () => {
  const root = tempFolder();
  for (const name of [...KEY_SOURCES, "package.json"])
    cpSync(join(packageRoot(), name), join(root, name), { recursive: true });
  const digests = [codeDigest(root)];
  appendFileSync(join(root, "src/graders/number.ts"), "// A remark.\r\n");
  expect([codeDigest(root), codeDigest()]).toEqual([digests[0], digests[0]]);
  for (const file of [
    "contract/rules/facts/auth.ts",
    "contract/validity/judge.ts",
    "graders/number.ts",
    "surfaces/docs/spec/servers.ts",
  ]) {
    appendFileSync(join(root, "src", file), "export const CHANGED = 1;\n");
    digests.push(codeDigest(root));
  }
  writeFileSync(join(root, "package.json"), JSON.stringify({ dependencies: { ajv: "9.0.0" } }));
  expect(new Set([...digests, codeDigest(root)]).size).toBe(6);
});

test("the digest covers each file of a surface that makes keys, and the package ships what it covers", () => {
  const read = (path) => readFileSync(join(packageRoot(), path), "utf8");
  const outside = (paths, sources) => paths.filter((path) => !sources.some((it) => `${path}/`.startsWith(`${it}/`)));
  const imported = ["src/contract", "src/graders", "src/tasks"].flatMap((folder) =>
    readdirSync(join(packageRoot(), folder), { recursive: true })
      .filter((name) => name.endsWith(".ts"))
      .flatMap((name) => [...read(join(folder, name)).matchAll(/\.\.\/(surfaces\/.+)\.js"/g)])
      .map(([, path]) => `src/${path}.ts`),
  );
  expect(imported).toContain("src/surfaces/cli/help/read.ts");
  expect(outside(imported, KEY_SOURCES)).toEqual([]);
  expect(outside(KEY_SOURCES, JSON.parse(read("package.json")).files)).toEqual([]);
});
