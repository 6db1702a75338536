// The experiments from a workspace and plain settings: these choose the scans and open the models.

import { configureModels } from "../../models/config.js";
import { openModels } from "../../models/open.js";
import { readersOf, type ScanOptions } from "../../pipeline/scan.js";
import { Budget } from "../../quiz/budget.js";
import type { Estimate } from "../../quiz/estimate.js";
import type { QuizResult } from "../../quiz/run.js";
import { chooseSurface } from "../../records/choose-surface.js";
import type { Scan } from "../../records/scan.js";
import { type Surface, surfaceOf } from "../../records/surface.js";
import type { Workspace } from "../../records/workspace.js";
import { type Cohort, scoreCohort, surfaceOfCohort } from "../../score/cohort.js";
import { listMeasurements } from "../../score/load.js";
import { withSnapshot } from "../../snapshot/snapshot.js";
import { requireChoice, requireCounts } from "../../util/arguments.js";
import { InputError } from "../../util/errors.js";
import { SILENT } from "../../util/progress.js";
import type { DegradeOptions } from "./degrade/design.js";
import { chooseEdits } from "./degrade/edits.js";
import { estimateDegrade } from "./degrade/estimate.js";
import { type Degradation, degradationsOf } from "./degrade/findings.js";
import { type DegradeRun, runDegrade } from "./degrade/run.js";
import { type ExperimentEffect, experimentEffects } from "./effects.js";
import { EXPERIMENTS, type ExperimentName } from "./material.js";
import { chooseApis, type Skipped } from "./plan.js";
import { estimateArms, runArms } from "./run.js";

export interface ExperimentOptions
  extends Pick<ScanOptions, "models" | "env" | "replicates" | "concurrency" | "maxCost" | "progress"> {
  /** By default, all that have stored docs. */
  apis?: readonly string[] | undefined;
  /** By default the first of docs, mcp and cli that is there. */
  surface?: Surface | undefined;
  /** Chooses the invented name, or the control's text. By default it is 1. */
  seed?: number | undefined;
  /** Further names of the brand, beside the API's own. */
  brands?: readonly string[] | undefined;
}

export interface DegradationOptions extends ExperimentOptions, Pick<ScanOptions, "author"> {
  /** Some of `EDIT_NAMES`; by default all. */
  edits?: readonly string[] | undefined;
}

export interface ExperimentResult extends QuizResult {
  experiment: ExperimentName;
  scans: string[];
  skipped: Skipped[];
  effects: ExperimentEffect[];
}

export type DegradationResult = { experiment: "degrade" } & DegradeRun & { degradations: Degradation[] };
export type DegradationEstimate = Awaited<ReturnType<typeof estimateDegrade>>;

/** Arms are compared only with their own control, so scans from different instruments can take part. */
function pooledCohort(workspace: Workspace, options: ExperimentOptions): Promise<Cohort> {
  const { apis = [], replicates, concurrency, progress = SILENT } = options;
  requireCounts({ replicates, concurrency });
  return withSnapshot(workspace, async (snapshot) => {
    const named = (await listMeasurements(snapshot)).filter(({ api }) => apis.length === 0 || apis.includes(api));
    const has = (surface: Surface): boolean => named.some(({ scan }) => surfaceOf(scan) === surface);
    const surface = chooseSurface(apis.join(", ") || "This workspace", has, options.surface, progress);
    return scoreCohort(snapshot, { pool: true, surface: named.length > 0 ? surface : undefined });
  });
}

/** What `runExperiment` has left to ask, and its cost. Nothing is called or stored. */
export async function estimateExperiment(
  workspace: Workspace,
  name: ExperimentName,
  options: ExperimentOptions = {},
): Promise<{ estimates: Estimate[]; skipped: Skipped[] }> {
  requireChoice("experiment", name, EXPERIMENTS);
  const { settings } = workspace;
  const { apis = [], seed = 1 } = options;
  const cohort = await pooledCohort(workspace, options);
  const models = configureModels(readersOf(workspace, options), settings);
  return estimateArms(workspace, cohort, { ...options, name, apis, seed, models });
}

/** Quizzes scanned APIs with the brand swapped ("rename") or the cited passages deleted ("remove"), beside a control. */
export async function runExperiment(
  workspace: Workspace,
  name: ExperimentName,
  options: ExperimentOptions = {},
): Promise<ExperimentResult> {
  requireChoice("experiment", name, EXPERIMENTS);
  const { settings, root } = workspace;
  const { apis = [], seed = 1, env = {}, maxCost, progress = SILENT } = options;
  const cohort = await pooledCohort(workspace, options);
  const warn = (message: string): void => progress.warn(message);
  const models = await openModels(options.models ?? [], settings, env, { warn, root });
  const budget = maxCost === undefined ? undefined : new Budget(maxCost, models);
  const run = await runArms(workspace, cohort, { ...options, name, apis, seed, models, budget, progress });
  const all = await withSnapshot(workspace, (snapshot) => experimentEffects(snapshot, cohort));
  const effects = all.filter((each) => each.experiment === name && models.some((model) => model.name === each.model));
  return { experiment: name, ...run, effects };
}

async function chosen(
  workspace: Workspace,
  { apis = [], ...options }: DegradationOptions,
): Promise<[Scan[], DegradeOptions]> {
  const edits = chooseEdits(options.edits);
  const cohort = await pooledCohort(workspace, { ...options, apis });
  if (surfaceOfCohort(cohort) !== "docs")
    throw new InputError("The degrade experiment plants its defects in docs only.");
  const scans = chooseApis(cohort, apis).map(({ scan }) => scan);
  return [scans, { ...options, edits }];
}

/** The most that `runDegradation` has left to ask, and its cost. Nothing is called or stored. */
export async function estimateDegradation(
  workspace: Workspace,
  options: DegradationOptions = {},
): Promise<DegradationEstimate> {
  return estimateDegrade(workspace, ...(await chosen(workspace, options)));
}

/** Plants defects and harmless edits in scanned APIs' stored docs, and measures how far each moves the score. */
export async function runDegradation(
  workspace: Workspace,
  options: DegradationOptions = {},
): Promise<DegradationResult> {
  const run = await runDegrade(workspace, ...(await chosen(workspace, options)));
  return { experiment: "degrade", ...run, degradations: degradationsOf(run.trials) };
}
