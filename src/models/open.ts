import { modelName } from "../records/ids.js";
import type { Settings } from "../records/settings.js";
import { InputError, ServiceError } from "../util/errors.js";
import { readLexically } from "./baseline/baseline.js";
import { openBatches } from "./batches.js";
import { configureModel, configureModels, defaultSpecs } from "./config.js";
import { type Environment, failedReply, type Model, type ModelConfig, UNKNOWN_USAGE } from "./model.js";
import { type ModelSource, openOwn } from "./own.js";
import { MOST_FAILURES_IN_A_ROW, type RetryOptions, withRetries } from "./retry.js";
import { checkReceipt } from "./tokens.js";
import type { Received } from "./wire.js";

export interface OpenOptions extends RetryOptions {
  /** The workspace's folder, where an exchange keeps its files. */
  root?: string | undefined;
  /** The spec came from the command line or the library's caller, not from a file. Only then may it run a program. */
  named?: boolean | undefined;
}

const notNamed = (name: string): string =>
  `${name} is not run: a program runs only when the command line names it, as in "${name}@PROGRAM ARGS".`;

function openBaseline(config: ModelConfig): Model {
  const rest = { stop: "stop", servedModel: config.name, usage: UNKNOWN_USAGE, attempts: 1 };
  return {
    ...config,
    ask: async ({ docs }, { occasion } = {}) => ({ reply: readLexically(docs, occasion?.question), ...rest }),
  };
}

/** Makes a configured model ready to ask. No connection opens before the first call. */
export async function connect(config: ModelConfig, env: Environment, options: OpenOptions = {}): Promise<Model> {
  if (config.provider === "baseline") return openBaseline(config);
  if (config.provider === "exchange") {
    const { root, warn = () => {} } = options;
    if (root === undefined)
      throw new InputError(`${config.name} keeps its files in a workspace. Name one with -C DIR.`);
    return (await import("./exchange/exchange.js")).openExchange(config, root, warn);
  }
  if (config.provider === "command") {
    if (!options.named) throw new InputError(notNamed(config.name));
    return (await import("./command.js")).openCommand(config, env);
  }
  const { connectionOf } = await import("./connection.js");
  const connection = connectionOf(config, env);
  const { openWire } = await (config.provider === "anthropic" ? import("./anthropic.js") : import("./openai.js"));
  const wire = openWire(config, connection);
  let failures = 0;
  const ask: Model["ask"] = async (prompt, { stop } = {}) => {
    const send = async (signal: AbortSignal): Promise<Received> => wire.read(await wire.send(prompt, signal));
    const result = await withRetries(config, connection, send, { ...options, stop });
    failures = "fault" in result && result.fault.kind === "transient" ? failures + 1 : 0;
    if ("value" in result) return checkReceipt(prompt, { ...result.value, attempts: result.attempts });
    const { kind, message, turnedDown } = result.fault;
    if (kind === "fatal" || kind === "unreachable") throw new ServiceError(`${config.name}: ${message}`);
    if (failures < MOST_FAILURES_IN_A_ROW)
      return { ...failedReply(message, result.attempts), ...(turnedDown && { turnedDown }) };
    throw new ServiceError(
      `${config.name}: ${MOST_FAILURES_IN_A_ROW} calls in a row failed. ${message} Check the service, or lower --concurrency.`,
    );
  };
  return { ...config, ask, batches: openBatches(config, connection, wire, options) };
}

/** Opens a model by its spec, or a caller's own. Keys and addresses come from `env` alone. */
export async function openModel(
  source: ModelSource,
  settings: Settings,
  env: Environment,
  options: OpenOptions = {},
): Promise<Model> {
  const config = configureModel(source, settings);
  return typeof source === "string" ? connect(config, env, options) : openOwn(config, source);
}

/** Opens the models that the user named, or with none, the default ones. */
export async function openModels(
  named: readonly ModelSource[],
  settings: Settings,
  env: Environment,
  options: Omit<OpenOptions, "named"> = {},
): Promise<Model[]> {
  const sources = [...new Set(named.length > 0 ? named : defaultSpecs(settings, env))];
  configureModels(sources, settings);
  const commands = Object.values(settings.tiers).flatMap((specs) =>
    specs.filter((spec) => spec.startsWith("command:")),
  );
  if (named.length === 0) for (const spec of commands) options.warn?.(notNamed(modelName(spec)));
  return Promise.all(sources.map((each) => openModel(each, settings, env, { ...options, named: named.length > 0 })));
}
