import type { ModelConfig } from "../models/model.js";
import type { Cell } from "../records/cell.js";
import { count } from "../records/text.js";
import { costOfCalls } from "./budget.js";
import { sumCosts } from "./estimate.js";

/** What a command did with a quiz's cells. */
export interface Tally {
  /** Valid before the command began. */
  kept: number;
  /** Filled from an earlier scan. */
  reused: number;
  asked: number;
  /** Of those asked. */
  invalid: number;
  /** Still without an answer, as after a stop. */
  left: number;
  /** Null where a price or a token count is unknown. */
  cost: number | null;
}

export function emptyTally(): Tally {
  return { kept: 0, reused: 0, asked: 0, invalid: 0, left: 0, cost: 0 };
}

export function addTallies(a: Tally, b: Tally): Tally {
  return {
    kept: a.kept + b.kept,
    reused: a.reused + b.reused,
    asked: a.asked + b.asked,
    invalid: a.invalid + b.invalid,
    left: a.left + b.left,
    cost: sumCosts([a.cost, b.cost]),
  };
}

/** Counts a cell that is on disk, and returns its cost. */
export function countCell(tally: Tally, cell: Cell, model: Pick<ModelConfig, "prices">): number | null {
  const cost = costOfCalls(cell.trace?.calls ?? [], model);
  tally.asked++;
  tally.left--;
  if (cell.outcome === "invalid") tally.invalid++;
  tally.cost = sumCosts([tally.cost, cost]);
  return cost;
}

export function invalidWarning(api: string, invalid: number, first: Cell): string {
  return `${api}: ${count(invalid, "cell")} came back invalid, and the same command asks for such cells again. The first, from ${first.model}: ${first.error}`;
}
