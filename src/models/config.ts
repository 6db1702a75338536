import { BASELINE, modelName } from "../records/ids.js";
import { TIERS, type Tier } from "../records/instrument.js";
import type { ModelSettings } from "../records/quiz-settings.js";
import type { Settings } from "../records/settings.js";
import type { Environment } from "../util/environment.js";
import { InputError } from "../util/errors.js";
import type { ModelConfig } from "./model.js";
import type { ModelSource, OwnModel } from "./own.js";
import { type HostedProvider, isHosted, PROVIDERS } from "./providers.js";
import { type Address, HOSTED_SPEC, parseSpec } from "./spec.js";

/** Asked where the settings name no tiers. */
const DEFAULT_TIERS: Record<Tier, string[]> = {
  small: ["anthropic:claude-haiku-5-5", "openai:gpt-6-luna"],
  middle: ["anthropic:claude-sonnet-5-6", "openai:gpt-6.2-sol"],
  frontier: ["anthropic:claude-opus-5-6", "openai:gpt-6.3-astra"],
};

/** Hosted models reason before they answer, out of the same limit. A local server may have a window of 8,192 tokens. */
const HOSTED = { docsBudget: 120_000, maxOutputTokens: 4096 };
const SERVER = { docsBudget: 16_000, maxOutputTokens: 1024 };
/** An exchange's docs are a file, which its reader can search. */
const EXCHANGE = { ...HOSTED, docsBudget: 8_000_000 };
const FREE = { input: 0, output: 0 };
const PASSAGE_BUDGET = 24_000;
const TIMEOUT_SECONDS = 300;
/** What Anthropic charges for a write to its cache, and OpenAI too on the models that take a breakpoint. */
const CACHE_WRITE_FACTOR = 1.25;
const HAS_CACHE_BREAKPOINT = /^gpt-(5\.([6-9]|\d\d)|[6-9])/;

/** Whether a name in the settings means this model: by its spec, with any address, or by its bare id. */
function means(entry: string, { name, id }: Address): boolean {
  return modelName(entry) === name || entry === id;
}

function tierOf(address: Address, settings: Settings): Tier | null {
  if (address.provider === "baseline") return null;
  const within = (tiers: Record<Tier, string[]>): Tier | undefined =>
    TIERS.findLast((tier) => tiers[tier].some((entry) => means(entry, address)));
  return within(settings.tiers) ?? within(DEFAULT_TIERS) ?? null;
}

function addressOfOwn(own: OwnModel): Address {
  const { name, tier, ask } = own ?? {};
  if (typeof name !== "string" || name.trim() === "" || typeof ask !== "function") {
    throw new InputError("A model is a spec, or an object with a name and a function ask(prompt).");
  }
  if (name === BASELINE) throw new InputError(`"${name}" is the lexical reader's name. Give your model another.`);
  if (tier !== undefined && !TIERS.includes(tier)) {
    throw new InputError(`${name} has the tier "${tier}". Give one of ${TIERS.join(", ")}, or none.`);
  }
  return { name, provider: "own", id: name, baseUrl: undefined };
}

export function configureModel(source: ModelSource, settings: Settings): ModelConfig {
  const address = typeof source === "string" ? parseSpec(source.trim()) : addressOfOwn(source);
  const { provider } = address;
  const entries = Object.entries(settings.models).filter(([entry]) => means(entry, address));
  const own: ModelSettings = Object.assign({}, ...entries.map(([, values]) => values));
  const defaults = provider === "server" ? SERVER : provider === "exchange" ? EXCHANGE : HOSTED;
  const docsBudget = own.docsBudget ?? defaults.docsBudget;
  const sendsParameters = isHosted(provider) || provider === "server";
  const cacheBreakpoint = own.cacheBreakpoint ?? (provider === "openai" && HAS_CACHE_BREAKPOINT.test(address.id));
  const paysForWrites = provider === "anthropic" || cacheBreakpoint || HAS_CACHE_BREAKPOINT.test(address.id);
  const prices =
    own.prices && paysForWrites ? { cacheWrite: CACHE_WRITE_FACTOR * own.prices.input, ...own.prices } : own.prices;
  return {
    ...address,
    keyVariable: own.keyVariable,
    tier: tierOf(address, settings) ?? (typeof source === "string" ? null : (source.tier ?? null)),
    docsBudget,
    passageBudget: Math.min(docsBudget, own.passageBudget ?? PASSAGE_BUDGET),
    maxOutputTokens: own.maxOutputTokens ?? defaults.maxOutputTokens,
    outputLimitField: own.outputLimitField,
    batchTokens: own.batchTokens,
    timeoutSeconds: own.timeoutSeconds ?? TIMEOUT_SECONDS,
    attempts: settings.quiz.attempts,
    prices: provider === "baseline" || provider === "exchange" ? FREE : prices,
    parameters: !sendsParameters || Object.keys(own.parameters ?? {}).length === 0 ? undefined : own.parameters,
    cacheBreakpoint,
  };
}

/**
 * The tiers' models that can be reached, else the default tiers of the providers whose keys are set, else baseline.
 * A command is never among them: a workspace's files may be someone else's.
 */
export function defaultSpecs(settings: Settings, env: Environment): string[] {
  const reachable = (spec: string): boolean => {
    if (spec.startsWith("exchange:")) return true;
    const provider = HOSTED_SPEC.exec(modelName(spec))?.[1] as HostedProvider | undefined;
    return provider !== undefined && (modelName(spec) !== spec || Boolean(env[PROVIDERS[provider].key]?.trim()));
  };
  const candidates = [settings.tiers, DEFAULT_TIERS].map((tiers) => TIERS.flatMap((t) => tiers[t]).filter(reachable));
  return candidates.find((specs) => specs.length > 0) ?? [BASELINE];
}

/** Two servers under one id would share their cells, so they are refused. */
export function configureModels(sources: readonly ModelSource[], settings: Settings): ModelConfig[] {
  const configs = [...new Set(sources)].map((source) => configureModel(source, settings));
  const twice = configs.find(({ name }, at) => configs.findIndex((other) => other.name === name) !== at);
  if (twice) throw new InputError(`Two model specs share the name ${twice.name}. Serve them under different ids.`);
  return configs;
}
