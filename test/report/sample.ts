import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { storeCells, tempWorkspace } from "../support/workspace.js";

/** Eight tasks an API. The nth API's first n % 3 are known, and its last 1 + n % 4 fail with the docs. */
export function sampleCells(apis, text = {}) {
  return apis.flatMap((api, n) =>
    Array.from({ length: 8 }, (_, at) => {
      const task = { api, task: `t${at}`, question: `Question ${at}?`, expected: "yes", doc: "The docs say yes." };
      const cell = (condition, passed) => ({
        ...task,
        condition,
        outcome: passed ? "pass" : "fail",
        answer: passed ? "yes" : "no",
        ...(!passed && text),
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
