import type { Doc } from "../../../records/corpus.js";
import type { Citation } from "../../../records/task.js";
import type { Credential } from "../../../records/truth.js";
import { specOf } from "../../../surfaces/docs/spec/rendering.js";
import type { Span, Spec, SpecOperation } from "../../../surfaces/docs/spec/structure.js";
import { InputError } from "../../../util/errors.js";
import { goalsOf, isForeignText } from "../../goal.js";
import { blocksOf, plain } from "../../pages/blocks.js";
import { cite } from "../../pages/citation.js";
import { splitWords } from "../../words.js";
import { ROUTINE_HEADER } from "../prose/parameters.js";
import { type Bases, basesOf } from "./bases.js";
import type { Access, Operation, Place } from "./operation.js";

/** An OpenAPI description, and how to cite a part of it. */
export interface SpecSource {
  spec: Spec;
  doc: Doc;
  cite: (span: Span) => Citation;
}

/** Hosted docs often end an operation's page with a description of that one operation, in a code block. */
async function embeddedSpecs(doc: Doc): Promise<SpecSource[]> {
  const blocks = blocksOf(doc).filter(({ kind, text }) => kind === "code" && /\bopenapi"?: ?["']?3/.test(text));
  if (blocks.length === 0) return [];
  const { readSpec } = await import("../../../surfaces/docs/spec/spec.js");
  return blocks.flatMap((block) => {
    try {
      const spec = readSpec(block.text);
      return spec?.operations.length === 1 ? [{ spec, doc, cite: () => cite(doc, block) }] : [];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

export async function specsIn(docs: Doc[]): Promise<SpecSource[]> {
  const whole = docs.flatMap((doc) => {
    const spec = doc.kind === "openapi" ? specOf(doc.text) : undefined;
    return spec ? [{ spec, doc, cite: (span: Span) => cite(doc, span) }] : [];
  });
  return [...whole, ...(await Promise.all(docs.filter(({ kind }) => kind !== "openapi").map(embeddedSpecs))).flat()];
}

function accessOf({ schemes, operations }: Spec, { security }: SpecOperation): Access {
  if (!security) return schemes.length > 0 && operations.some((other) => other.security) ? "unstated" : "usual";
  const ways = security.map(([first]): Credential | undefined => {
    const { in: place, name, scheme } = first ?? {};
    if (!place || !name) return undefined;
    return place === "cookie" ? { in: "header", name: "Cookie" } : { in: place, name, ...(scheme && { scheme }) };
  });
  return ways.every((way) => way !== undefined) ? ways : "open";
}

function operationOf(source: SpecSource, operation: SpecOperation, bases: Bases, isForeign: boolean): Operation {
  const { method, summary, description, operationId, parameters } = operation;
  const path = operation.path.replace(/[#?].*/, "");
  const servers = operation.server ? [operation.server] : source.spec.servers.map(({ url }) => url);
  const { prefixes } = servers.length > 0 ? basesOf(servers) : bases;
  const sent = parameters.filter(
    ({ name, in: place }) => place !== "path" && place !== "cookie" && !ROUTINE_HEADER.test(name),
  );
  // What has a default can be left out, whatever the spec says.
  const required = sent.filter((parameter) => parameter.required && parameter.default === undefined);
  const citation = source.cite(operation);
  const goals = goalsOf([summary, plain(description.replaceAll("`", "*"))], method, isForeign);
  const unclear = operation.partial || path !== operation.path;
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
