import { gradeTask } from "../graders/task.js";
import type { ModelConfig, Occasion } from "../models/model.js";
import { readCells } from "../records/artifacts.js";
import type { Cell, Condition } from "../records/cell.js";
import type { Doc } from "../records/corpus.js";
import { cellId } from "../records/ids.js";
import type { Scan } from "../records/scan.js";
import { questionsOf, type Task } from "../records/task.js";
import type { Call } from "../records/trace.js";
import type { Workspace } from "../records/workspace.js";
import { canonicalJson } from "../util/hash.js";
import { makeCell, type Slot } from "./cell.js";
import { type Asking, Library } from "./library.js";
import { askedOf, roleOf, settingOf } from "./occasion.js";

/** What to ask, and the scan that gets the answers. */
export interface Quiz<M extends ModelConfig = ModelConfig> {
  scan: Scan & { api: string };
  docs: readonly Doc[];
  tasks: readonly Task[];
  models: readonly M[];
  replicates: number;
  /** Both by default, closed-book first. */
  conditions?: readonly Condition[];
  /**
   * Earlier scans, newest first, whose answers to identical prompts stand in for new calls: closed-book ones, and
   * open-book ones too where the fingerprint is the same.
   */
  reuse?: readonly Scan[];
}

/** A slot with its prompts, one for each of the task's questions. */
export type Job<M extends ModelConfig = ModelConfig> = Slot<M> & { askings: Asking[]; occasions: Occasion[] };

export interface Plan<M extends ModelConfig> {
  /** How many of the quiz's cells the scan already has valid. */
  kept: number;
  reused: Cell[];
  jobs: Job<M>[];
}

function idOfSlot({ api, task, model, condition, replicate }: Slot): string {
  return cellId({ api, task: task.id, model: model.name, condition, replicate });
}

/** Replicates, and then tasks, vary fastest, so that calls with one prefix are neighbours. */
function* slotsOf<M extends ModelConfig>(quiz: Quiz<M>): Generator<Slot<M>> {
  const { id: scan, api } = quiz.scan;
  for (const condition of quiz.conditions ?? (["closed", "open"] as const)) {
    for (const model of quiz.models) {
      for (const task of quiz.tasks) {
        for (let replicate = 1; replicate <= quiz.replicates; replicate++) {
          yield { scan, api, task, model, condition, replicate, round: 1 };
        }
      }
    }
  }
}

/** Where the cell came out invalid before, each names the reply that made it so. */
function occasionsOf(quiz: Quiz, { task, condition, replicate }: Slot, invalid: Cell | undefined): Occasion[] {
  const shared = { ...settingOf(quiz.scan, quiz.reuse), role: roleOf(task, condition), replicate };
  return questionsOf(task).map((question, at) => {
    const call = invalid?.trace?.calls[at];
    const unusable = call && gradeTask({ ...task, ...question, pair: undefined }, [call]).outcome === "invalid";
    return { ...shared, question: askedOf(question), refused: unusable ? call.reply : undefined };
  });
}

function answersJob(calls: Call[], { askings, model }: Job): boolean {
  const same = (call: Call, { record }: Asking): boolean =>
    call.system === record.system &&
    call.question === record.question &&
    call.docs === record.docs &&
    canonicalJson(call.parameters) === canonicalJson(model.parameters);
  return calls.length === askings.length && calls.every((call, at) => same(call, askings[at] as Asking));
}

/** The earlier answer, graded against today's ground truth, which may have changed with the docs. */
function reusedCell(job: Job, earlier: Cell | undefined): Cell | undefined {
  if (!earlier?.trace || !answersJob(earlier.trace.calls, job)) return undefined;
  const calls = earlier.trace.calls.map((call, at) => ({ ...call, ...job.askings[at]?.record }));
  const cell = makeCell(job, { calls, reusedFrom: earlier.trace.reusedFrom ?? earlier.scan });
  return cell.outcome === "invalid" ? undefined : cell;
}

/** Finds the cells that are missing or invalid, and those among them that an earlier scan can fill. */
export function planQuiz<M extends ModelConfig>(
  workspace: Workspace,
  quiz: Quiz<M>,
  /** The ids of the cells that batches have taken on. */
  batched: ReadonlySet<string>,
): Plan<M> {
  const stored = readCells(workspace, quiz.scan.id);
  const library = new Library(quiz.docs);
  const plan: Plan<M> = { kept: 0, reused: [], jobs: [] };
  for (const slot of slotsOf(quiz)) {
    const id = idOfSlot(slot);
    if (batched.has(id)) continue;
    const cell = stored.get(id);
    if (cell && cell.outcome !== "invalid") plan.kept++;
    else {
      const askings = questionsOf(slot.task).map((question) => library.asking(question, slot.condition, slot.model));
      const occasions = occasionsOf(quiz, slot, cell);
      plan.jobs.push({ ...slot, round: cell ? (cell.round ?? 1) + 1 : 1, askings, occasions });
    }
  }
  for (const source of quiz.reuse ?? []) {
    const unchanged = source.fingerprint !== undefined && source.fingerprint === quiz.scan.fingerprint;
    const mayReuse = (job: Job): boolean => unchanged || job.condition === "closed";
    if (!plan.jobs.some(mayReuse)) continue;
    const earlier = readCells(workspace, source.id);
    plan.jobs = plan.jobs.filter((job) => {
      const cell = mayReuse(job) ? reusedCell(job, earlier.get(idOfSlot(job))) : undefined;
      if (cell) plan.reused.push(cell);
      return cell === undefined;
    });
  }
  return plan;
}
