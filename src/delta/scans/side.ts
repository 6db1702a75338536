import type { ScoredApi } from "../../score/cohort.js";
import { referenceModel } from "../../score/reference-model.js";
import type { ApiResults, Run } from "../../score/results.js";
import { type ScoreOptions, scoreApi } from "../../score/score.js";
import { type Both, both } from "./docs.js";
import type { PassCount, ScanSummary } from "./types.js";

/** One of the two measurements, scored. */
export interface Side extends ScoredApi {
  summary: ScanSummary;
  /** The reference run; also where too few tasks are eligible for a score. */
  run: Run | undefined;
  /** The eligible tasks, with their outcomes in that run. */
  eligible: Map<string, PassCount & { weight: number; passes: boolean }>;
}

const openRuns = ({ runs }: ApiResults): Run[] => runs.filter(({ condition }) => condition === "open");

/** The preferred model where a scan asked it; failing that, one that both asked, unless the user chose it. */
function modelsFor(results: Both<ApiResults>, preferred: string, chosen: boolean): Both<string | null> {
  const asked = (side: ApiResults, model: string): boolean => openRuns(side).some((run) => run.model === model);
  const shared = openRuns(results.after).filter(({ model }) => asked(results.before, model));
  const keep = chosen || shared.some(({ model }) => model === preferred);
  const model = (keep ? null : referenceModel([{ ...results.after, runs: shared }], undefined)) ?? preferred;
  return both((side) => (asked(results[side], model) ? model : referenceModel([results[side]], undefined)));
}

function sideOf(api: ScoredApi, model: string | null, shared: Required<ScoreOptions>): Side {
  const { scan, results } = api;
  const score = scoreApi(results, { ...shared, model: model ?? "" });
  const { tasks, validRuns, referenceRun: run } = score.working;
  const eligible: Side["eligible"] = new Map();
  for (const [at, { task, standing, weight }] of tasks.entries()) {
    if (standing !== "eligible") continue;
    const passed = validRuns.filter(({ outcomes }) => outcomes[at] === "pass").length;
    eligible.set(task.id, { weight, passes: run?.outcomes[at] === "pass", passed, runs: validRuns.length });
  }
  return { ...api, score, summary: { ...score, createdAt: scan.createdAt, model }, run, eligible };
}

export function sidesOf(pair: Both<ScoredApi>, options: Required<ScoreOptions>, chosen: boolean): Both<Side> {
  const models = modelsFor(
    both((side) => pair[side].results),
    options.model,
    chosen,
  );
  return both((side) => sideOf(pair[side], models[side], options));
}
