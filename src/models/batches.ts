import { OVERLONG_REPLY } from "../records/overlong.js";
import { ServiceError } from "../util/errors.js";
import { withinLimit } from "./bounded.js";
import type { Connection } from "./connection.js";
import { quoted } from "./faults.js";
import { type Batches, failedReply, type ModelConfig, type Prompt, type Reply } from "./model.js";
import { type Attempted, type RetryOptions, withRetries } from "./retry.js";
import { checkReceipt } from "./tokens.js";
import { type BatchResults, MalformedReply, type Wire } from "./wire.js";

/** Room for an item's id and the punctuation around it. */
const ITEM_OVERHEAD = 32;
/** A batch can be hundreds of megabytes, whatever the time-out for one reply. */
const TRANSFER_SECONDS = 1800;

const customId = (at: number): string => `call-${at}`;

export function openBatches(config: ModelConfig, connection: Connection, wire: Wire, options: RetryOptions): Batches {
  const transfer = { ...config, timeoutSeconds: TRANSFER_SECONDS };

  function settled<T>(doing: string, result: Attempted<T>): T {
    if ("value" in result) return result.value;
    throw new ServiceError(`${config.name}: ${doing} failed. ${result.fault.message}`);
  }

  function replyTo(prompt: Prompt, at: number, { items, otherwise }: BatchResults): Reply {
    const item = items.get(customId(at)) ?? { error: otherwise };
    if ("error" in item) {
      // Such a reply was made, and charged for.
      if (item.error === OVERLONG_REPLY) return failedReply(item.error, 1);
      return {
        ...failedReply(`The batch service gave no reply: ${quoted(item.error, connection)}`, 1),
        turnedDown: true,
      };
    }
    try {
      return checkReceipt(prompt, withinLimit({ ...wire.read(item.body), attempts: 1 }));
    } catch (error) {
      if (!(error instanceof MalformedReply)) throw error;
      return failedReply(`The batch's item is not a model's reply: ${quoted(error.message, connection)}`, 1);
    }
  }

  return {
    limits: wire.batchLimits,
    sizeOf: (prompt) => Buffer.byteLength(JSON.stringify(wire.batchItem("", prompt))) + ITEM_OVERHEAD,
    async submit(prompts) {
      const items = prompts.map((prompt, at) => wire.batchItem(customId(at), prompt));
      // A second attempt could make, and pay for, a second batch.
      const once = { ...transfer, attempts: 1 };
      return settled("submitting a batch", await withRetries(once, connection, (signal) => wire.submit(items, signal)));
    },
    async collect(id, prompts) {
      const attempted = await withRetries(transfer, connection, (signal) => wire.collect(id, signal), options);
      const results = settled(`collecting the batch ${id}`, attempted);
      if (results && "cap" in results) return { ...results, message: quoted(results.message, connection) };
      return results && prompts.map((prompt, at) => replyTo(prompt, at, results));
    },
  };
}
