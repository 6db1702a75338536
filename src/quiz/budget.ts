import type { ModelConfig } from "../models/model.js";
import { costOfReply, sumCosts } from "../models/tokens.js";
import type { Call } from "../records/trace.js";
import { InputError } from "../util/errors.js";
import { mostCostOf } from "./estimate.js";
import type { Job } from "./plan.js";

export function moneyText(cost: number | null): string {
  if (cost === null) return "unknown";
  return cost === 0 || cost >= 0.1 ? cost.toFixed(2) : String(Number(cost.toPrecision(2)));
}

export function costOfCalls(calls: readonly Call[], { prices }: Pick<ModelConfig, "prices">): number | null {
  return prices ? sumCosts(calls.map((call) => costOfReply(call, prices))) : null;
}

/** Keeps the calls of one command under a cost. A cell starts only if the most that it can cost still fits. */
export class Budget {
  readonly limit: number;
  #committed = 0;

  constructor(limit: number, models: readonly ModelConfig[]) {
    const unpriced = models.find(({ prices }) => prices === undefined);
    if (unpriced) {
      throw new InputError(
        `A cost limit needs the prices of ${unpriced.name}. In doclift.json, give them per million tokens: "models": {"${unpriced.name}": {"prices": {"input": …, "output": …}}}.`,
      );
    }
    this.limit = limit;
  }

  /** Sets aside the most that the job can cost, if that fits. */
  reserve(job: Job): boolean {
    return this.hold(mostCostOf(job));
  }

  hold(most: number | null): boolean {
    if (most === null || (most > 0 && this.#committed + most > this.limit)) return false;
    this.#committed += most;
    return true;
  }

  /** Puts the real cost in its place. Where that is unknown, the most stands. */
  settle(job: Job, cost: number | null): void {
    this.release(mostCostOf(job), cost);
  }

  release(most: number | null, cost: number | null): void {
    if (cost !== null) this.#committed += cost - (most ?? 0);
  }
}
