// Structure cannot read a spec's free text. Where that may give a need, the need is not called missing.

import type { Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Definitions } from "../../records/form.js";
import type { GeneralNeed, OperationNeed } from "../../records/surfaces/docs.js";
import { isObject } from "../../util/objects.js";
import { partsOf } from "../schema-parts.js";
import { homeOf } from "./finding.js";
import type { Ground } from "./ground.js";
import { type DocumentedInput, inputsOf, isFailure } from "./inputs.js";

const AUTH =
  /\bauthenticat|\bauthori[sz]|\bo?auth\b|api[ _-]?key|bearer|(?:access|api|auth)[ _-]?token|credential|password/i;
/** An operation may be about credentials, so there only words on sending one count. */
const SIGNS_IN = /\bauthenticat|\bauthorization\b|\bbearer\b|\b(?:your|no) (?:\w+ )?(?:key|token|credentials?)\b/i;
const RATE =
  /rate.?limit|throttl|quota|too many|\b429\b|\b(?:per|an?|each|every) ?(?:second|minute|hour|day)\b|\/ ?(?:s|sec|min|h|hr|hour|day)\b(?![/-])|\b[rq]p[sm]\b/i;
const CODE = /\b4[0-2]\d\b/;
export const FAILS = /\berrors?\b|\bfail/i;
/** Names in code, or JSON. */
export const SHOWS_FIELDS = /`|\{\s*"/;
export const CREDENTIAL = /\b(?:keys?|tokens?|credentials?|secret|password)\b/i;
export const ISSUED =
  /\b(?:get|obtain|creat|generat|issu|find|found|cop(?:y|ied)|mint|request)\w*\b[^.]{0,120}\b(?:dashboard|console|portal|settings|account|profile|admin\w*|support|https?)\b/i;

/** Wide on purpose, for the text that speaks of the whole API. */
const GENERAL: Record<GeneralNeed, RegExp[]> = {
  "base-url": [/\bbase ?(?:url|uri|path)|\bhost|(?<!\]\()https?:\/\/|https?:\/\/(?:api\.|\S*\/(?:api|v\d)\b)/i],
  auth: [AUTH, /\b(?:(?:your|an?|no) (?:key|token|secret)|is public|publicly|anonymous\w*|open to|log ?in)\b/i],
  credentials: [
    /sign(?:ing)?[ -]?up|regist|dashboard|console|portal|settings|account|\b(?:obtain|generat|issu|creat|contact|get|find|found|request an?\b|log ?in|e-?mail|ask|receiv|availab)|https?:/i,
  ],
  "error-format": [FAILS],
  "error-causes": [FAILS, CODE],
  "rate-limits": [RATE, /\bunlimited\b|\bno limits?\b|\blimit\w* (?:\w+ ){0,4}(?:requests|calls)\b/i],
  pagination: [/pagina|paging|\bpages?\b|cursor|offset|\b(?:lists?|results|collections?)\b/i],
  example: [/\bcurl\b|\b(?:GET|POST|PUT|PATCH|DELETE) \S*[?=]|\b(?:query|mutation)\b[^\n]{0,80}\{/],
};

/** For the names and descriptions on an operation that may return a list. */
export const PAGES =
  /pagina|paging|\bpages?\b|cursor|offset|marker|continu|\b(?:next|skip|link|after|before|since|start|from|whole|entire|at once)\b/i;

/** The descriptions of a schema and of its fields. */
export function descriptionsOf(schema: unknown, definitions: Definitions): string[] {
  const own = partsOf(schema, definitions, ["allOf", "anyOf", "oneOf", "items"]);
  const fields = own.flatMap(({ properties }) => (isObject(properties) ? Object.values(properties) : []));
  return [...own, ...fields.flatMap((field) => partsOf(field, definitions, ["allOf"]))].flatMap(({ description }) =>
    typeof description === "string" ? description : [],
  );
}

function mayBeCredential({ name, in: place }: DocumentedInput): boolean {
  if (place === "body") return /^(?:api|access)[_-]?(?:key|token)$/i.test(name);
  if (place === "header") return AUTH.test(name) || /token|secret|(?<!idempotency.?)key/i.test(name);
  return place !== "path" && (AUTH.test(name) || /^(?:key|token)$/i.test(name));
}

/** Whether what is written on one operation may give a need of the whole API. Its words are mostly on other things. */
function onOperation(need: GeneralNeed, operation: Operation, ground: Ground): boolean {
  const { definitions, servers } = ground.account;
  const { summaries, description, responses, forms } = operation;
  const text = [...summaries, description].join("\n");
  const failures = responses.filter(isFailure);
  switch (need) {
    case "base-url":
      return /\bbase ?ur[li]|\bcurl\b|https?:\/\/(?:api\.|\S*\/(?:api|v\d)\b)/i.test(text);
    case "auth":
      return (
        SIGNS_IN.test(description) ||
        failures.some((each) => each.status === "401" && /header|bearer|basic/i.test(each.description)) ||
        inputsOf(forms, definitions).some(mayBeCredential)
      );
    case "credentials":
      return (
        (CREDENTIAL.test(description) && ISSUED.test(description)) ||
        (operation.method === "POST" &&
          (/login|token|auth|session/i.test(operation.path) ||
            (/key|regist|sign.?up/i.test(operation.path) && forms.some(({ access }) => access?.optional))))
      );
    case "error-format":
      return (
        (FAILS.test(description) && /\{\s*"/.test(description)) ||
        failures.some((each) => /\{|\b(?:json|object|body)\b.*`/i.test(each.description))
      );
    case "error-causes":
      return (
        CODE.test(description) ||
        failures.some(({ schema }) => descriptionsOf(schema, definitions).some((each) => CODE.test(each)))
      );
    case "rate-limits":
      // A refusal's own words always hint at a limit. They give one only with a number.
      return (
        RATE.test(text) ||
        responses.some((each) => each.status === "429" && /\d/.test(each.description.replace("429", ""))) ||
        (ground.declared(operation)?.operation.responses ?? []).some(({ headers }) => RATE.test(headers.join(" ")))
      );
    case "example":
      return (
        description.includes("```") ||
        GENERAL.example.some((hint) => hint.test(description)) ||
        servers.some(({ url }) => url.includes("//") && description.includes(`${url}/`))
      );
    // Only lists speak of it, and `listsOf` gathers their words.
    case "pagination":
      return false;
  }
}

/** A GraphQL schema's comments, and the description of the schema itself. */
function remarksOf({ kind, text }: Doc): string[] {
  if (kind !== "graphql") return [];
  const head = text.slice(0, Math.max(0, text.search(/\bschema\s*[{@]/))).trimEnd();
  const opens = head.endsWith('"""') ? head.lastIndexOf('"""', head.length - 4) : head.lastIndexOf("\n") + 1;
  return [...(head.endsWith('"') ? [head.slice(opens)] : []), ...(text.match(/^[ \t]*#.*/gm) ?? [])];
}

/** The needs that words beside an operation may give, where no structure holds them: comments, or a line of prose. */
export function hintedOn(operation: Operation, { docs }: Ground): OperationNeed[] {
  const { page, start, quote } = homeOf(operation);
  if (operation.source === "prose") {
    const words = `${quote} ${operation.description}`.replace(/`?(?:[A-Z]{3,7} )?\/[^\s`]*`?|`[A-Z]{3,7}`/g, "");
    return /[`{]|\b(?:nothing|no content|2\d\d)\b/i.test(words) ? ["inputs", "meanings", "response"] : [];
  }
  if (operation.protocol !== "graphql") return [];
  const before = docs.find(({ hash }) => hash === page)?.text.slice(Math.max(0, start - 1000), start) ?? "";
  const isCommented = /#/.test(`${before.trimEnd().split("\n").at(-1)} ${quote.replace(/"""[\s\S]*?"""|".*"/g, "")}`);
  return isCommented ? ["purpose", "meanings"] : [];
}

export function isHinted(need: GeneralNeed, ground: Ground): boolean {
  const { texts, specs, account } = ground;
  const blocks = texts.map(({ block }) => block);
  const general = [
    ...blocks.map(({ text }) => text),
    ...ground.docs.flatMap(remarksOf),
    ...specs.flatMap(({ spec }) => [...spec.schemes, ...spec.servers].map(({ description }) => description)),
  ];
  const shows = (text: string): boolean =>
    account.servers.some(({ url }) => url.includes("//") && text.includes(`${url}/`));
  if (need === "example" && (blocks.some(({ kind }) => kind === "code") || general.some(shows))) return true;
  // An introduction that never speaks of a credential cannot say where one comes from.
  const words =
    need === "credentials" && !general.some((text) => CREDENTIAL.test(text) || AUTH.test(text))
      ? specs.flatMap(({ spec }) => spec.schemes.map(({ description }) => description))
      : general;
  return (
    words.some((text) => GENERAL[need].some((hint) => hint.test(text))) ||
    account.operations.some((operation) => onOperation(need, operation, ground))
  );
}
