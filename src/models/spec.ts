import { split } from "shlex";
import { BASELINE, modelName } from "../records/ids.js";
import { didYouMean, InputError, messageOf } from "../util/errors.js";
import type { ModelConfig } from "./model.js";
import { isHosted, PROVIDERS } from "./providers.js";

const HOSTED = Object.keys(PROVIDERS);
export const HOSTED_SPEC = new RegExp(`^(${HOSTED.join("|")}):(\\S+)$`);
const READER_NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u;
export const SPEC_FORMS = `baseline, ${HOSTED.join(":ID, ")}:ID, openai:ID@BASE_URL, exchange:NAME or command:NAME@PROGRAM ARGS`;

/** What a spec says. */
export type Address = Pick<ModelConfig, "name" | "provider" | "id" | "baseUrl" | "argv">;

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

function argvOf(name: string, line: string): string[] {
  let argv: string[];
  try {
    argv = split(line);
  } catch (error) {
    throw new InputError(`The program of ${name} cannot be read (${messageOf(error)}). Check its quotes.`);
  }
  if (!argv[0]) throw new InputError(`${name} names no program. Write "${name}@PROGRAM ARGS", in quotes.`);
  return argv;
}

function parseReader(spec: string, provider: "exchange" | "command"): Address {
  const name = provider === "command" ? modelName(spec) : spec;
  const id = name.slice(provider.length + 1);
  if (!READER_NAME.test(id)) {
    const form = provider === "command" ? "command:NAME@PROGRAM ARGS" : "exchange:NAME";
    throw new InputError(
      `"${name}" is not a model spec. Write ${form}, with a NAME of letters, digits, ".", "_" or "-".`,
    );
  }
  const address = { name, provider, id, baseUrl: undefined };
  return provider === "command" ? { ...address, argv: argvOf(name, spec.slice(name.length + 1)) } : address;
}

export function parseSpec(spec: string): Address {
  if (spec === BASELINE) return { name: spec, provider: "baseline", id: spec, baseUrl: undefined };
  const reader = (["exchange", "command"] as const).find((kind) => spec.startsWith(`${kind}:`));
  if (reader) return parseReader(spec, reader);
  const name = modelName(spec);
  const [, provider = "", id] = HOSTED_SPEC.exec(name) ?? [];
  if (id === undefined || !isHosted(provider)) {
    const hint = didYouMean(name.split(":")[0] as string, [BASELINE, ...HOSTED, "exchange", "command"]);
    throw new InputError(`"${name}" is not a model spec.${name.endsWith(":") ? "" : hint} Write ${SPEC_FORMS}.`);
  }
  if (/@(localhost|[\w.-]+:\d|\[)/.test(id)) {
    throw new InputError(`The address in "${name}" lacks its scheme. Start it with http:// or https://.`);
  }
  if (name === spec) return { name, provider, id, baseUrl: undefined };
  if (provider !== "openai") {
    throw new InputError(`${name} cannot take an address in its spec. Set ${PROVIDERS[provider].url} instead.`);
  }
  return { name, provider: "server", id, baseUrl: checkBaseUrl(spec.slice(name.length + 1), `The address of ${name}`) };
}
