import type { Account, Fact } from "../../../records/contract.js";
import type { Citation, Gap } from "../../../records/task.js";
import { listSome } from "../../../util/errors.js";
import { describeRate } from "../../../util/rates.js";
import { cite } from "../../pages/citation.js";
import { authClaims } from "./auth.js";
import { baseUrlClaims } from "./base-url.js";
import { type Claim, type FactTopic, TOPICS } from "./claim.js";
import { errorFieldClaims } from "./error-field.js";
import { paginationClaims } from "./pagination.js";
import { findParameters } from "./parameters.js";
import type { FactSources } from "./passages.js";
import { rateLimitClaims } from "./rate-limit.js";
import { keyOf, type Settled, settle } from "./settle.js";

const SUBJECTS: Record<FactTopic, string> = {
  "auth-scheme": "the authentication scheme",
  "auth-header": "the header that carries the credential",
  "auth-param": "the query parameter that carries the credential",
  "pagination-style": "the style of pagination",
  "page-size-param": "the parameter that sets the page size",
  "default-page-size": "the default page size",
  "max-page-size": "the maximum page size",
  "rate-limit": "the API's rate limit",
  "rate-limit-status": "the status code for an exceeded rate limit",
  "error-message-field": "the field that holds an error's message",
  "base-url": "the base URL",
};

export interface FoundFacts extends Pick<Account, "facts" | "gaps"> {
  /** For each value of each fact, the claim that gives it. */
  claims: Claim[];
}

function findClaims(reading: FactSources): Claim[] {
  const parameters = findParameters(reading);
  return [
    ...authClaims(reading),
    ...paginationClaims(reading.passages, parameters),
    ...rateLimitClaims(reading),
    ...errorFieldClaims(reading, parameters),
    ...baseUrlClaims(reading),
  ];
}

const citationsOf = (claims: Claim[]): Citation[] => [
  ...new Map(claims.map((claim) => [`${claim.doc.url} ${claim.start} ${claim.end}`, cite(claim.doc, claim)])).values(),
];

/** A spec states these operation by operation, so a value that the key leaves out may be right too. */
const BY_OPERATION: FactTopic[] = [
  "pagination-style",
  "page-size-param",
  "default-page-size",
  "max-page-size",
  "error-message-field",
];

/** A fact is confirmed where a spec's own structure gives every one of its values. */
function factOf(template: FactTopic, claims: Claim[], all: Claim[]): Fact {
  const declared = all.filter(({ topic, isDeclared }) => isDeclared && topic === template);
  const backing = claims.flatMap((claim) => declared.find((each) => keyOf(each) === keyOf(claim)) ?? []);
  const kept = new Set(claims.map(keyOf));
  const isPartial =
    BY_OPERATION.includes(template) && all.some((each) => each.topic === template && !kept.has(keyOf(each)));
  const isConfirmed = backing.length === claims.length && !isPartial;
  return {
    template,
    values: claims.map(({ value }) => value),
    source: isConfirmed ? "spec" : "rules",
    confirmedBy: isConfirmed ? "spec" : null,
    citations: citationsOf(isConfirmed ? [...claims, ...backing] : claims),
  };
}

function gapOf(template: FactTopic, { state, claims }: Settled): Gap {
  const values = claims.map(({ value }) => (typeof value === "object" ? describeRate(value) : String(value)));
  const [subject, citations] = [SUBJECTS[template], citationsOf(claims)];
  if (state === "conflict") {
    const detail = `The docs disagree on ${subject}: ${values.join(" against ")}.`;
    return { template, cause: "conflict", detail, citations };
  }
  const detail = `The docs give many values for ${subject} (${listSome(values)}), and no general one was found.`;
  return { template, cause: "silent", detail, citations };
}

/** The general facts, and those on which the docs conflict or vary. Silence gives neither. */
export function findFacts(reading: FactSources): FoundFacts {
  const all = findClaims(reading);
  const found: FoundFacts = { facts: [], gaps: [], claims: [] };
  for (const topic of TOPICS) {
    const settled = settle(topic, all, reading.resources);
    if (settled.state === "found") {
      found.facts.push(factOf(topic, settled.claims, all));
      found.claims.push(...settled.claims);
    } else if (settled.state !== "silent") found.gaps.push(gapOf(topic, settled));
  }
  return found;
}
