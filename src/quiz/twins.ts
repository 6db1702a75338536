import type { ModelConfig } from "../models/model.js";
import type { Cell } from "../records/cell.js";
import type { Doc } from "../records/corpus.js";
import { BASELINE } from "../records/ids.js";
import { questionsOf, type Task } from "../records/task.js";
import { maskDocs } from "../tasks/masks/apply.js";
import { makeCell, type Slot } from "./cell.js";
import { type Held, idOfSlot, libraryOf, nextRound, type Plan, planSlots, type Quiz, slotsOf } from "./plan.js";
import { questionText } from "./prompt.js";

/** Which twins are asked: those whose original is known, or all, which shows what masks themselves cost a model. */
export type TwinChoice = "known" | "all";

export interface TwinPlan<M extends ModelConfig> extends Plan<M> {
  /** Closed-book cells made from the reply to the original, whose prompt is the same. */
  shared: Cell[];
  /** How many more such cells wait for that reply. */
  deferred: number;
  /** The masked pages, where the plan adds anything. */
  docs: readonly Doc[];
}

/** As in the guard, the baseline counts only where it is alone. */
function countsFor(quiz: Quiz, { cells }: Held): (model: string) => boolean {
  const alone = [...quiz.models.map(({ name }) => name), ...[...cells.values()].map(({ model }) => model)].every(
    (name) => name === BASELINE,
  );
  return (model) => alone || model !== BASELINE;
}

/** The twins that are to be asked, given the cells so far. */
export function dueTwins(quiz: Quiz, held: Held, choice: TwinChoice = "known"): Task[] {
  const counts = countsFor(quiz, held);
  const passed = [...held.cells.values()].filter(
    ({ condition, outcome, model }) => condition === "closed" && outcome === "pass" && counts(model),
  );
  const known = new Set(passed.map(({ task }) => task));
  return (quiz.twins ?? []).filter(({ twinOf = "" }) => choice === "all" || known.has(twinOf));
}

/** The twins whose original lacks a closed-book answer, which may yet make it known. */
export function undecidedTwins(quiz: Quiz, held: Held): Task[] {
  const counts = countsFor(quiz, held);
  const lacking = [...slotsOf(quiz, quiz.tasks)].filter((slot) => {
    const outcome = held.cells.get(idOfSlot(slot))?.outcome ?? "invalid";
    return slot.condition === "closed" && counts(slot.model.name) && outcome === "invalid";
  });
  const open = new Set(lacking.map(({ task }) => task.id));
  return (quiz.twins ?? []).filter(({ twinOf = "" }) => open.has(twinOf));
}

/** The original, if a twin's slot would put the very same prompts. */
function askedAlike({ task, condition }: Slot, originals: readonly Task[]): Task | undefined {
  const original = condition === "closed" ? originals.find(({ id }) => id === task.twinOf) : undefined;
  const words = (each: Task): string => JSON.stringify(questionsOf(each).map(questionText));
  return original && words(original) === words(task) ? original : undefined;
}

/** As `planSlots`, for these twins on the masked docs. */
export function planTwins<M extends ModelConfig>(quiz: Quiz<M>, twins: readonly Task[], held: Held): TwinPlan<M> {
  const toAsk: Slot<M>[] = [];
  const shared: Cell[] = [];
  let deferred = 0;
  for (const slot of slotsOf(quiz, twins)) {
    const original = askedAlike(slot, quiz.tasks);
    const own = held.cells.get(idOfSlot(slot));
    if (!original || (own && own.outcome !== "invalid")) {
      toAsk.push(slot);
      continue;
    }
    const source = held.cells.get(idOfSlot({ ...slot, task: original }));
    if (!source?.trace) deferred++;
    else if (!own || source.outcome !== "invalid") {
      shared.push(makeCell({ ...slot, round: nextRound(own) }, { ...source.trace, sharedWith: original.id }));
    }
  }
  let docs: Doc[] | undefined;
  const masked = (): Doc[] => {
    docs ??= maskDocs(quiz.docs, quiz.masks ?? []);
    return docs;
  };
  const plan = planSlots(quiz, toAsk, held, () => libraryOf(quiz, masked()));
  const adds = plan.jobs.length + plan.reused.length + shared.length > 0;
  return { ...plan, shared, deferred, docs: adds ? masked() : [] };
}
