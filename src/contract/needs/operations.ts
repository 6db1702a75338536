// The needs of an operation, as far as structure shows them.
import { STATUS_CODES } from "node:http";
import type { Operation } from "../../records/contract.js";
import { OPERATION_NEEDS } from "../../records/surfaces/docs.js";
import { isObject } from "../../util/objects.js";
import { partsOf } from "../schema-parts.js";
import { type Action, actionOf, splitWords } from "../words.js";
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
import { descriptionsOf, FAILS, hintedOn, SHOWS_FIELDS } from "./hints.js";
import {
  type DocumentedInput,
  fieldsOf,
  inputsOf,
  isExplained,
  isFailure,
  isPathId,
  isTelling,
  isTyped,
  namesIn,
  saysSomething,
  speaksForItself,
} from "./inputs.js";

const BODILESS = /^(?:1..|20[45]|3..)$/;
const NO_CONTENT = /\bno (?:response )?(?:content|body)\b|\bempty\b/i;
const RETURNS = /\b(?:returns?|respon\w+|repl(?:y|ies)|results?)\b[^`{]{0,120}(?:`|\{\s*")/i;
const IN_WORDS = "Its free text may give this, and no author has read it.";
const WRITES = /^(?:POST|PUT|PATCH)$/;

const ACTIONS_OF = new Map<string, Action[]>([
  ["GET", ["list", "read"]],
  ["POST", ["create", "change"]],
  ["PUT", ["create", "change"]],
  ["PATCH", ["change"]],
  ["DELETE", ["remove"]],
]);

const sourceOf = ({ source }: Operation): Finding["source"] => (source === "prose" ? "rules" : "spec");

function purpose(operation: Operation, { account }: Ground): Finding {
  const { method, path, summaries, description } = operation;
  const route = splitWords(`${method} ${path}`).join();
  const tells = (text: string): boolean => saysSomething(text) && splitWords(text).join() !== route;
  const telling = [...summaries, description].filter(tells);
  // In prose, a heading over many operations is the page's or the resource's.
  const isShared = (text: string): boolean =>
    operation.source === "prose" && account.operations.filter((each) => each.summaries.includes(text)).length > 2;
  if (telling.length > 0 && telling.every(isShared))
    return undetermined("rules", "Its only title is one that other operations share.");
  if (telling.length > 0) return stated(sourceOf(operation), "It has a summary or a description.", homeOf(operation));
  // "The id of the kite to delete" tells a newcomer what a summary would.
  const beside = inputsOf(operation.forms, account.definitions).flatMap(({ parts }) =>
    parts.map((part) => String(part.description ?? "")),
  );
  const actions = splitWords(beside.join(" ")).map(actionOf);
  return actions.some((action) => action && ACTIONS_OF.get(method)?.includes(action))
    ? undetermined(sourceOf(operation), IN_WORDS)
    : missing(sourceOf(operation), "It has no summary and no description.", homeOf(operation));
}

/** What an operation says of its body as a whole. */
const bodyWords = (operation: Operation, ground: Ground): string[] => [
  ground.declared(operation)?.operation.bodyDescription ?? "",
  ...operation.forms
    .flatMap(({ bodies }) => bodies)
    .flatMap(({ schema }) => partsOf(schema, ground.account.definitions, ["allOf"]))
    .map(({ description }) => (typeof description === "string" ? description : "")),
];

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
  const examples = ground.declared(operation)?.operation.examples ?? [];
  if (WRITES.test(method) && isBlank && examples.length === 0) {
    const words = bodyWords(operation, ground).join("\n");
    return SHOWS_FIELDS.test(`${operation.description} ${words}`) ||
      /\b(?:any|arbitrary|free-?form|empty)\b/i.test(words)
      ? undetermined(source, IN_WORDS)
      : missing(source, "It writes, and nothing says what its body holds.", home);
  }
  if (operation.doubt?.cause === "conflict") return undetermined("rules", `Unconfirmed: ${operation.doubt.detail}`);
  const all = inputsOf(forms, definitions);
  const shown = examples.flatMap((each) => ("body" in each && isObject(each.body) ? Object.keys(each.body) : []));
  const untyped = all
    .filter((input) => protocol === "rest" && !isTyped(input) && !(input.in === "body" && shown.includes(input.name)))
    .map(({ name }) => name);
  return shareOf(source, all.length, untyped, "no type", home);
}

/** Between spaces, so that `PageSize` is found in "the page size", and `size` not in "resize". */
const spaced = (text: string): string => ` ${splitWords(text).join(" ")} `;

function meanings(operation: Operation, ground: Ground): Finding {
  const { definitions } = ground.account;
  const all = inputsOf(operation.forms, definitions).filter((input) => !isPathId(input));
  // The operation's own description may explain an input.
  const isNamed = (name: string): boolean => operation.description.includes(`\`${name}\``);
  const unexplained = all.filter((input) => !isExplained(input, definitions) && !isNamed(input.name));
  // Other free text may explain one that it names, which then counts neither way.
  const own = [operation.description, ...bodyWords(operation, ground)].join("\n");
  const [names, words] = [namesIn(own), spaced(own)];
  const isMentioned = ({ name }: DocumentedInput): boolean => names.includes(name) || ground.names.has(name);
  const mayBeExplained = (input: DocumentedInput): boolean =>
    [input, ...fieldsOf(input.parts, definitions)].some(isMentioned) ||
    words.includes(spaced(input.name)) ||
    ground.isExplainedElsewhere(input.name, operation.path) ||
    speaksForItself(input, all);
  const lacking = unexplained.filter((input) => !mayBeExplained(input)).map(({ name }) => name);
  const known = all.length - unexplained.length + lacking.length;
  if (known === 0 && all.length > 0) return undetermined(sourceOf(operation), IN_WORDS);
  return shareOf(sourceOf(operation), known, lacking, "no description", homeOf(operation));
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
      status === "default" && !FAILS.test(description) && !failing.includes(JSON.stringify(schema)),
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
  const words = successes.flatMap(({ description, schema }) => [
    description,
    ...descriptionsOf(schema, ground.account.definitions),
  ]);
  if (words.some((text) => SHOWS_FIELDS.test(text)) || RETURNS.test(operation.description))
    return undetermined(source, IN_WORDS);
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
    purpose: purpose(operation, ground),
    inputs: inputs(operation, ground),
    meanings: meanings(operation, ground),
    response: response(operation, ground),
  };
  for (const need of hintedOn(operation, ground))
    if (!isMet(findings[need])) findings[need] = undetermined(sourceOf(operation), IN_WORDS);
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
