import type { Settings } from "../records/settings.js";
import { ServiceError } from "../util/errors.js";
import { readLexically } from "./baseline.js";
import { openBatches } from "./batches.js";
import { configureModel, configureModels, defaultSpecs } from "./config.js";
import { type Environment, failedReply, type Model, type ModelConfig, UNKNOWN_USAGE } from "./model.js";
import { type RetryOptions, withRetries } from "./retry.js";
import { checkReceipt } from "./tokens.js";
import type { Received } from "./wire.js";

/** So many calls in a row that use up their attempts mean that the service is down. */
const MOST_FAILURES_IN_A_ROW = 30;

function openBaseline(config: ModelConfig): Model {
  const rest = { stop: "stop", servedModel: config.name, usage: UNKNOWN_USAGE, attempts: 1 };
  return { ...config, ask: async (prompt) => ({ reply: readLexically(prompt), ...rest }) };
}

/** Makes a configured model ready to ask. No connection opens before the first call. */
export async function connect(config: ModelConfig, env: Environment, options: RetryOptions = {}): Promise<Model> {
  if (config.provider === "baseline") return openBaseline(config);
  const { connectionOf } = await import("./connection.js");
  const connection = connectionOf(config, env);
  const { openWire } = await (config.provider === "anthropic" ? import("./anthropic.js") : import("./openai.js"));
  const wire = openWire(config, connection);
  let failures = 0;
  const ask: Model["ask"] = async (prompt, stop) => {
    const send = async (signal: AbortSignal): Promise<Received> => wire.read(await wire.send(prompt, signal));
    const result = await withRetries(config, connection, send, { ...options, stop });
    failures = "fault" in result && result.fault.kind === "transient" ? failures + 1 : 0;
    if ("value" in result) return checkReceipt(prompt, { ...result.value, attempts: result.attempts });
    const { kind, message } = result.fault;
    if (kind === "fatal" || kind === "unreachable") throw new ServiceError(`${config.name}: ${message}`);
    if (failures < MOST_FAILURES_IN_A_ROW) return failedReply(message, result.attempts);
    throw new ServiceError(
      `${config.name}: ${MOST_FAILURES_IN_A_ROW} calls in a row failed. ${message} Check the service, or lower --concurrency.`,
    );
  };
  return { ...config, ask, batches: openBatches(config, connection, wire, options) };
}

/** Opens a model by its spec. Keys and addresses come from `env` alone. */
export async function openModel(
  spec: string,
  settings: Settings,
  env: Environment,
  options: RetryOptions = {},
): Promise<Model> {
  return connect(configureModel(spec, settings), env, options);
}

/** Opens the models given, or with none, the default ones. */
export async function openModels(
  specs: readonly string[],
  settings: Settings,
  env: Environment,
  options: RetryOptions = {},
): Promise<Model[]> {
  const configs = configureModels(specs.length > 0 ? specs : defaultSpecs(settings, env), settings);
  return Promise.all(configs.map((config) => connect(config, env, options)));
}
