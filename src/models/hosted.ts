import type { Environment } from "../util/environment.js";
import { openBatches } from "./batches.js";
import { withinLimit } from "./bounded.js";
import { connectionOf } from "./connection.js";
import {
  failedReply,
  type Model,
  type ModelConfig,
  type Prompt,
  type Reply,
  UNKNOWN_USAGE,
  type Usage,
} from "./model.js";
import { Pace } from "./pace.js";
import { type Attempted, type RetryOptions, withRetries } from "./retry.js";
import { Runs } from "./runs.js";
import { checkReceipt } from "./tokens.js";
import { mayCut, WindowProbe } from "./window.js";
import type { Received } from "./wire.js";

/** A model behind HTTP. Readers, authors and proposers all ask through this, so the same rules hold for each. */
export async function openHosted(config: ModelConfig, env: Environment, options: RetryOptions): Promise<Model> {
  const connection = connectionOf(config, env);
  const { openWire } = await (config.provider === "anthropic" ? import("./anthropic.js") : import("./openai.js"));
  const wire = openWire(config, connection);
  const pace = new Pace(options.sleep);
  const runs = new Runs(config.name);
  const window = mayCut(config) ? new WindowProbe(config.name, options.warn) : undefined;
  const ask: Model["ask"] = async (prompt, { stop } = {}) => {
    const send = (sent: Prompt): Promise<Attempted<Received>> =>
      withRetries(config, connection, async (signal) => wire.read(await wire.send(sent, signal)), {
        ...options,
        stop,
        pace,
      });
    const checkUsage: Usage[] = [];
    const sendCheck: typeof send = async (sent) => {
      const checked = await send(sent);
      if ("value" in checked) checkUsage.push(checked.value.usage);
      else if (!checked.fault.turnedDown) checkUsage.push(UNKNOWN_USAGE);
      return checked;
    };
    const withChecks = (reply: Reply): Reply => (checkUsage.length > 0 ? { ...reply, checkUsage } : reply);
    const result = await send(prompt);
    await runs.note("fault" in result ? result.fault : undefined, sendCheck);
    if ("fault" in result) {
      const { message, turnedDown } = result.fault;
      return withChecks({ ...failedReply(message, result.attempts), ...(turnedDown && { turnedDown }) });
    }
    const reply = withinLimit({ ...result.value, attempts: result.attempts });
    return withChecks(checkReceipt(prompt, (await window?.check(prompt, reply, sendCheck)) ?? reply));
  };
  return { ...config, ask, batches: openBatches(config, connection, wire, options) };
}
