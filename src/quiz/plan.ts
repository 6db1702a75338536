import { gradeTask } from "../graders/task.js";
import type { ModelConfig, Occasion } from "../models/model.js";
import { readCells } from "../records/artifacts.js";
import type { Cell, Condition } from "../records/cell.js";
import type { Doc } from "../records/corpus.js";
import { cellId } from "../records/ids.js";
import type { Scan } from "../records/scan.js";
import { questionsOf, type Task, type TaskSet } from "../records/task.js";
import { type Call, transcriptsOf } from "../records/trace.js";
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
  /** Asked on the docs under `masks`, and only where their originals are known. */
  twins?: readonly Task[] | undefined;
  masks?: Readonly<TaskSet["masks"]>;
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

/** What the workspace already holds. */
export interface Held {
  /** The scan's own, by id. */
  cells: ReadonlyMap<string, Cell>;
  batched: ReadonlySet<string>;
  cellsOf(scan: string): ReadonlyMap<string, Cell>;
}

export function idOfSlot({ api, task, model, condition, replicate }: Slot): string {
  return cellId({ api, task: task.id, model: model.name, condition, replicate });
}

/** Replicates, and then tasks, vary fastest, so that calls with one prefix are neighbours. */
export function* slotsOf<M extends ModelConfig>(quiz: Quiz<M>, tasks: readonly Task[]): Generator<Slot<M>> {
  const { id: scan, api } = quiz.scan;
  for (const condition of quiz.conditions ?? (["closed", "open"] as const)) {
    for (const model of quiz.models) {
      for (const task of tasks) {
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
  const transcripts = transcriptsOf(invalid?.trace?.calls ?? []);
  return questionsOf(task).map((question, at) => {
    const call = transcripts[at]?.last;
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

export const nextRound = (invalid: Cell | undefined): number => (invalid ? (invalid.round ?? 1) + 1 : 1);

/** Finds the slots whose cells are missing or invalid, and those among them that an earlier scan can fill. */
export function planSlots<M extends ModelConfig>(
  quiz: Quiz<M>,
  slots: Iterable<Slot<M>>,
  { cells, batched, cellsOf }: Held,
  makeLibrary: () => Library = () => new Library(quiz.docs),
): Plan<M> {
  const plan: Plan<M> = { kept: 0, reused: [], jobs: [] };
  let made: Library | undefined;
  for (const slot of slots) {
    const id = idOfSlot(slot);
    if (batched.has(id)) continue;
    const cell = cells.get(id);
    if (cell && cell.outcome !== "invalid") plan.kept++;
    else {
      made ??= makeLibrary();
      const library = made;
      const askings = questionsOf(slot.task).map((question) => library.asking(question, slot.condition, slot.model));
      plan.jobs.push({ ...slot, round: nextRound(cell), askings, occasions: occasionsOf(quiz, slot, cell) });
    }
  }
  for (const source of quiz.reuse ?? []) {
    const unchanged = source.fingerprint !== undefined && source.fingerprint === quiz.scan.fingerprint;
    const mayReuse = (job: Job): boolean => unchanged || job.condition === "closed";
    if (!plan.jobs.some(mayReuse)) continue;
    const earlier = cellsOf(source.id);
    plan.jobs = plan.jobs.filter((job) => {
      const cell = mayReuse(job) ? reusedCell(job, earlier.get(idOfSlot(job))) : undefined;
      if (cell) plan.reused.push(cell);
      return cell === undefined;
    });
  }
  return plan;
}

/** `batched` are the ids of the cells that batches have taken on. */
export function heldBy(workspace: Workspace, { scan }: Quiz, batched: ReadonlySet<string>): Held {
  return { cells: readCells(workspace, scan.id), batched, cellsOf: (id) => readCells(workspace, id) };
}

/** The plan for a quiz's own tasks. Their answers decide which twins follow. */
export function planQuiz<M extends ModelConfig>(quiz: Quiz<M>, held: Held): Plan<M> {
  return planSlots(quiz, slotsOf(quiz, quiz.tasks), held);
}
