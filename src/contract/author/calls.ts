import pLimit, { type LimitFunction } from "p-limit";
import type { Model, ModelConfig, Prompt, Reply, Waiting } from "../../models/model.js";
import { isOf } from "../../models/model.js";
import { costOf, costOfReply, estimateTokens } from "../../models/tokens.js";
import { mostCostOfProbe } from "../../models/window.js";
import { type Reading, readings } from "../../records/contract-store.js";
import { FORMAT } from "../../records/format.js";
import type { Surface } from "../../records/surface.js";
import type { Workspace } from "../../records/workspace.js";
import { CheckError, ServiceError } from "../../util/errors.js";
import { hashOf } from "../../util/hash.js";
import { type Progress, SILENT } from "../../util/progress.js";
import type { Ask, Role, Said } from "./consult.js";

/** Keeps calls under a cost. */
export interface Allowance {
  /** Sets aside the most that a call can cost, if that fits. */
  hold(most: number | null): boolean;
  /** Puts the real cost in its place. */
  release(most: number | null, cost: number | null): void;
}

export interface CallOptions {
  /** By default, docs. */
  surface?: Surface | undefined;
  /** A model that cannot be asked, as in a dry run, gives only its stored replies. With none, the last author's are used. */
  author?: Model | ModelConfig | undefined;
  allowance?: Allowance | undefined;
  concurrency?: number | undefined;
  progress?: Progress | undefined;
}

/** The next call could take the cost past the limit. */
export class OverBudget extends CheckError {}

/** One call gave no reply, as when a filter refuses these docs. Calls about another API may succeed. */
export class Unanswered extends ServiceError {}

const CUT = new Set(["length", "max_tokens"]);
const saidIn = ({ reply, stop }: Pick<Reply, "reply" | "stop">): Said => ({ reply, cut: CUT.has(stop ?? "") });

function mostCostOfCall(prompt: Prompt, model: ModelConfig): number | null {
  const most = costOf(
    { input: estimateTokens(prompt, "most"), cached: 0, output: model.maxOutputTokens },
    model.prices,
  );
  return most === null ? null : most + (mostCostOfProbe(prompt, model) ?? 0);
}

/** An author's calls about one API. Every reply is stored as it arrives, and no prompt is asked twice. */
export class AuthorCalls {
  /** Undefined where there is no author, and never was one. */
  readonly author: { name: string; budget: number } | undefined;
  /** The prompts that are needed and have no reply. */
  readonly wanted: Prompt[] = [];
  readonly tally = { stored: 0, asked: 0, cost: 0 as number | null };
  readonly #workspace: Workspace;
  readonly #api: string;
  readonly #options: CallOptions;
  readonly #model: Model | undefined;
  readonly #stored: Map<string, Reading>;
  readonly #limit: LimitFunction;
  readonly #running = new Set<Promise<unknown>>();
  #failure: unknown;

  constructor(workspace: Workspace, api: string, options: CallOptions = {}) {
    const { author, concurrency = workspace.settings.quiz.concurrency } = options;
    const all = readings.read(workspace, api, options.surface);
    const last = all.at(-1);
    this.author = author
      ? { name: author.name, budget: author.docsBudget }
      : last && { name: last.author, budget: last.budget };
    const latest = new Map(all.filter((each) => each.author === this.author?.name).map((each) => [each.prompt, each]));
    // A reply that was cut off is asked for again once there is more room.
    this.#stored = new Map([...latest].filter(([, { cutAt = Infinity }]) => cutAt >= (author?.maxOutputTokens ?? 0)));
    [this.#workspace, this.#api, this.#options] = [workspace, api, options];
    this.#model = author && "ask" in author ? author : undefined;
    this.#limit = pLimit(concurrency);
  }

  /** No author was named, so only stored replies are used. */
  get isReplay(): boolean {
    return this.#options.author === undefined;
  }

  get canAsk(): boolean {
    return this.#model !== undefined;
  }

  async #call(model: Model, role: Role, prompt: Prompt, key: string): Promise<Said | undefined> {
    const { allowance, progress = SILENT } = this.#options;
    const most = mostCostOfCall(prompt, model);
    // Calls under way usually cost less than was set aside for them.
    for (;;) {
      if (this.#failure) throw this.#failure;
      if (allowance?.hold(most) ?? true) break;
      if (this.#running.size === 0)
        throw new OverBudget(
          "The author's next call could take the cost past the limit. Run the command again to go on, with a higher limit if need be.",
        );
      await Promise.allSettled(this.#running);
    }
    const asking = this.#answer(model, role, prompt, key, most)
      .catch((error: unknown) => {
        // Before those that wait for money wake.
        this.#failure ??= error;
        throw error;
      })
      .finally(() => this.#running.delete(asking));
    this.#running.add(asking);
    const said: Said | undefined = await asking;
    if (said) progress.step(`Reading the docs of ${this.#api}`, this.tally.asked, undefined, "replies of the author");
    else this.wanted.push(prompt);
    return said;
  }

  async #answer(model: Model, role: Role, prompt: Prompt, key: string, most: number | null): Promise<Said | undefined> {
    const answer = await model.ask(prompt, { occasion: { api: this.#api, surface: this.#options.surface, role } });
    const { reply, stop, servedModel, usage, error } = answer;
    const cost = answer.pending ? 0 : costOfReply(answer, model.prices);
    this.#options.allowance?.release(most, cost);
    this.tally.cost = cost === null || this.tally.cost === null ? null : this.tally.cost + cost;
    if (answer.pending) return undefined;
    if (error !== undefined) throw new Unanswered(`The author ${model.name} failed on ${this.#api}. ${error}`);
    const at = this.#workspace.now().toISOString();
    const origin = { format: FORMAT, author: model.name, budget: model.docsBudget, role, prompt: key, at } as const;
    const cut = saidIn(answer).cut && { cutAt: model.maxOutputTokens };
    const reading = { ...origin, reply, stop, servedModel, usage, ...cut };
    await readings.add(this.#workspace, this.#api, [reading], this.#options.surface);
    this.#stored.set(key, reading);
    this.tally.asked++;
    return saidIn(reading);
  }

  readonly ask: Ask = async (role, prompt, { stored = false, amendment }) => {
    const keyOf = (again: boolean): string => hashOf([role, prompt.system, prompt.docs, prompt.question, again]);
    const key = keyOf(amendment !== undefined);
    const model = this.#model;
    // Where nobody can be asked again, the first reply stands.
    const known = this.#stored.get(key) ?? (model ? undefined : this.#stored.get(keyOf(false)));
    if (known) {
      this.tally.stored++;
      return saidIn(known);
    }
    if (stored) return undefined;
    const whole = amendment === undefined ? prompt : { ...prompt, question: `${prompt.question}\n\n${amendment}` };
    if (!model) return void this.wanted.push(whole);
    return this.#limit(() => this.#call(model, role, whole, key)).catch(async (error: unknown) => {
      this.#failure ??= error;
      // What is under way is paid for, so it is stored before the failure ends the work.
      await Promise.allSettled(this.#running);
      throw this.#failure;
    });
  };

  /** The files of the prompts that an exchange has yet to answer. */
  waiting(): Waiting[] {
    const roles: readonly Waiting["role"][] = ["author", "confirmer"];
    const own = { api: this.#api, surface: this.#options.surface, roles };
    return this.#model?.waiting?.(this.#failure ? undefined : own).filter((each) => isOf(each, own)) ?? [];
  }
}
