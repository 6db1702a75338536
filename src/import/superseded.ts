import { listScans, storedCells } from "../records/artifacts.js";
import type { Scan } from "../records/scan.js";
import { surfaceOf } from "../records/surface.js";
import type { Workspace } from "../records/workspace.js";
import { distinct } from "../util/collections.js";
import { listSome } from "../util/errors.js";
import type { Target } from "./store.js";

function* apisOf(workspace: Workspace, scan: Scan): Generator<string> {
  if (scan.api !== undefined) yield scan.api;
  else for (const cell of storedCells(workspace, scan.id)) yield cell.api;
}

/** Says where the scores will not show what was just imported, since they take each API's latest real scan. */
export function supersededWarnings(workspace: Workspace, target: Target, apis: ReadonlySet<string>): string[] {
  const scans = listScans(workspace).filter(({ kind }) => kind !== "experiment");
  const advice = `To score it, pass --scan "${target.id}".`;
  const simulated = target.kind === "simulation";
  if (simulated && scans.some(({ kind }) => kind !== "simulation")) {
    return [`This workspace has real results, so its scores leave out the simulated scan "${target.id}". ${advice}`];
  }
  const later = scans.slice(scans.findIndex(({ id }) => id === target.id) + 1);
  const hidden = new Set<string>();
  for (const scan of later.filter((each) => surfaceOf(each) === "docs" && (simulated || each.kind !== "simulation"))) {
    for (const api of apisOf(workspace, scan)) if (apis.has(api)) hidden.add(api);
  }
  if (hidden.size === 0) return [];
  return [`For ${listSome(distinct(hidden))}, scores use a later scan than "${target.id}". ${advice}`];
}
