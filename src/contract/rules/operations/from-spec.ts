import type { Credential } from "../../../records/truth.js";
import type { Spec, SpecOperation } from "../../../surfaces/docs/spec/structure.js";
import { goalsOf, isForeignText } from "../../goal.js";
import { type SpecSource, specsIn } from "../../openapi/sources.js";
import { plain } from "../../pages/blocks.js";
import { splitWords } from "../../words.js";
import { ROUTINE_HEADER } from "../prose/parameters.js";
import { type Bases, basesOf } from "./bases.js";
import type { Access, Operation, Place } from "./operation.js";

export { specsIn };

function accessOf({ schemes, ways, operations }: Spec, { form: { access } }: SpecOperation): Access {
  if (!access) return schemes.length > 0 && operations.some(({ form }) => form.access) ? "unstated" : "usual";
  const sent = access.ways.map((id): Credential | undefined => {
    const { in: place, name, scheme } = ways.find((way) => way.id === id)?.credentials[0] ?? {};
    if (!place || !name || place === "body") return undefined;
    return place === "cookie" ? { in: "header", name: "Cookie" } : { in: place, name, ...(scheme && { scheme }) };
  });
  return !access.optional && sent.every((way) => way !== undefined) ? sent : "open";
}

function operationOf(source: SpecSource, operation: SpecOperation, bases: Bases, isForeign: boolean): Operation {
  const { method, summary, description, operationId, parameters } = operation;
  const path = operation.path.replace(/[#?].*/, "");
  const servers = (operation.form.servers ?? source.spec.servers).map(({ url }) => url);
  const { prefixes } = servers.length > 0 ? basesOf(servers) : bases;
  const sent = parameters.filter(
    ({ name, in: place }) => place !== "path" && place !== "cookie" && !ROUTINE_HEADER.test(name),
  );
  // What has a default can be left out, whatever the spec says.
  const required = sent.filter((parameter) => parameter.required && parameter.default === undefined);
  const citation = source.cite(operation);
  const goals = goalsOf([summary, plain(description.replaceAll("`", "*"))], method, isForeign);
  const unclear = operation.lack || path !== operation.path;
  return {
    protocol: "rest",
    method,
    written: path,
    addresses: (prefixes.length > 0 ? prefixes.slice(0, 3) : [""]).map((prefix) => ({
      path: path.startsWith(`${prefix}/`) ? path : prefix + path,
      prefix,
    })),
    source: "spec",
    goals:
      goals.length > 0
        ? goals
        : goalsOf(
            [summary, operationId].filter((name) => /^[a-zA-Z]+$/.test(name)).map((name) => splitWords(name).join(" ")),
            method,
          ),
    isUndescribed: goals.length === 0,
    about: [summary, description.slice(0, 600), operationId].join("\n"),
    required: required.map((parameter) => ({ name: parameter.name, in: parameter.in as Place, citation })),
    optional: sent.filter((parameter) => !required.includes(parameter)).map(({ name }) => name),
    access: accessOf(source.spec, operation),
    citation,
    listing: source.cite(source.spec.index),
    incidental: false,
    deprecated:
      operation.deprecated ||
      /^\W{0,3}(?:deprecated|legacy)|\((?:deprecated|legacy)\)/im.test(`${summary}\n${description}`),
    doubt: unclear
      ? {
          cause: "silent",
          detail: `${method} ${path}: the spec does not give all its parameters.`,
          citations: [citation],
        }
      : undefined,
  };
}

export function specOperations(source: SpecSource, bases: Bases): Operation[] {
  const isForeign = isForeignText(
    source.spec.operations.map(({ summary, description }) => `${summary} ${description}`).join(" "),
  );
  return source.spec.operations.map((operation) => operationOf(source, operation, bases, isForeign));
}
