import type { Prompt, Usage } from "../models/model.js";
import { type Caution, costOf, estimateTokens, sumCosts, tokensIn } from "../models/tokens.js";
import { mostCostOfProbe } from "../models/window.js";
import { cellId } from "../records/ids.js";
import { questionsOf } from "../records/task.js";
import { STEPS } from "../records/trace.js";
import type { Workspace } from "../records/workspace.js";
import { groupBy, sumBy } from "../util/collections.js";
import { batchedCells, openBatchesOf } from "./batch-store.js";
import type { Browser } from "./browse/browser.js";
import { resume } from "./browse/resume.js";
import { browsingSystem, LONGEST_LOG_LINE } from "./browse/walk.js";
import { heldBy, type Job, libraryOf, planQuiz, type Quiz } from "./plan.js";
import { dueTwins, planTwins, type TwinChoice, undecidedTwins } from "./twins.js";

/** A bare value or one request. Reasoning can take far more, up to the output limit. */
const SHORT_REPLY_TOKENS = 60;
/** Three steps and the answer. */
export const USUAL_TURNS = 4;
/** Characters in the instructions and the question of a task that is not written yet. */
const UNWRITTEN_PROMPT = 1200;

/** What one model has left to answer. Costs assume no cache hit, and are null where no prices are set. */
export interface Estimate {
  model: string;
  cells: number;
  calls: number;
  /** With every browsing reader taking all its steps. */
  mostCalls?: number;
  inputTokens: number;
  /** With short replies. */
  cost: number | null;
  /** With dense text, all steps taken, and every reply at the output limit. */
  mostCost: number | null;
  /** Of the cells, those of twins that are asked only if their originals turn out to be known. */
  possibleTwins?: number;
  /** Of the cells, the open-book ones. */
  openCells?: number;
}

/** The prompts that a cell is expected to take, and the most that it can. */
interface Priced extends Pick<Job, "model" | "condition"> {
  tokens: Record<Caution, number[]>;
}

const tokensOf = (prompts: readonly Prompt[]): Priced["tokens"] => ({
  usual: prompts.map((prompt) => estimateTokens(prompt, "usual")),
  most: prompts.map((prompt) => estimateTokens(prompt, "most")),
});

/** Each further turn holds one more view, until the docs fill the budget. `taken` turns are answered already. */
function turnsFrom(prompt: Prompt, taken: number, browser: Browser): Priced["tokens"] {
  const { usual, most, full } = browser.viewBytes;
  const shown = Buffer.byteLength(prompt.docs ?? "");
  const turns = (caution: Caution, total: number, view: number, logLine: number): number[] =>
    Array.from({ length: Math.max(1, total - taken) }, (_, at) => {
      const more = Math.min(at * view, Math.max(0, full - shown)) + at * logLine;
      return estimateTokens(prompt, caution) + tokensIn(more, caution);
    });
  return { usual: turns("usual", USUAL_TURNS, usual, 0), most: turns("most", STEPS, most, LONGEST_LOG_LINE) };
}

function together(all: readonly Priced["tokens"][]): Priced["tokens"] {
  return { usual: all.flatMap(({ usual }) => usual), most: all.flatMap(({ most }) => most) };
}

/** All that is left of a job. */
function pricedOf({ model, condition, askings, browsing, task }: Job): Priced {
  if (!browsing) return { model, condition, tokens: tokensOf(askings.map(({ prompt }) => prompt)) };
  const left = questionsOf(task).flatMap((question) => {
    const { at } = resume(browsing, question, model);
    return at.done ? [] : turnsFrom(at.value.prompt, (at.value.record.turn ?? 1) - 1, browsing.browser);
  });
  return { model, condition, tokens: together(left) };
}

function costWith({ model, condition, tokens }: Priced, caution: Caution): number | null {
  const { prices, maxOutputTokens } = model;
  const outputTokens = Math.min(maxOutputTokens, caution === "most" ? Infinity : SHORT_REPLY_TOKENS);
  const input = sumBy(tokens[caution], Number);
  // Writing to the cache can cost more than not using it.
  const written = prices && condition === "open" && (prices.cacheWrite ?? 0) > prices.input ? input : 0;
  const usage: Usage = { input, cached: 0, cacheWrite: written, output: tokens[caution].length * outputTokens };
  return costOf(usage, prices);
}

/** What a cost limit sets aside for the job's `askings`. Few need a probe, but any may. */
export function mostCostOf({ model, condition, askings }: Job): number | null {
  const prompts = askings.map(({ prompt }) => prompt);
  const own = costWith({ model, condition, tokens: tokensOf(prompts) }, "most");
  return sumCosts([own, ...prompts.map((prompt) => mostCostOfProbe(prompt, model))]);
}

export function mergeEstimates(estimates: readonly Estimate[]): Estimate[] {
  return [...groupBy(estimates, ({ model }) => model)].map(([model, own]) => ({
    model,
    cells: sumBy(own, ({ cells }) => cells),
    calls: sumBy(own, ({ calls }) => calls),
    mostCalls: sumBy(own, ({ calls, mostCalls = calls }) => mostCalls),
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
    calls: job.tokens.usual.length,
    mostCalls: job.tokens.most.length,
    inputTokens: sumBy(job.tokens.usual, Number),
    cost: costWith(job, "usual"),
    mostCost: costWith(job, "most"),
    possibleTwins: Number(isPossibleTwin),
    openCells: Number(job.condition === "open"),
  };
}

/** What so many further tasks would add, each with a masked twin. */
export function estimateUnwritten(quiz: Quiz, tasks: number): Estimate[] {
  const { docs, models, replicates, readings } = quiz;
  const whole = docs.map(({ text }) => text).join("\n");
  return (tasks === 0 ? [] : models).flatMap((model) => {
    const reading = readings?.get(model.name) ?? (whole.length <= model.docsBudget ? "whole" : "passages");
    const closed = { system: "", docs: null, question: " ".repeat(UNWRITTEN_PROMPT) };
    const browser = reading === "browse" ? libraryOf(quiz).browser(model) : undefined;
    const open = browser
      ? turnsFrom({ ...closed, system: browsingSystem(browser), docs: browser.start().view?.text ?? "" }, 0, browser)
      : tokensOf([{ ...closed, docs: reading === "whole" ? whole : whole.slice(0, model.passageBudget) }]);
    const cell = (condition: Job["condition"], isTwin: boolean): Estimate =>
      estimateCell({ model, condition, tokens: condition === "open" ? open : tokensOf([closed]) }, isTwin);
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
      estimateCell(pricedOf(job), perhaps.includes(job.task)),
    ),
  );
}
