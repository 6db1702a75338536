import { openBatches } from "./batches.js";
import { withinLimit } from "./bounded.js";
import { connectionOf } from "./connection.js";
import { type Environment, failedReply, type Model, type ModelConfig, type Prompt } from "./model.js";
import { Pace } from "./pace.js";
import { type Attempted, type RetryOptions, withRetries } from "./retry.js";
import { Runs } from "./runs.js";
import { checkReceipt } from "./tokens.js";
import { WindowProbe } from "./window.js";
import type { Received } from "./wire.js";

/** A model behind HTTP. Readers, authors and proposers all ask through this, so the same rules hold for each. */
export async function openHosted(config: ModelConfig, env: Environment, options: RetryOptions): Promise<Model> {
  const connection = connectionOf(config, env);
  const { openWire } = await (config.provider === "anthropic" ? import("./anthropic.js") : import("./openai.js"));
  const wire = openWire(config, connection);
  const pace = new Pace(options.sleep);
  const runs = new Runs(config.name);
  // The providers' own services refuse a prompt that is too long.
  const window = config.provider === "server" ? new WindowProbe(config.name, options.warn) : undefined;
  const ask: Model["ask"] = async (prompt, { stop } = {}) => {
    const send = (sent: Prompt): Promise<Attempted<Received>> =>
      withRetries(config, connection, async (signal) => wire.read(await wire.send(sent, signal)), {
        ...options,
        stop,
        pace,
      });
    const result = await send(prompt);
    await runs.note("fault" in result ? result.fault : undefined, send);
    if ("fault" in result) {
      const { message, turnedDown } = result.fault;
      return { ...failedReply(message, result.attempts), ...(turnedDown && { turnedDown }) };
    }
    const reply = withinLimit({ ...result.value, attempts: result.attempts });
    return checkReceipt(prompt, (await window?.check(prompt, reply, send)) ?? reply);
  };
  return { ...config, ask, batches: openBatches(config, connection, wire, options) };
}
