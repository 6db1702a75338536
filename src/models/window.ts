import { ServiceError } from "../util/errors.js";
import { sha256 } from "../util/hash.js";
import type { ModelConfig, Prompt, Reply } from "./model.js";
import type { Attempted } from "./retry.js";
import { MOST_ALIKE_IN_A_ROW } from "./runs.js";
import { costOf, countPieces, estimateTokens } from "./tokens.js";
import type { Received } from "./wire.js";

/** No server's window is smaller. */
const SMALLEST_WINDOW = 1024;
/** One token, for every tokenizer. */
const PAD = " the";
/** Of the prompt's tokens. It is the margin for later prompts that take more tokens for their length. */
const PADDING = 0.5;
/** A later prompt may be so much larger than one that was seen to fit. */
const LEEWAY = 1.1;

type Send = (prompt: Prompt) => Promise<Attempted<Received>>;

/** The providers' own services refuse a prompt that is too long. */
export const mayCut = ({ provider }: ModelConfig): boolean => provider === "server";

/** The most that probing the window for this prompt can cost. */
export function mostCostOfProbe(prompt: Prompt, model: ModelConfig): number | null {
  const tokens = estimateTokens(prompt, "most");
  if (!mayCut(model) || tokens <= SMALLEST_WINDOW) return 0;
  return costOf({ input: Math.ceil((1 + PADDING) * tokens), cached: 0, output: model.maxOutputTokens }, model.prices);
}

/**
 * Some servers drop what does not fit their window, and answer 200. They then count the same number of tokens however
 * long the prompt is, so a prompt is sent once more, padded: if the count stays, it was cut. This needs no skill of the model.
 */
export class WindowProbe {
  readonly #name: string;
  readonly #warn: (message: string) => void;
  /** The size up to which prompts need no probe: by two estimates, and by the server's count. */
  #fits = { tokens: SMALLEST_WINDOW, pieces: SMALLEST_WINDOW, counted: SMALLEST_WINDOW };
  /** The counts of prompts that were cut, and the prompts that fit with little to spare. */
  readonly #cutTo = new Set<number>();
  readonly #barelyFit = new Set<string>();
  #cuts = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(name: string, warn: (message: string) => void = () => {}) {
    this.#name = name;
    this.#warn = warn;
  }

  /** The reply, with an error if its prompt was cut. A run of cuts throws. */
  async check(prompt: Prompt, reply: Reply, send: Send): Promise<Reply> {
    // One at a time, since one probe usually settles the prompts behind it.
    const checking = this.#queue.then(() => this.#faultOf(prompt, reply.usage.input, send));
    this.#queue = checking.catch(() => {});
    const error = await checking;
    this.#cuts = error === undefined ? 0 : this.#cuts + 1;
    if (error === undefined) return reply;
    if (this.#cuts >= MOST_ALIKE_IN_A_ROW) throw new ServiceError(`${this.#name}: ${error}`);
    return { ...reply, error };
  }

  #probeNoMore(warning?: string): undefined {
    if (warning) this.#warn(`${this.#name} ${warning}, so a prompt that it cuts would go unseen. Try "doclift probe".`);
    this.#fits = { tokens: Infinity, pieces: Infinity, counted: Infinity };
    return undefined;
  }

  async #faultOf(prompt: Prompt, counted: number | null, send: Send): Promise<string | undefined> {
    const tokens = estimateTokens(prompt, "most");
    if (tokens <= SMALLEST_WINDOW || this.#fits.tokens === Infinity) return undefined;
    if (counted === null) return this.#probeNoMore("counts no tokens");
    const cut = `The prompt was cut: the server counts ${counted} tokens, however much is added. Widen its window (for Ollama, OLLAMA_CONTEXT_LENGTH), or lower the model's docsBudget.`;
    if (this.#cutTo.has(counted)) return cut;
    const pieces = countPieces(prompt);
    if (tokens <= this.#fits.tokens && pieces <= this.#fits.pieces && counted < this.#fits.counted) return undefined;
    const key = sha256(`${counted} ${prompt.docs} ${prompt.question}`);
    if (this.#barelyFit.has(key)) return undefined;

    const added = Math.ceil(PADDING * Math.max(counted, SMALLEST_WINDOW / 2));
    const result = await send({ ...prompt, question: `${PAD.repeat(added)}\n\n${prompt.question}` });
    if ("fault" in result) {
      // A server that refuses what is too long does not cut it.
      if (result.fault.kind === "prompt" && result.fault.turnedDown) return this.#probeNoMore();
      if (result.fault.kind === "refused") return this.#probeNoMore("refused the probe of its window");
      return `The server's window could not be probed. ${result.fault.message}`;
    }
    const { input } = result.value.usage;
    if (input === null) return "The server's window could not be probed: it counted no tokens.";
    const growth = (input - counted) / added;
    if (Math.abs(growth) < 0.05) {
      this.#cutTo.add(counted);
      return cut;
    }
    if (growth < 0.9) this.#barelyFit.add(key);
    else {
      const larger = (size: number, known: number): number => Math.max(known, LEEWAY * size);
      this.#fits = {
        tokens: larger(tokens, this.#fits.tokens),
        pieces: larger(pieces, this.#fits.pieces),
        counted: Math.max(input, this.#fits.counted),
      };
    }
    return undefined;
  }
}
