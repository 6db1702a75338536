import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { listScans, scanPath } from "../../src/records/artifacts.js";
import { taskSetPath } from "../../src/records/task-store.js";
import { openWorkspace } from "../../src/records/workspace.js";
import { docliftJson } from "./cli.js";
import { modelServer } from "./model-server.js";
import { serveExample } from "./site.js";
import { tempFolder, tempWorkspace } from "./workspace.js";

/** Scans an example site with a model that knows nothing. Returns a function that gives copies to tamper with. */
export async function scannedExample(name) {
  const { root } = tempWorkspace();
  const [site, model] = await Promise.all([serveExample(name), modelServer(() => "unknown")]);
  await docliftJson(root, ["scan", site.url, "--api", name, "--model", model.spec, "--replicates", "1"]).finally(() =>
    Promise.all([site.close(), model.close()]),
  );
  return () => {
    const folder = tempFolder();
    cpSync(root, folder, { recursive: true });
    return tamperable(openWorkspace(folder));
  };
}

function editJson(path, edit) {
  const record = JSON.parse(readFileSync(path, "utf8"));
  edit(record);
  writeFileSync(path, JSON.stringify(record));
}

function tamperable(workspace) {
  const [scan] = listScans(workspace);
  const cells = scanPath(workspace, scan.id, "cells.jsonl");
  const taskSet = taskSetPath(workspace, scan.api, scan.taskSet);
  const { tasks } = JSON.parse(readFileSync(taskSet, "utf8"));
  return {
    root: workspace.root,
    tasks,
    cells,
    editScan: (edit) => editJson(scanPath(workspace, scan.id, "scan.json"), edit),
    editTasks: (edit) => editJson(taskSet, (record) => edit(record.tasks)),
    /** Edits the first cell of a kind and condition. */
    editCell(kind, condition, edit) {
      const all = readFileSync(cells, "utf8").trim().split("\n").map(JSON.parse);
      const cell = all.find((each) => each.kind === kind && each.condition === condition);
      edit(
        cell,
        cell.trace.calls[0],
        tasks.find(({ id }) => id === cell.task),
      );
      writeFileSync(cells, all.map((each) => `${JSON.stringify(each)}\n`).join(""));
    },
  };
}
