import { readFileSync, writeFileSync } from "node:fs";
import { listScans } from "../../src/records/artifacts.js";
import { contractPath } from "../../src/records/contract-store.js";
import { readTaskSet } from "../../src/records/task-store.js";
import { openWorkspace } from "../../src/records/workspace.js";

/** A whole need from the fields that a test cares about. */
export function need(name, state, fields = {}) {
  const id = fields.operation ? `${name}:${fields.operation}` : name;
  const reason = `The test says that ${id} is ${state}.`;
  return { id, need: name, operation: null, state, source: "spec", reason, citations: [], page: null, ...fields };
}

/** Replaces the needs in the contract of a workspace's last scan. */
export function setNeeds(root, needs) {
  const workspace = openWorkspace(root);
  const { api, taskSet } = listScans(workspace).at(-1);
  const path = contractPath(workspace, api, readTaskSet(workspace, api, taskSet).contract);
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), needs }));
}
