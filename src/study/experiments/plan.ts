import { GRADER_VERSION } from "../../graders/grade.js";
import type { ModelConfig } from "../../models/model.js";
import type { Quiz } from "../../quiz/plan.js";
import type { Doc } from "../../records/corpus.js";
import { readCorpus, readDocs } from "../../records/corpus-store.js";
import { FORMAT } from "../../records/format.js";
import { makeStamp, type Scan } from "../../records/scan.js";
import type { Task, TaskSet } from "../../records/task.js";
import { standingTaskSet } from "../../records/task-store.js";
import type { Workspace } from "../../records/workspace.js";
import type { Cohort, ScoredApi } from "../../score/cohort.js";
import { scoreApi } from "../../score/score.js";
import { tasksThatAre } from "../../score/working.js";
import { type Seed, seededRandom } from "../../stats/random.js";
import { maskDocs } from "../../tasks/masks/apply.js";
import { sumBy } from "../../util/collections.js";
import { didYouMean, InputError, listSome } from "../../util/errors.js";
import { hashOf } from "../../util/hash.js";
import { ARMS, type Arm, type ExperimentName, type Material } from "./material.js";
import { removePassages } from "./remove.js";
import { renameBrand } from "./rename.js";

export interface ArmOptions<M extends ModelConfig> {
  name: ExperimentName;
  models: readonly M[];
  seed: Seed;
  /** By default, as many as each API's scan had. */
  replicates?: number | undefined;
  /** Further names of the brand, beside the API's own. */
  brands?: readonly string[] | undefined;
}

/** An arm, or a part of one, and the ground truth that grades it. */
export interface PlannedQuiz<M extends ModelConfig> {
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
    const { working } = scoreApi(results, { ...cohort.options, model: name });
    return tasksThatAre(working, "eligible").map(({ id }) => id);
  });
  return new Set(ids);
}

/** The eligible tasks with the docs that they were asked on: twins on the masked docs, and the others on the plain. */
function eligibleMaterial(docs: Doc[], taskSet: TaskSet, eligible: Set<string>): Omit<Material, "changed">[] {
  const isEligible = ({ id }: Task): boolean => eligible.has(id);
  const [tasks, twins] = [taskSet.tasks.filter(isEligible), (taskSet.twins ?? []).filter(isEligible)];
  return [
    ...(tasks.length > 0 ? [{ docs, tasks }] : []),
    ...(twins.length > 0 ? [{ docs: maskDocs(docs, taskSet.masks ?? []), tasks: twins }] : []),
  ];
}

function materials(
  api: string,
  asked: Omit<Material, "changed">[],
  { name, seed, brands = [] }: ArmOptions<ModelConfig>,
): Record<Arm, Material>[] {
  return asked.flatMap(({ docs, tasks }, at) => {
    // Drawn afresh, so that the plain and the masked docs get the same invented brand.
    const random = seededRandom(`${seed} ${name} ${api}`);
    if (name === "remove") return removePassages(docs, tasks, random);
    const treated = renameBrand(docs, tasks, [api, ...brands], random);
    // The masked docs repeat the plain ones' mentions.
    return { control: { docs, tasks, changed: 0 }, treated: at === 0 ? treated : { ...treated, changed: 0 } };
  });
}

/** Renamed ground truth is a task set of its own, so that a regrade finds it. */
function taskSetFor(original: TaskSet, asked: Task[]): TaskSet {
  const stored = new Set([...original.tasks, ...(original.twins ?? [])]);
  if (asked.every((task) => stored.has(task))) return original;
  const [tasks, twins] = [asked.filter(({ twinOf }) => !twinOf), asked.filter(({ twinOf }) => twinOf)];
  return { ...original, id: hashOf(asked).slice(0, 16), tasks, ...(original.twins && { twins }) };
}

function plannedQuizzes<M extends ModelConfig>(
  workspace: Workspace,
  base: Scan,
  original: TaskSet,
  groups: Record<Arm, Material>[],
  { name, models, replicates = base.replicates ?? 1 }: ArmOptions<M>,
): PlannedQuiz<M>[] {
  // The id follows from the content, so the same command resumes, and another seed or brand starts a new pair.
  const content = groups.map((group) => ARMS.map((arm) => [group[arm].docs.map(({ hash }) => hash), group[arm].tasks]));
  const pair = `${base.id}-${name}-${hashOf(content).slice(0, 8)}`;
  const stamp = { ...makeStamp(base.stamp.surface), banks: base.stamp.banks, grader: GRADER_VERSION };
  const createdAt = workspace.now().toISOString();
  const common = {
    format: FORMAT,
    kind: "experiment",
    createdAt,
    stamp,
    api: original.api,
    url: base.url,
    corpus: base.corpus,
  } as const;
  return ARMS.flatMap((arm) => {
    const parts = groups.map((group) => group[arm]);
    const taskSet = taskSetFor(
      original,
      parts.flatMap(({ tasks }) => tasks),
    );
    const experiment = { name, arm, of: base.id, changed: sumBy(parts, ({ changed }) => changed) };
    const scan = { ...common, id: `${pair}-${arm}`, taskSet: taskSet.id, experiment };
    return parts.map(({ docs, tasks }) => ({
      quiz: { scan, docs, tasks, models, replicates, conditions: ["open"] },
      taskSet,
    }));
  });
}

/** The quizzes of both arms for one API, or why it can have none. */
export function planArms<M extends ModelConfig>(
  workspace: Workspace,
  cohort: Cohort,
  base: ScoredApi,
  options: ArmOptions<M>,
): PlannedQuiz<M>[] | Skipped {
  const { scan, results } = base;
  const { api } = results;
  const skip = (reason: string): Skipped => ({ api, reason });
  if (scan.corpus === undefined || scan.taskSet === undefined) return skip("It has no stored docs and tasks.");
  const unguarded = options.models.find((model) => !results.runs.some((run) => run.model === model.name));
  if (unguarded && results.tasks.length > 0) {
    return skip(
      `${unguarded.name} is not in its scan, so what it knows is unmeasured. Scan with it, or give another --model.`,
    );
  }
  const eligible = eligibleIds(base, cohort, options.models);
  if (eligible.size === 0) return skip("It has no eligible task.");
  const original = standingTaskSet(workspace, scan) as TaskSet;
  const docs = readDocs(workspace, readCorpus(workspace, api, scan.corpus));
  const groups = materials(api, eligibleMaterial(docs, original, eligible), options);
  if (options.name === "rename" && groups.every(({ treated }) => treated.changed === 0)) {
    return skip("Its name is nowhere in its docs. Give the brand with --brand.");
  }
  return plannedQuizzes(workspace, scan, original, groups, options);
}
