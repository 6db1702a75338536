import type { Prompt, Usage } from "../models/model.js";
import { type Caution, costOf, estimateTokens } from "../models/tokens.js";
import { mostCostOfProbe } from "../models/window.js";
import { cellId } from "../records/ids.js";
import type { Workspace } from "../records/workspace.js";
import { groupBy, sumBy } from "../util/collections.js";
import { batchedCells, openBatchesOf } from "./batch-store.js";
import { heldBy, type Job, planQuiz, type Quiz } from "./plan.js";
import { dueTwins, planTwins, type TwinChoice, undecidedTwins } from "./twins.js";

/** A bare value or one request. Reasoning can take far more, up to the output limit. */
const SHORT_REPLY_TOKENS = 60;
/** Characters in the instructions and the question of a task that is not written yet. */
const UNWRITTEN_PROMPT = 1200;

/** What one model has left to answer. Costs assume no cache hit, and are null where no prices are set. */
export interface Estimate {
  model: string;
  cells: number;
  calls: number;
  inputTokens: number;
  /** With short replies. */
  cost: number | null;
  /** With dense text, and every reply at the output limit. */
  mostCost: number | null;
  /** Of the cells, those of twins that are asked only if their originals turn out to be known. */
  possibleTwins?: number;
  /** Of the cells, the open-book ones. */
  openCells?: number;
}

/** As much of a job as its cost depends on. */
type Priced = Pick<Job, "model" | "condition"> & { askings: { prompt: Prompt }[] };

function inputTokens({ askings }: Priced, caution: Caution): number {
  return sumBy(askings, ({ prompt }) => estimateTokens(prompt, caution));
}

function costWith(job: Priced, caution: Caution): number | null {
  const { prices, maxOutputTokens } = job.model;
  const outputTokens = Math.min(maxOutputTokens, caution === "most" ? Infinity : SHORT_REPLY_TOKENS);
  const input = inputTokens(job, caution);
  // Writing to the cache can cost more than not using it.
  const written = prices && job.condition === "open" && (prices.cacheWrite ?? 0) > prices.input ? input : 0;
  const usage: Usage = { input, cached: 0, cacheWrite: written, output: job.askings.length * outputTokens };
  return costOf(usage, prices);
}

/** What a cost limit sets aside. Few cells need a probe, but any may. */
export function mostCostOf(job: Job): number | null {
  return sumCosts([costWith(job, "most"), ...job.askings.map(({ prompt }) => mostCostOfProbe(prompt, job.model))]);
}

/** A sum is unknown if any of its parts is. */
export function sumCosts(costs: readonly (number | null)[]): number | null {
  return costs.includes(null) ? null : sumBy(costs, (cost) => cost ?? 0);
}

export function mergeEstimates(estimates: readonly Estimate[]): Estimate[] {
  return [...groupBy(estimates, ({ model }) => model)].map(([model, own]) => ({
    model,
    cells: sumBy(own, ({ cells }) => cells),
    calls: sumBy(own, ({ calls }) => calls),
    inputTokens: sumBy(own, (each) => each.inputTokens),
    cost: sumCosts(own.map(({ cost }) => cost)),
    mostCost: sumCosts(own.map(({ mostCost }) => mostCost)),
    possibleTwins: sumBy(own, ({ possibleTwins = 0 }) => possibleTwins),
    openCells: sumBy(own, ({ openCells = 0 }) => openCells),
  }));
}

function estimateCell(job: Priced, isPossibleTwin: boolean): Estimate {
  return {
    model: job.model.name,
    cells: 1,
    calls: job.askings.length,
    inputTokens: inputTokens(job, "usual"),
    cost: costWith(job, "usual"),
    mostCost: costWith(job, "most"),
    possibleTwins: Number(isPossibleTwin),
    openCells: Number(job.condition === "open"),
  };
}

/** What so many further tasks would add, each with a masked twin. */
export function estimateUnwritten({ docs, models, replicates }: Quiz, tasks: number): Estimate[] {
  const whole = docs.map(({ text }) => text).join("\n");
  return models.flatMap((model) => {
    const shown = whole.length <= model.docsBudget ? whole : whole.slice(0, model.passageBudget);
    const cell = (condition: Job["condition"], isTwin: boolean): Estimate => {
      const prompt = { system: "", docs: condition === "open" ? shown : null, question: " ".repeat(UNWRITTEN_PROMPT) };
      return estimateCell({ model, condition, askings: [{ prompt }] }, isTwin);
    };
    const cells = [cell("closed", false), cell("open", false), cell("open", true)];
    return Array.from({ length: tasks * replicates }, () => cells).flat();
  });
}

/** What `runQuiz` would ask, by model, counting every twin that may yet fall due. Nothing is called or stored. */
export function estimateQuiz(workspace: Workspace, quiz: Quiz, choice?: TwinChoice): Estimate[] {
  const stored = heldBy(workspace, quiz, batchedCells(quiz.scan.api, openBatchesOf(workspace, quiz.scan.id)));
  const { jobs, reused } = planQuiz(quiz, stored);
  const held = { ...stored, cells: new Map([...stored.cells, ...reused.map((cell) => [cellId(cell), cell] as const)]) };
  const due = dueTwins(quiz, held, choice);
  const perhaps = undecidedTwins(quiz, held).filter((twin) => !due.includes(twin));
  return mergeEstimates(
    [...jobs, ...planTwins(quiz, [...due, ...perhaps], held).jobs].map((job) =>
      estimateCell(job, perhaps.includes(job.task)),
    ),
  );
}
