import { ServiceError } from "../util/errors.js";
import type { Fault } from "./faults.js";
import type { Prompt } from "./model.js";
import { type Attempted, MOST_FAILURES_IN_A_ROW } from "./retry.js";

/** More than the replicates of one question. */
export const MOST_ALIKE_IN_A_ROW = 5;

/** Nothing in it can be objected to, so a refusal of it is a refusal of the account or the request's form. */
const CONTROL: Prompt = { system: "Be brief.", docs: null, question: "Reply with the word OK." };

/** A refusal less what changes from call to call, such as a request's id. The status is kept. */
const gistOf = ({ status, message }: Fault): string => `${status} ${message.replace(/\S*\d\S*/g, "")}`;

/** Tells, from runs of failures, when no later call to a model can succeed. */
export class Runs {
  readonly #name: string;
  #failures = 0;
  #hasAnswered = false;
  #refusals = { gist: "", count: 0, most: MOST_ALIKE_IN_A_ROW };
  #control: Promise<void> | undefined;

  constructor(name: string) {
    this.#name = name;
  }

  /** Takes note of how a call ended, and throws if the run should stop. `send` makes another call. */
  async note(fault: Fault | undefined, send: (prompt: Prompt) => Promise<Attempted<unknown>>): Promise<void> {
    if (fault?.kind === "fatal" || fault?.kind === "unreachable") throw this.#stop(fault.message);
    this.#failures = fault?.kind === "transient" || fault?.kind === "limited" ? this.#failures + 1 : 0;
    if (fault && this.#failures >= MOST_FAILURES_IN_A_ROW) {
      throw this.#stop(
        `${MOST_FAILURES_IN_A_ROW} calls in a row failed. ${fault.message} Check the service, or lower --concurrency.`,
      );
    }
    const gist = fault?.kind === "refused" ? gistOf(fault) : "";
    this.#hasAnswered ||= fault === undefined;
    // A command may have fewer calls to make than a run takes.
    const most = this.#hasAnswered ? MOST_ALIKE_IN_A_ROW : 1;
    if (gist !== this.#refusals.gist) this.#refusals = { gist, count: 0, most };
    if (gist === "") return;
    if (++this.#refusals.count >= this.#refusals.most) {
      // One API's docs are in many prompts in a row, and a filter may refuse them all.
      this.#refusals.most = Math.max(MOST_ALIKE_IN_A_ROW, 2 * this.#refusals.most);
      this.#control ??= this.#askControl(gist, send).finally(() => {
        this.#control = undefined;
      });
    }
    await this.#control;
  }

  async #askControl(gist: string, send: (prompt: Prompt) => Promise<Attempted<unknown>>): Promise<void> {
    const result = await send(CONTROL);
    if (!("fault" in result) || gistOf(result.fault) !== gist) return;
    const { message, advice } = result.fault;
    throw this.#stop(`Every call is refused alike, even one that holds no docs. ${message} ${advice}`);
  }

  #stop(message: string): ServiceError {
    return new ServiceError(`${this.#name}: ${message}`);
  }
}
