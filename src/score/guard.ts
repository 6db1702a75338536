import { BASELINE } from "../records/ids.js";
import { distinct, groupBy } from "../util/collections.js";
import { type ApiResults, isOriginal, isValid, type Run } from "./results.js";

/** `spare` is a masked twin whose original is not known, and so needs none to stand in for it. */
export type TaskStanding = "known" | "unknown" | "eligible" | "spare";

export interface Guard {
  /** The closed-book runs that count. None means that the API is unguarded. */
  runs: Run[];
  /** One entry for each task. */
  standings: TaskStanding[];
}

function countingModels(results: ApiResults, own: string | undefined): string[] {
  if (own !== undefined) return [own];
  const models = distinct(results.runs.map((run) => run.model));
  return models.length > 1 ? models.filter((model) => model !== BASELINE) : models;
}

/** The contamination guard: sets aside what models know without the docs. With `own`, only that model counts. */
export function applyGuard(results: ApiResults, own?: string): Guard {
  const counting = countingModels(results, own);
  const closed = results.runs.filter((run) => run.condition === "closed" && counting.includes(run.model));
  const byModel = groupBy(closed, (run) => run.model);
  const found = results.tasks.map((_, at): TaskStanding => {
    if (closed.some((run) => run.outcomes[at] === "pass")) return "known";
    const asked = [...byModel.values()].filter((runs) => runs.some((run) => run.outcomes[at] !== undefined));
    const answered = asked.every((runs) => runs.some((run) => isValid(run.outcomes[at])));
    return asked.length > 0 && answered ? "eligible" : "unknown";
  });
  const known = new Set(
    results.tasks.flatMap((task, at) => (isOriginal(task) && found[at] === "known" ? task.id : [])),
  );
  const standings = results.tasks.map(({ twinOf }, at) =>
    twinOf === undefined || known.has(twinOf) ? (found[at] as TaskStanding) : "spare",
  );
  return { runs: closed, standings };
}
