import type { ModelConfig, Waiting } from "../models/model.js";
import { sumCosts } from "../models/tokens.js";
import type { Cell } from "../records/cell.js";
import type { Call } from "../records/trace.js";
import { type Budget, costOfCalls } from "./budget.js";

/** What a command did with a quiz's cells. */
export interface Tally {
  /** Valid before the command began. */
  kept: number;
  /** Filled from an earlier scan. */
  reused: number;
  /** Twins' closed-book cells, filled with the replies to their originals. */
  shared: number;
  asked: number;
  /** Of those asked. */
  invalid: number;
  /** In batches that the provider has not finished, or in an exchange that lacks their replies. */
  pending: number;
  /** Of those pending, the ones in batches. */
  batched: number;
  /** Still without an answer, as after a stop. */
  left: number;
  /** Null where a price or a token count is unknown. */
  cost: number | null;
}

export function emptyTally(): Tally {
  return { kept: 0, reused: 0, shared: 0, asked: 0, invalid: 0, pending: 0, batched: 0, left: 0, cost: 0 };
}

export function addTallies(a: Tally, b: Tally): Tally {
  return {
    kept: a.kept + b.kept,
    reused: a.reused + b.reused,
    shared: a.shared + b.shared,
    asked: a.asked + b.asked,
    invalid: a.invalid + b.invalid,
    pending: a.pending + b.pending,
    batched: a.batched + b.batched,
    left: a.left + b.left,
    cost: sumCosts([a.cost, b.cost]),
  };
}

/** Why a quiz ended early. What was answered is stored, and running it again goes on from there. */
export interface Stop {
  cause: "max-cost" | "provider";
  message: string;
}

export interface QuizResult extends Tally {
  stopped: Stop | null;
  /** The files of prompts that exchanges have yet to answer. */
  waiting: Waiting[];
  /** Why the first invalid cell was invalid. */
  firstError?: string;
}

export function budgetStop({ limit }: Budget): Stop {
  const message = `The next cell could take the cost past ${limit}. Run the command again to go on, with a higher limit if need be.`;
  return { cause: "max-cost", message };
}

/** Adds the cost of calls that this command made, and returns it. */
export function charge(result: Tally, calls: readonly Call[], model: Pick<ModelConfig, "prices">): number | null {
  const cost = costOfCalls(calls, model);
  result.cost = sumCosts([result.cost, cost]);
  return cost;
}

/** Counts a cell that is on disk. */
export function countCell(result: QuizResult, cell: Cell): void {
  result.asked++;
  if (cell.outcome === "invalid") {
    result.invalid++;
    result.firstError ??= `${cell.model}: ${cell.error}`;
  }
}
