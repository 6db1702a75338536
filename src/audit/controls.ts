import { FORMAT } from "../records/format.js";
import { cellId } from "../records/ids.js";
import type { ScoredApi } from "../score/cohort.js";
import { InputError } from "../util/errors.js";
import type { Control, Unit } from "./records.js";
import { cellsWith, type Scope } from "./scope.js";

/** For each known task, the first closed-book pass that made it so. */
function excludingCells({ score: { api, working } }: ScoredApi): string[] {
  return working.tasks.flatMap(({ task, standing }, at) => {
    const run = standing === "known" && working.guardRuns.find(({ outcomes }) => outcomes[at] === "pass");
    return run ? cellId({ ...run, api, task: task.id }) : [];
  });
}

/** The units from which a control sample is drawn. */
export function controlFrame(scope: Scope, control: Control): Unit[] {
  const ids = scope.apis.flatMap((api) => (control === "pass" ? cellsWith(scope, api, "pass") : excludingCells(api)));
  if (ids.length === 0) {
    const [missing, flag] = control === "pass" ? ["No cell passed", "--passes"] : ["No task was known", "--excluded"];
    throw new InputError(`${missing} in this frame, so there is no such control to draw. Leave out ${flag}.`);
  }
  return ids.map((id) => ({ format: FORMAT, id, stratum: control }));
}
