import { gradeTask } from "../graders/task.js";
import type { ModelConfig, Occasion } from "../models/model.js";
import { readCells } from "../records/artifacts.js";
import type { Cell, Condition } from "../records/cell.js";
import { type Doc, isForReaders } from "../records/corpus.js";
import { cellId } from "../records/ids.js";
import type { ReadingName, Scan } from "../records/scan.js";
import { questionsOf, type Task, type TaskSet } from "../records/task.js";
import { type Call, transcriptsOf } from "../records/trace.js";
import type { Workspace } from "../records/workspace.js";
import type { SiteMap } from "../surfaces/docs/site-map.js";
import { canonicalJson } from "../util/hash.js";
import { Journal } from "./browse/journal.js";
import { type Browsing, recallOf, resume } from "./browse/resume.js";
import { firstAsking } from "./browse/walk.js";
import { makeCell, type Slot } from "./cell.js";
import { Library } from "./library.js";
import { askedOf, roleOf, settingOf } from "./occasion.js";
import type { Asking } from "./prompt.js";

/** What to ask, and the scan that gets the answers. */
export interface Quiz<M extends ModelConfig = ModelConfig> {
  scan: Scan & { api: string };
  docs: readonly Doc[];
  tasks: readonly Task[];
  /** Asked on the docs under `masks`, and only where their originals are known. */
  twins?: readonly Task[] | undefined;
  masks?: Readonly<TaskSet["masks"]>;
  models: readonly M[];
  /** By model. Where absent, the docs are shown whole if they fit, and else in passages. */
  readings?: ReadonlyMap<string, ReadingName> | undefined;
  /** Where a model browses. */
  site?: SiteMap | undefined;
  replicates: number;
  /** Both by default, closed-book first. */
  conditions?: readonly Condition[];
  /**
   * Earlier scans, newest first, whose answers to identical prompts stand in for new calls: closed-book ones, and
   * open-book ones too where the fingerprint is the same.
   */
  reuse?: readonly Scan[];
}

/** A slot with its prompts, one for each of the task's questions. With `browsing`, they are the first of several. */
export type Job<M extends ModelConfig = ModelConfig> = Slot<M> & {
  askings: Asking[];
  occasions: Occasion[];
  browsing?: Browsing;
};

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
  journal: Journal;
  cellsOf(scan: string): ReadonlyMap<string, Cell>;
}

export function idOfSlot({ api, task, model, condition, replicate }: Slot): string {
  return cellId({ api, task: task.id, model: model.name, condition, replicate });
}

/** A cell that is asked again starts a new page of the journal. */
export const journalKey = (slot: Slot): string => `${idOfSlot(slot)} ${slot.round}`;

/** The library of the quiz's own docs, or of their copy under its masks. */
export function libraryOf({ site, docs: plain, masks = [] }: Quiz, masked?: readonly Doc[]): Library {
  const docs = (masked ?? plain).filter(isForReaders);
  const urls = plain.filter(isForReaders).map(({ url }) => url);
  return new Library(docs, site && { site, docs, urls, masks: masked ? masks : [] });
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

/**
 * A cell whose last turn failed goes on from the turns before it. One that lacked a page starts anew, since the same
 * turns would end the same way.
 */
function browsingJob<M extends ModelConfig>(quiz: Quiz, slot: Slot<M>, library: Library, held: Held): Job<M> {
  const browser = library.browser(slot.model);
  const questions = questionsOf(slot.task);
  const transcripts = transcriptsOf(held.cells.get(idOfSlot(slot))?.trace?.calls ?? []);
  const sound = transcripts.flatMap(({ turns }, at) => {
    if (gradeTask({ ...slot.task, ...questions[at], pair: undefined }, turns).outcome !== "invalid") return turns;
    return turns.some(({ step }) => step?.result === "unfetched") ? [] : turns.slice(0, -1);
  });
  const earlier = recallOf(sound);
  const recall: Browsing["recall"] = (record) => held.journal.get(journalKey(slot), record) ?? earlier(record);
  const occasions = occasionsOf(quiz, slot, undefined).map((occasion) =>
    slot.round === 1 ? occasion : { ...occasion, series: `${occasion.series ?? ""} round ${slot.round}` },
  );
  const askings = questions.map((question) => firstAsking(browser, question));
  return { ...slot, askings, occasions, browsing: { browser, recall } };
}

function jobOf<M extends ModelConfig>(quiz: Quiz, slot: Slot<M>, library: Library, held: Held): Job<M> {
  const { task, condition, model } = slot;
  const reading = condition === "open" ? quiz.readings?.get(model.name) : undefined;
  if (reading === "browse") return browsingJob(quiz, slot, library, held);
  const askings = questionsOf(task).map((question) => library.asking(question, condition, model, reading));
  return { ...slot, askings, occasions: occasionsOf(quiz, slot, held.cells.get(idOfSlot(slot))) };
}

function answersJob(calls: Call[], { askings }: Job): boolean {
  const same = (call: Call, { record }: Asking): boolean =>
    call.system === record.system && call.question === record.question && call.docs === record.docs;
  return calls.length === askings.length && calls.every((call, at) => same(call, askings[at] as Asking));
}

/** The earlier calls with today's records, if the job would put the very same prompts. */
function callsAgain(job: Job, calls: Call[]): Call[] | undefined {
  const { browsing, task, model, askings } = job;
  if (calls.some(({ parameters }) => canonicalJson(parameters) !== canonicalJson(model.parameters))) return undefined;
  if (!browsing)
    return answersJob(calls, job) ? calls.map((call, at) => ({ ...call, ...askings[at]?.record })) : undefined;
  const again = { ...browsing, recall: recallOf(calls.filter(({ error }) => error === undefined)) };
  const walks = questionsOf(task).map((question) => resume(again, question, model).at);
  return walks.every(({ done }) => done) ? walks.flatMap(({ value }) => value as Call[]) : undefined;
}

/** The earlier answer, graded against today's ground truth, which may have changed with the docs. */
function reusedCell(job: Job, earlier: Cell | undefined): Cell | undefined {
  const calls = earlier?.trace && callsAgain(job, earlier.trace.calls);
  if (!earlier?.trace || !calls) return undefined;
  const cell = makeCell(job, { calls, reusedFrom: earlier.trace.reusedFrom ?? earlier.scan });
  return cell.outcome === "invalid" ? undefined : cell;
}

export const nextRound = (invalid: Cell | undefined): number => (invalid ? (invalid.round ?? 1) + 1 : 1);

/** Finds the slots whose cells are missing or invalid, and those among them that an earlier scan can fill. */
export function planSlots<M extends ModelConfig>(
  quiz: Quiz<M>,
  slots: Iterable<Slot<M>>,
  held: Held,
  makeLibrary: () => Library = () => libraryOf(quiz),
): Plan<M> {
  const { cells, batched, cellsOf } = held;
  const plan: Plan<M> = { kept: 0, reused: [], jobs: [] };
  let made: Library | undefined;
  for (const slot of slots) {
    const id = idOfSlot(slot);
    if (batched.has(id)) continue;
    const cell = cells.get(id);
    if (cell && cell.outcome !== "invalid") plan.kept++;
    else {
      made ??= makeLibrary();
      plan.jobs.push(jobOf(quiz, { ...slot, round: nextRound(cell) }, made, held));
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
  const journal = new Journal(workspace, scan.id);
  return { cells: readCells(workspace, scan.id), batched, journal, cellsOf: (id) => readCells(workspace, id) };
}

/** The plan for a quiz's own tasks. Their answers decide which twins follow. */
export function planQuiz<M extends ModelConfig>(quiz: Quiz<M>, held: Held): Plan<M> {
  return planSlots(quiz, slotsOf(quiz, quiz.tasks), held);
}
