import { cellId } from "../../records/ids.js";
import { type ApiResults, keepTasks, type Run } from "../../score/results.js";
import { type ApiScore, type ScoreOptions, scoreApi } from "../../score/score.js";
import { tasksThatAre } from "../../score/working.js";
import { stratifiedUpperBound } from "../../stats/stratified-bound.js";
import { thawResults } from "../design/frozen.js";
import type { Drawn, FrozenResults, Plan } from "../records.js";
import type { Overturned, RevisedGrade } from "./conclusion.js";

const standing = ({ status, grade, score }: ApiScore): RevisedGrade["before"] => ({ status, grade, score });

/** Only the runs that were ruled. The same faults may lurk in the others, which would then hold the median down. */
function ruledRuns(results: ApiResults, plan: Plan, referenceRun: number | null): ApiResults {
  if (plan.frame.kind === "failures") return results;
  const wasRuled = (run: Run): boolean => run.model === plan.model && run.replicate === referenceRun;
  return { ...results, runs: results.runs.filter((run) => run.condition === "closed" || wasRuled(run)) };
}

function reviseGrade(plan: Plan, api: string, frozen: FrozenResults, isError: (id: string) => boolean): RevisedGrade {
  const options: ScoreOptions = { model: plan.model ?? "", guard: plan.guard, instrument: plan.instrument };
  const all = thawResults(api, "", frozen);
  const published = scoreApi(all, options);
  const before = standing(published);
  if (frozen.noDocs) return { api, before, asPasses: null, dropped: null, overturned: isError(api) };
  const results = ruledRuns(all, plan, published.referenceRun);
  const faulty = (run: Run, task: string): boolean => isError(cellId({ ...run, api, task }));
  const runs = results.runs.map((run) => ({
    ...run,
    outcomes: results.tasks.map(({ id }, at) => (faulty(run, id) ? ("pass" as const) : run.outcomes[at])),
  }));
  const asPasses = standing(scoreApi({ ...results, runs }, options));
  // A known task earns nothing, and dropping it would take its twin along, whose cells were ruled on their own.
  const known = new Set(tasksThatAre(published.working, "known").map(({ id }) => id));
  const sound = keepTasks(
    results,
    ({ id }) => known.has(id) || !runs.some((run) => run.model === plan.model && faulty(run, id)),
  );
  const dropped = standing(scoreApi(sound, options));
  const overturned = [asPasses, dropped].some(
    ({ status, grade }) => status !== before.status || grade !== before.grade,
  );
  return { api, before, asPasses, dropped, overturned };
}

/** Grades each sampled API again without its instrument errors, and bounds how many grades of the index would change. */
export function overturnedGrades(plan: Plan, sample: readonly Drawn[], isError: (id: string) => boolean): Overturned {
  const apis = sample.flatMap(({ id, results }) => (results ? reviseGrade(plan, id, results, isError) : []));
  return boundOverturned(plan, sample, apis);
}

export function boundOverturned(plan: Plan, sample: readonly Drawn[], apis: RevisedGrade[]): Overturned {
  const overturned = new Set(apis.filter((api) => api.overturned).map(({ api }) => api));
  const strata = plan.strata.map(({ name, units }) => {
    const own = sample.filter(({ stratum }) => stratum === name);
    return { unitsInFrame: units, sampled: own.length, found: own.filter(({ id }) => overturned.has(id)).length };
  });
  return {
    count: overturned.size,
    sampled: apis.length,
    frame: plan.frame.units,
    atMost: stratifiedUpperBound(strata),
    apis,
  };
}
