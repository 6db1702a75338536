import { GRADER_VERSION } from "../../grade/grade.js";
import type { ModelConfig } from "../../models/model.js";
import type { Quiz } from "../../quiz/plan.js";
import { readCorpus, readDocs } from "../../records/corpus-store.js";
import { didYouMean, InputError, listSome } from "../../records/errors.js";
import { FORMAT } from "../../records/format.js";
import { hashOf } from "../../records/hash.js";
import { makeStamp } from "../../records/scan.js";
import type { TaskSet } from "../../records/task.js";
import { readTaskSet } from "../../records/task-store.js";
import type { Workspace } from "../../records/workspace.js";
import type { Cohort, ScoredApi } from "../../score/cohort.js";
import { guardFor } from "../../score/score.js";
import { type Seed, seededRandom } from "../../stats/random.js";
import { ARMS, type Arm, type ExperimentName, type Material } from "./material.js";
import { removePassages } from "./remove.js";
import { renameBrand } from "./rename.js";

export interface ExperimentOptions<M extends ModelConfig> {
  name: ExperimentName;
  models: readonly M[];
  seed: Seed;
  /** By default, as many as each API's scan had. */
  replicates?: number | undefined;
  /** Further names of the brand, beside the API's own. */
  brands?: readonly string[] | undefined;
}

/** One arm for one API: a quiz, and the ground truth that grades it. */
export interface PlannedArm<M extends ModelConfig> {
  quiz: Quiz<M>;
  taskSet: TaskSet;
}

export interface Skipped {
  api: string;
  reason: string;
}

/** The APIs named, or with no name all that have stored docs. */
export function chooseApis(cohort: Cohort, names: readonly string[]): ScoredApi[] {
  const all = cohort.apis.map(({ score }) => score.api);
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      `No API "${unknown}" has been scanned.${didYouMean(unknown, all)} The APIs are: ${listSome(all) || "none"}.`,
    );
  }
  if (names.length > 0) return cohort.apis.filter(({ score }) => names.includes(score.api));
  const fetched = cohort.apis.filter(({ scan }) => scan.corpus !== undefined);
  if (fetched.length > 0) return fetched;
  throw new InputError("An experiment alters stored docs, and no scan here has any. Run: doclift scan URL --api NAME");
}

function eligibleIds({ results }: ScoredApi, cohort: Cohort, models: readonly ModelConfig[]): Set<string> {
  const ids = models.flatMap(({ name }) => {
    const { standings } = guardFor(results, { ...cohort.options, model: name });
    return results.tasks.filter((_, at) => standings[at] === "eligible").map(({ id }) => id);
  });
  return new Set(ids);
}

function materials(
  workspace: Workspace,
  { scan }: ScoredApi,
  { api, tasks }: TaskSet,
  { name, seed, brands = [] }: ExperimentOptions<ModelConfig>,
): Record<Arm, Material> {
  const docs = readDocs(workspace, readCorpus(workspace, api, scan.corpus as string));
  const random = seededRandom(`${seed} ${name} ${api}`);
  if (name === "remove") return removePassages(docs, tasks, random);
  return { control: { docs, tasks, changed: 0 }, treated: renameBrand(docs, tasks, [api, ...brands], random) };
}

/** Both arms for one API, or why it can have none. */
export function planArms<M extends ModelConfig>(
  workspace: Workspace,
  cohort: Cohort,
  base: ScoredApi,
  options: ExperimentOptions<M>,
): PlannedArm<M>[] | Skipped {
  const { name, models } = options;
  const { scan, results } = base;
  const { api } = results;
  if (scan.corpus === undefined || scan.taskSet === undefined)
    return { api, reason: "It has no stored docs and tasks." };
  const unguarded = models.find((model) => !results.runs.some((run) => run.model === model.name));
  const eligible = eligibleIds(base, cohort, models);
  if (unguarded && results.tasks.length > 0) {
    return {
      api,
      reason: `${unguarded.name} is not in its scan, so what it knows is unmeasured. Scan with it, or give another --model.`,
    };
  }
  if (eligible.size === 0) return { api, reason: "It has no eligible task." };
  const original = readTaskSet(workspace, api, scan.taskSet);
  const arms = materials(workspace, base, original, options);
  if (name === "rename" && arms.treated.changed === 0) {
    return { api, reason: "Its name is nowhere in its docs. Give the brand with --brand." };
  }
  // The id follows from the content, so the same command resumes, and another seed or brand starts a new pair.
  const pair = hashOf(ARMS.map((arm) => [arms[arm].docs.map(({ hash }) => hash), arms[arm].tasks])).slice(0, 8);
  const createdAt = workspace.now().toISOString();
  const stamp = { ...makeStamp(scan.stamp.surface), banks: scan.stamp.banks, grader: GRADER_VERSION };
  return ARMS.map((arm) => {
    const { docs, tasks, changed } = arms[arm];
    const taskSet = tasks === original.tasks ? original : { ...original, id: hashOf(tasks).slice(0, 16), tasks };
    const record = {
      format: FORMAT,
      id: `${scan.id}-${name}-${pair}-${arm}`,
      kind: "experiment",
      createdAt,
      stamp,
    } as const;
    const experiment = { name, arm, of: scan.id, changed };
    const quiz: Quiz<M> = {
      scan: { ...record, api, url: scan.url, corpus: scan.corpus, taskSet: taskSet.id, experiment },
      docs,
      tasks: tasks.filter(({ id }) => eligible.has(id)),
      models,
      replicates: options.replicates ?? scan.replicates ?? 1,
      conditions: ["open"],
    };
    return { quiz, taskSet };
  });
}
