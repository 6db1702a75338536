import { cite } from "../../contract/pages/citation.js";
import { authClaims } from "../../contract/rules/facts/auth.js";
import { baseUrlClaims } from "../../contract/rules/facts/base-url.js";
import { type Claim, TOPICS } from "../../contract/rules/facts/claim.js";
import { errorFieldClaims } from "../../contract/rules/facts/error-field.js";
import { paginationClaims } from "../../contract/rules/facts/pagination.js";
import { findParameters } from "../../contract/rules/facts/parameters.js";
import { type Reading, readForFacts } from "../../contract/rules/facts/passages.js";
import { rateLimitClaims } from "../../contract/rules/facts/rate-limit.js";
import { type Settled, settle } from "../../contract/rules/facts/settle.js";
import { rightAnswers } from "../../graders/specimens.js";
import { parseRecord } from "../../records/format.js";
import type { Citation, Task } from "../../records/task.js";
import { type Truth, truthSchema } from "../../records/truth.js";
import { listSome } from "../../util/errors.js";
import { fill } from "../banks.js";
import type { Findings, Gap, Material } from "../findings.js";
import { type FactTemplate, factTemplates } from "./templates.js";

export function findClaims(reading: Reading): Claim[] {
  const parameters = findParameters(reading);
  return [
    ...authClaims(reading),
    ...paginationClaims(reading.passages, parameters),
    ...rateLimitClaims(reading),
    ...errorFieldClaims(reading, parameters),
    ...baseUrlClaims(reading),
  ];
}

function truthOf({ id, grader, options }: FactTemplate, claims: Claim[]): Truth {
  const values = claims.map(({ value }) => value);
  const expected = values.length === 1 ? values[0] : values;
  return parseRecord(
    truthSchema,
    { grader, options, expected },
    `The grader of the template "${id}" does not fit its values`,
  );
}

export function questionOf(api: string, { question, pathQuestion }: FactTemplate, truth: Truth): string {
  const isPath = truth.grader === "url" && [truth.expected].flat().every((address) => address.startsWith("/"));
  return fill((isPath && pathQuestion) || question, { api });
}

const citationsOf = (claims: Claim[]): Citation[] => [
  ...new Map(claims.map((claim) => [`${claim.doc.url} ${claim.start} ${claim.end}`, cite(claim.doc, claim)])).values(),
];

function taskOf(api: string, template: FactTemplate, claims: Claim[]): Task {
  const truth = truthOf(template, claims);
  const [citation, ...alsoCited] = citationsOf(claims);
  return {
    id: template.id,
    kind: "fact",
    template: template.id,
    source: claims[0]?.doc.kind === "openapi" ? "spec" : "prose",
    question: questionOf(api, template, truth),
    ...truth,
    reference: rightAnswers(truth)[0] as string,
    citation: citation as Citation,
    ...(alsoCited.length > 0 && { alsoCited }),
  };
}

function gapOf(template: FactTemplate, { state, claims }: Settled): Gap {
  const subject = template.subject ?? template.id;
  if (state === "silent") {
    return { template: template.id, cause: "silent", detail: `No statement of ${subject} was found.`, citations: [] };
  }
  if (state === "varies") {
    const detail = `Operations differ in ${subject} (${listSome(claims.map(({ value }) => String(value)))}), and no general value was found.`;
    return { template: template.id, cause: "silent", detail, citations: citationsOf(claims) };
  }
  const detail = `The docs disagree on ${subject}: ${rightAnswers(truthOf(template, claims)).join(" against ")}.`;
  return { template: template.id, cause: "conflict", detail, citations: citationsOf(claims) };
}

/** A task or a gap for each fact template. One that has no rules here is left to researchers and models. */
export function factTasks({ api, docs, banks }: Material): Findings {
  const claims = findClaims(readForFacts(docs));
  const findings: Findings = { tasks: [], gaps: [] };
  for (const template of factTemplates(banks)) {
    const topic = TOPICS.find((each) => each === template.id);
    const settled: Settled = topic ? settle(topic, claims) : { state: "silent", claims: [] };
    if (settled.state === "found") findings.tasks.push(taskOf(api, template, settled.claims));
    else if (settled.state === "conflict" || !template.optional) findings.gaps.push(gapOf(template, settled));
  }
  return findings;
}
