// The needs of an operation, as far as structure shows them.
import { STATUS_CODES } from "node:http";
import type { Operation } from "../../records/contract.js";
import { OPERATION_NEEDS } from "../../records/needs.js";
import { splitWords } from "../words.js";
import {
  type Finding,
  homeOf,
  isMet,
  missing,
  notApplicable,
  type OperationFindings,
  shareOf,
  stated,
  undetermined,
} from "./finding.js";
import type { Ground } from "./ground.js";
import { inputsOf, isExplained, isPathId, isTelling, isTyped, saysSomething } from "./inputs.js";

const BODILESS = /^(?:1..|20[45]|3..)$/;
const NO_CONTENT = /\bno (?:response )?(?:content|body)\b|\bempty\b/i;
const FAILED = /\berrors?\b|\bfail/i;
const WRITES = /^(?:POST|PUT|PATCH)$/;

const sourceOf = ({ source }: Operation): Finding["source"] => (source === "prose" ? "rules" : "spec");

export const isFailure = ({ status }: { status: string }): boolean => /^[45]/.test(status) || status === "default";

function purpose(operation: Operation): Finding {
  const { method, path, summaries, description } = operation;
  const route = splitWords(`${method} ${path}`).join();
  const tells = (text: string): boolean => saysSomething(text) && splitWords(text).join() !== route;
  return [...summaries, description].some(tells)
    ? stated(sourceOf(operation), "It has a summary or a description.", homeOf(operation))
    : missing(sourceOf(operation), "It has no summary and no description.", homeOf(operation));
}

function inputs(operation: Operation, ground: Ground): Finding {
  const { definitions } = ground.account;
  const { method, protocol, forms } = operation;
  const [source, home] = [sourceOf(operation), homeOf(operation)];
  const bodies = protocol === "rest" ? forms.flatMap((form) => form.bodies) : [];
  const isBlank =
    source === "rules"
      ? bodies.length === 0
      : bodies.length > 0 &&
        bodies.every(({ mediaType, schema }) => /json|form/.test(mediaType) && !isTelling(schema, definitions));
  if (WRITES.test(method) && isBlank) {
    const isShown = ground.declared(operation)?.operation.examples.length;
    if (!isShown) return missing(source, "It writes, and nothing says what its body holds.", home);
  }
  if (operation.doubt?.cause === "conflict") return undetermined("rules", `Unconfirmed: ${operation.doubt.detail}`);
  const all = inputsOf(forms, definitions);
  const untyped = all.filter((input) => protocol === "rest" && !isTyped(input)).map(({ name }) => name);
  return shareOf(source, all.length, untyped, "no type", home);
}

function meanings(operation: Operation, { account: { definitions } }: Ground): Finding {
  const all = inputsOf(operation.forms, definitions).filter((input) => !isPathId(input));
  // The operation's own description may explain an input.
  const isNamed = (name: string): boolean => operation.description.includes(`\`${name}\``);
  const unexplained = all.filter((input) => !isExplained(input, definitions) && !isNamed(input.name));
  const names = unexplained.map(({ name }) => name);
  return shareOf(sourceOf(operation), all.length, names, "no description", homeOf(operation));
}

/** `default` is the success only where nothing else is, and nothing marks it as a failure. */
function successesOf({ responses }: Operation): Operation["responses"] {
  const successes = responses.filter((each) => !isFailure(each));
  if (successes.length > 0) return successes;
  const failing = responses.flatMap(({ status, schema }) =>
    status === "default" ? [] : JSON.stringify(schema ?? null),
  );
  return responses.filter(
    ({ status, description, schema }) =>
      status === "default" && !FAILED.test(description) && !failing.includes(JSON.stringify(schema)),
  );
}

function response(operation: Operation, ground: Ground): Finding {
  const { method } = operation;
  const [source, home] = [sourceOf(operation), homeOf(operation)];
  if (method === "HEAD" || method === "OPTIONS") return notApplicable(source, `A ${method} request gets no body.`);
  const successes = successesOf(operation);
  const shown = ground.declared(operation)?.operation.responses.filter(({ isShown }) => isShown) ?? [];
  const given = successes.find(
    ({ status, description, schema }) =>
      BODILESS.test(status) ||
      NO_CONTENT.test(description) ||
      shown.some((each) => each.status === status) ||
      isTelling(schema, ground.account.definitions),
  );
  if (given) return stated(source, "Its response is described.", given.citation ?? home);
  const first = successes.find(({ status }) => /^\d/.test(status));
  if (first && method !== "GET" && first.schema === undefined && ground.declaresBodies)
    return undetermined(source, "It declares no body where most operations do, so it may have none.");
  const lack = first
    ? `Its response ${first.status} ${STATUS_CODES[first.status] ?? ""}`.trim().concat(" has no fields and no example.")
    : "Nothing says what it returns.";
  return missing(source, lack, first?.citation ?? home);
}

/** What structure does not give is undetermined wherever words might. */
export function operationFindings(operation: Operation, ground: Ground): OperationFindings {
  const findings: OperationFindings = {
    purpose: purpose(operation),
    inputs: inputs(operation, ground),
    meanings: meanings(operation, ground),
    response: response(operation, ground),
  };
  const isPartial = ground.declared(operation)?.operation.lack !== undefined;
  if (!isPartial && !ground.mayAddTo(operation)) return findings;
  const reason = isPartial
    ? "Part of its description lies in a file that was not read."
    : "Prose may give this, and no author has read it.";
  for (const need of OPERATION_NEEDS) {
    // Rules cannot tell whether prose gives every input, or has none to give.
    const isSettled = isMet(findings[need]) && (need === "purpose" || operation.source !== "prose");
    if (!isSettled) findings[need] = undetermined(sourceOf(operation), reason);
  }
  return findings;
}
