import { modelName } from "../records/ids.js";
import type { Settings } from "../records/settings.js";
import type { Environment } from "../util/environment.js";
import { InputError } from "../util/errors.js";
import { readLexically } from "./baseline/baseline.js";
import { configureModel, configureModels, defaultSpecs } from "./config.js";
import { type Model, type ModelConfig, UNKNOWN_USAGE } from "./model.js";
import { type ModelSource, openOwn } from "./own.js";
import type { RetryOptions } from "./retry.js";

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
  return (await import("./hosted.js")).openHosted(config, env, options);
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
