import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { join as commandLine } from "shlex";
import { expect, test } from "vitest";
import { scanApis } from "../../src/index.js";
import { doclift, docliftJson } from "../support/cli.js";
import { answerAll } from "../support/exchange.js";
import { serveExample } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";

const site = await serveExample("kilnworks");
const SCAN = ["scan", site.url, "--api", "Kilnworks", "--replicates", "1"];

test("a scan with an exchange says where its prompts are, exits 0, and goes on once they are answered", async () => {
  const { root } = tempWorkspace();
  const args = [...SCAN, "--model", "exchange:reader"];
  const { cells, waiting } = await docliftJson(root, args);
  expect([cells.pending > 0, waiting.map(({ role }) => role)]).toEqual([true, ["closed", "open"]]);
  const { code, stdout } = await doclift(root, [...args, "--min-score", "0"]);
  expect([code, stdout.includes(waiting[1].path), stdout.includes("batch")]).toEqual([1, true, false]);
  answerAll(waiting, () => "ANSWER: unknown");
  const done = await docliftJson(root, args);
  expect(done).toMatchObject({ cells: { asked: cells.pending, pending: 0 }, waiting: [], apis: [{ raw: 0 }] });
});

test("a probe waits for an exchange, and then judges it", async () => {
  const { root } = tempWorkspace({ models: { reader: { docsBudget: 2000 } } });
  const args = ["probe", "--model", "exchange:reader"];
  const { models, waiting } = await docliftJson(root, args);
  expect(models).toMatchObject([{ pending: true, passed: false }]);
  answerAll(waiting, ({ docs, question }) => docs.match(`${/\w+ code/.exec(question)} is (\\d+)`)[1]);
  expect(await docliftJson(root, args)).toMatchObject({ models: [{ passed: true }], waiting: [] });
});

test("no file of a workspace makes a program run", async () => {
  const folder = tempWorkspace().root;
  const [mark, list] = [join(folder, "ran"), join(folder, "apis.csv")];
  const script = "fs.writeFileSync(process.argv[1], ''); console.log('ANSWER: 1')";
  const spec = `command:agent@${commandLine([process.execPath, "-e", script, mark])}`;
  const { root } = tempWorkspace({ tiers: { frontier: spec }, models: { [spec]: { docsBudget: 500 } } });
  writeFileSync(list, `api,url,model\nKilnworks,${site.url},"${spec.replaceAll('"', '""')}"\n`);
  const { stdout, stderr } = await doclift(root, ["scan", "--list", list, "--replicates", "1", "--json"]);
  expect([JSON.parse(stdout).models, stderr]).toEqual([["baseline"], expect.stringContaining("is not run")]);
  for (const args of [["probe"], ["experiment", "remove"], [...SCAN, "--collect"]]) await doclift(root, args);
  expect(existsSync(mark)).toBe(false);
  await doclift(root, ["probe", "--model", spec]);
  expect(existsSync(mark)).toBe(true);
});

test("the library takes a caller's own model, whose throw makes one cell invalid", async () => {
  let calls = 0;
  const ask = () => (calls++ === 0 ? Promise.reject(new Error("Busy")) : "ANSWER: unknown");
  const options = { models: [{ name: "mine", tier: "small", ask }], replicates: 1 };
  const { scanned } = await scanApis(tempWorkspace(), [{ api: "Kilnworks", url: site.url }], options);
  expect(scanned).toMatchObject([{ invalid: 1, left: 0, scan: { models: [{ name: "mine", tier: "small" }] } }]);
});
