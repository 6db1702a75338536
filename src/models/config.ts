import { BASELINE, modelName } from "../records/ids.js";
import { TIERS, type Tier } from "../records/instrument.js";
import type { ModelSettings } from "../records/quiz-settings.js";
import type { Settings } from "../records/settings.js";
import { didYouMean, InputError } from "../util/errors.js";
import type { Environment, ModelConfig } from "./model.js";

/** Asked where the settings name no tiers. */
const DEFAULT_TIERS: Record<Tier, string[]> = {
  small: ["anthropic:claude-haiku-5-5", "openai:gpt-6-luna"],
  middle: ["anthropic:claude-sonnet-5-6", "openai:gpt-6.2-sol"],
  frontier: ["anthropic:claude-opus-5-6", "openai:gpt-6.3-astra"],
};

export const PROVIDERS = {
  anthropic: { key: "ANTHROPIC_API_KEY", url: "ANTHROPIC_BASE_URL", home: "https://api.anthropic.com" },
  openai: { key: "OPENAI_API_KEY", url: "OPENAI_BASE_URL", home: "https://api.openai.com/v1" },
} as const;

/** Hosted models reason before they answer, out of the same limit. A local server may have a window of 8,192 tokens. */
const HOSTED = { docsBudget: 120_000, maxOutputTokens: 4096 };
const SERVER = { docsBudget: 16_000, maxOutputTokens: 1024 };
const PASSAGE_BUDGET = 24_000;
const TIMEOUT_SECONDS = 300;
const HAS_CACHE_BREAKPOINT = /^gpt-(5\.([6-9]|\d\d)|[6-9])/;

const SPEC = /^(anthropic|openai):(\S+)$/;
const FORMS = "Write baseline, anthropic:ID, openai:ID or openai:ID@BASE_URL.";

type Address = Pick<ModelConfig, "name" | "provider" | "id" | "baseUrl">;

export function checkBaseUrl(url: string, where: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol)) {
    throw new InputError(`${where} is not an http or https URL. Write it like http://127.0.0.1:8080/v1.`);
  }
  if (parsed.username || parsed.password || parsed.search) {
    throw new InputError(`${where} holds a password or a query. Leave it out, and give a key through keyVariable.`);
  }
  return url;
}

function parseSpec(spec: string): Address {
  if (spec === BASELINE) return { name: spec, provider: "baseline", id: spec, baseUrl: undefined };
  const name = modelName(spec);
  const [, provider, id] = SPEC.exec(name) ?? [];
  if (id === undefined) {
    const hint = didYouMean(name.split(":")[0] as string, [BASELINE, "anthropic", "openai"]);
    throw new InputError(`"${name}" is not a model spec.${name.endsWith(":") ? "" : hint} ${FORMS}`);
  }
  if (/@(localhost|[\w.-]+:\d|\[)/.test(id)) {
    throw new InputError(`The address in "${name}" lacks its scheme. Start it with http:// or https://.`);
  }
  if (name === spec) return { name, provider: provider as "anthropic" | "openai", id, baseUrl: undefined };
  if (provider === "anthropic") {
    throw new InputError(`${name} cannot take an address in its spec. Set ${PROVIDERS.anthropic.url} instead.`);
  }
  return { name, provider: "server", id, baseUrl: checkBaseUrl(spec.slice(name.length + 1), `The address of ${name}`) };
}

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

export function configureModel(spec: string, settings: Settings): ModelConfig {
  const address = parseSpec(spec.trim());
  const entries = Object.entries(settings.models).filter(([entry]) => means(entry, address));
  const own: ModelSettings = Object.assign({}, ...entries.map(([, values]) => values));
  const defaults = address.provider === "server" ? SERVER : HOSTED;
  const docsBudget = own.docsBudget ?? defaults.docsBudget;
  const isBaseline = address.provider === "baseline";
  return {
    ...address,
    keyVariable: own.keyVariable,
    tier: tierOf(address, settings),
    docsBudget,
    passageBudget: Math.min(docsBudget, own.passageBudget ?? PASSAGE_BUDGET),
    maxOutputTokens: own.maxOutputTokens ?? defaults.maxOutputTokens,
    timeoutSeconds: own.timeoutSeconds ?? TIMEOUT_SECONDS,
    attempts: settings.quiz.attempts,
    prices: isBaseline ? { input: 0, output: 0 } : own.prices,
    parameters: isBaseline || Object.keys(own.parameters ?? {}).length === 0 ? undefined : own.parameters,
    cacheBreakpoint: own.cacheBreakpoint ?? (address.provider === "openai" && HAS_CACHE_BREAKPOINT.test(address.id)),
  };
}

/** The tiers' models that can be reached, else the default tiers of the providers whose keys are set, else baseline. */
export function defaultSpecs(settings: Settings, env: Environment): string[] {
  const reachable = (spec: string): boolean => {
    const provider = SPEC.exec(modelName(spec))?.[1] as keyof typeof PROVIDERS | undefined;
    return provider !== undefined && (modelName(spec) !== spec || Boolean(env[PROVIDERS[provider].key]?.trim()));
  };
  const candidates = [settings.tiers, DEFAULT_TIERS].map((tiers) => TIERS.flatMap((t) => tiers[t]).filter(reachable));
  return candidates.find((specs) => specs.length > 0) ?? [BASELINE];
}

/** Two servers under one id would share their cells, so they are refused. */
export function configureModels(specs: readonly string[], settings: Settings): ModelConfig[] {
  const configs = [...new Set(specs)].map((spec) => configureModel(spec, settings));
  const twice = configs.find(({ name }, at) => configs.findIndex((other) => other.name === name) !== at);
  if (twice) throw new InputError(`Two model specs share the name ${twice.name}. Serve them under different ids.`);
  return configs;
}
