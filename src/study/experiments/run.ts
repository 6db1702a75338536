import { type Model, type ModelConfig, waitingOf } from "../../models/model.js";
import { type Estimate, estimateQuiz, mergeEstimates } from "../../quiz/estimate.js";
import { type QuizResult, type RunOptions, runQuiz } from "../../quiz/run.js";
import { addTallies, emptyTally } from "../../quiz/tally.js";
import { writeTaskSet } from "../../records/task-store.js";
import type { Workspace } from "../../records/workspace.js";
import type { Cohort } from "../../score/cohort.js";
import { InputError } from "../../util/errors.js";
import { type ArmOptions, chooseApis, type PlannedQuiz, planArms, type Skipped } from "./plan.js";

type Options<M extends ModelConfig> = ArmOptions<M> & { apis: readonly string[] };

/** Plans one API at a time, so that only its docs are in memory. Adds those left out to `skipped`. */
function* allQuizzes<M extends ModelConfig>(
  workspace: Workspace,
  cohort: Cohort,
  options: Options<M>,
  skipped: Skipped[],
): Generator<PlannedQuiz<M>> {
  const chosen = chooseApis(cohort, options.apis);
  for (const base of chosen) {
    const planned = planArms(workspace, cohort, base, options);
    if (Array.isArray(planned)) yield* planned;
    else skipped.push(planned);
  }
  if (skipped.length < chosen.length) return;
  const reasons = skipped.slice(0, 5).map(({ api, reason }) => `\n  ${api}: ${reason}`);
  throw new InputError(`The experiment can run on no API.${reasons.join("")}`);
}

/** What `runArms` has left to ask. Nothing is called or stored. */
export function estimateArms(
  workspace: Workspace,
  cohort: Cohort,
  options: Options<ModelConfig>,
): { estimates: Estimate[]; skipped: Skipped[] } {
  const skipped: Skipped[] = [];
  const estimates: Estimate[] = [];
  for (const { quiz } of allQuizzes(workspace, cohort, options, skipped))
    estimates.push(...estimateQuiz(workspace, quiz));
  return { estimates: mergeEstimates(estimates), skipped };
}

/** Quizzes both arms of each API on its eligible tasks, open-book, asking only what is missing or invalid. */
export async function runArms(
  workspace: Workspace,
  cohort: Cohort,
  options: Options<Model> & RunOptions,
): Promise<QuizResult & { scans: string[]; skipped: Skipped[] }> {
  const skipped: Skipped[] = [];
  const scans: string[] = [];
  let tally = emptyTally();
  for (const { quiz, taskSet } of allQuizzes(workspace, cohort, options, skipped)) {
    writeTaskSet(workspace, taskSet);
    const { stopped, waiting: _, ...own } = await runQuiz(workspace, quiz, options);
    if (scans.at(-1) !== quiz.scan.id) scans.push(quiz.scan.id);
    tally = addTallies(tally, own);
    if (stopped) return { ...tally, stopped, waiting: waitingOf(options.models), scans, skipped };
  }
  return { ...tally, stopped: null, waiting: waitingOf(options.models), scans, skipped };
}
