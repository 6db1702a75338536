import { permittedCells } from "../../evidence/permits.js";
import { readRegrades } from "../../records/artifacts.js";
import { FORMAT } from "../../records/format.js";
import { cellId } from "../../records/ids.js";
import type { Workspace } from "../../records/workspace.js";
import type { ScoredApi } from "../../score/cohort.js";
import { InputError } from "../../util/errors.js";
import { compareText } from "../../util/hash.js";
import { CONTROLS, type Control, type Unit } from "../records.js";
import { cellsWith, type Scope } from "./scope.js";

/** For each known task, the first closed-book pass that made it so. */
function excludingCells({ score: { api, working } }: ScoredApi): string[] {
  return working.tasks.flatMap(({ task, standing }, at) => {
    const run = standing === "known" && working.guardRuns.find(({ outcomes }) => outcomes[at] === "pass");
    return run ? cellId({ ...run, api, task: task.id }) : [];
  });
}

const DEFAULT_PERMITTED = 10;

const MISSING: Record<Control, [what: string, flag: string]> = {
  pass: ["No cell passed", "--passes"],
  excluded: ["No task was known", "--excluded"],
  permitted: ["No failed answer was permitted", "--permitted"],
};

export interface ControlFrame {
  name: Control;
  frame: Unit[];
  size: number;
}

/** The control samples to draw. Permitted cells are drawn unless told otherwise, and are then in no other frame. */
export function controlFrames(
  workspace: Workspace,
  scope: Scope,
  sizes: Record<Control, number | undefined>,
): ControlFrame[] {
  const scans = sizes.permitted === 0 ? [] : scope.apis.filter(({ scan }) => scan.taskSet !== undefined);
  const permitted = new Set(scans.flatMap(({ scan }) => [...permittedCells(readRegrades(workspace, scan.id)).keys()]));
  const idsOf = (name: Control): string[] => {
    if (name === "permitted") return [...permitted].sort(compareText);
    const ids = scope.apis.flatMap((api) => (name === "pass" ? cellsWith(scope, api, "pass") : excludingCells(api)));
    return ids.filter((id) => !permitted.has(id));
  };
  return CONTROLS.flatMap((name) => {
    const size = sizes[name] ?? (name === "permitted" && permitted.size > 0 ? DEFAULT_PERMITTED : 0);
    if (size === 0) return [];
    const frame = idsOf(name).map((id): Unit => ({ format: FORMAT, id, stratum: name }));
    if (frame.length > 0) return { name, frame, size: Math.min(size, frame.length) };
    const [what, flag] = MISSING[name];
    throw new InputError(`${what} in this frame, so there is no such control to draw. Leave out ${flag}.`);
  });
}
