// How keys are shown. A correction is typed the same way.
import type { Server, Value, Way } from "../../records/form.js";
import { inputSchema, type RequiredInput } from "../../records/review.js";
import { InputError } from "../../util/errors.js";

export function showServer({ url, variables = {} }: Server): string {
  const limited = Object.entries(variables).flatMap(([name, { values }]) =>
    values ? [`${name}: ${values.map((value) => value || '""').join(", ")}`] : [],
  );
  return limited.length > 0 ? `${url} (${limited.join("; ")})` : url;
}

export function parseServer(text: string): string {
  if (/^(?:https?:\/\/[^\s/]|\/|\{\w+\})\S*$/.test(text)) return text.replace(/(?<=.)\/$/, "");
  throw new InputError(`"${text}" is no server. Give one URL that starts with https://, or a path.`);
}

export const showWay = ({ credentials }: Pick<Way, "credentials">): string =>
  credentials.map((each) => [each.in, each.name, each.scheme].filter(Boolean).join(" ")).join(" + ") || "none";

const PLACE = "(header|query|cookie|body):? +";
const CREDENTIAL = new RegExp(`^${PLACE}([^\\s:]+):?(?: +([A-Za-z][\\w-]*))?$`, "i");
const INPUT = new RegExp(`^${PLACE}(\\S+)$`, "i");
const isNone = (text: string): boolean => /^none$/i.test(text);

export function parseCredentials(text: string): Way["credentials"] {
  return (isNone(text) ? [] : text.split(/\s*[+\n]\s*/)).map((part) => {
    const [, place = "", name, scheme] = CREDENTIAL.exec(part) ?? [];
    const { data } = inputSchema.safeParse({ in: place.toLowerCase(), name });
    if (data && (!scheme || data.in === "header")) return { ...data, ...(scheme && { scheme }) };
    throw new InputError(
      `"${part}" is no credential. Write its place, name and any scheme, as in "header Authorization Bearer" or "query api_key", with + between those sent together.`,
    );
  });
}

export const showInputs = (inputs: RequiredInput[]): string =>
  inputs.map((each) => `${each.in} ${each.name}`).join(", ") || "none";

export function parseInputs(text: string): RequiredInput[] {
  return (isNone(text) ? [] : text.split(/\s*[,;\n]\s*/).filter(Boolean)).map((part) => {
    const [, place = "", name] = INPUT.exec(part) ?? [];
    const { data } = inputSchema.safeParse({ in: place.toLowerCase(), name });
    if (data) return data;
    throw new InputError(
      `"${part}" is no input. List every required one with its place, as in "query status, body title", or write "none".`,
    );
  });
}

/** A tool has only arguments, so they need no place. */
export function parseArguments(text: string): RequiredInput[] {
  return (isNone(text) ? [] : text.split(/\s*[,;|\n]\s*/).filter(Boolean)).map((part) => {
    const [, name] = /^(?:body:? +)?(\S+)$/i.exec(part) ?? [];
    if (name) return { in: "body", name };
    throw new InputError(`"${part}" is no argument. List every required one by its name, or write "none".`);
  });
}

export const showValue = ({ in: place, name, value }: Value): string =>
  `${[place, name].filter(Boolean).join(" ")} = ${JSON.stringify(value)}`;
