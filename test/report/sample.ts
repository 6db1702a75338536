import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { toCsv } from "../../src/util/csv.js";
import { docliftJson } from "../support/cli.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";

/** Eight tasks an API. The nth API's first n % 3 are known, and its last 1 + n % 4 fail with the docs. */
export function sampleCells(apis, text = {}) {
  return apis.flatMap((api, n) =>
    Array.from({ length: 8 }, (_, at) => {
      const task = { api, task: `t${at}`, question: `Question ${at}?`, expected: "yes" };
      const cell = (condition, passed) => ({
        ...task,
        condition,
        outcome: passed ? "pass" : "fail",
        answer: passed ? "yes" : "no",
        ...(!passed && text),
        doc: condition === "open" ? (text.doc ?? "The docs say yes.") : undefined,
      });
      return [cell("closed", at < n % 3), cell("open", at < 7 - (n % 4))];
    }).flat(),
  );
}

export function sampleWorkspace({ apis = ["acme", "beta", "gamma", "delta", "omega"], settings, scan } = {}) {
  const workspace = tempWorkspace(settings);
  storeCells(workspace, sampleCells(apis), scan);
  return workspace;
}

/** Every file under a folder, by its path there. */
export function readTree(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
}

export const readSite = (workspace) => readTree(join(workspace.root, "reports"));

export const study = (name, run) => ({ name, load: async () => ({ title: name, run }) });

/** Settings that leave out every built-in study but those named, since the studies take most of a report's time. */
export function onlyStudies(...names) {
  const files = readdirSync(join(import.meta.dirname, "../../analyses")).filter((file) => file.endsWith(".ts"));
  const others = files.map((file) => file.slice(0, -3)).filter((name) => !names.includes(name));
  return { studies: Object.fromEntries(others.map((name) => [name, false])) };
}

export function drawAudit({ root }) {
  return docliftJson(root, ["audit", "sample", "first", "--design", "cell", "--size", "4", "--seed", "1"]);
}

export async function concludeDrawn({ root }, { cells }, note = "") {
  const sheet = join(root, "sheet.csv");
  const rows = cells.map(({ id }) => ({ cell: id, ruling: "doc-failure", note }));
  writeFileSync(sheet, toCsv(["cell", "ruling", "note"], rows));
  await docliftJson(root, ["audit", "rule", "first", sheet, "--auditor", "first"]);
  await docliftJson(root, ["audit", "conclude", "first"]);
}

export const concludedAudit = async (workspace, note) => concludeDrawn(workspace, await drawAudit(workspace), note);
