// What a failed answer got wrong, and the passage that would have told it. The graders decide, on a key less one part.
import { grade } from "../graders/grade.js";
import { type Contract, partId } from "../records/contract.js";
import type { Key } from "../records/form.js";
import type { GeneralNeed } from "../records/surfaces/docs.js";
import type { Citation, Task, TaskSet } from "../records/task.js";
import { accepted, type RequestTruth } from "../records/truth.js";
import type { CellEvidence, Exchange } from "./load.js";

/** What a scan's keys were made from. One of instrument 1 has no contract. */
export interface Grounds {
  taskSet: TaskSet | undefined;
  contract: Contract | undefined;
}

export interface Missed {
  /** The general need whose statement the answer missed, where that is all that it got wrong. */
  need: GeneralNeed | null;
  /** For each of the cell's questions; null for one that it got right. */
  citations: (Citation | null)[];
}

const FACT_NEEDS = new Map<string, GeneralNeed>([
  ["auth-header", "auth"],
  ["auth-param", "auth"],
  ["auth-scheme", "auth"],
  ["base-url", "base-url"],
  ["pagination-style", "pagination"],
  ["page-size-param", "pagination"],
  ["default-page-size", "pagination"],
  ["max-page-size", "pagination"],
  ["rate-limit", "rate-limits"],
  ["rate-limit-status", "rate-limits"],
  ["error-message-field", "error-format"],
]);

type Easing = (truth: RequestTruth) => RequestTruth;

const withoutCredential: Easing = ({ key, auth = [], required, ...truth }) => {
  const credentials = new Set(
    [...auth, ...(key?.ways.flatMap((way) => way.credentials) ?? [])].map(({ name }) => name),
  );
  const others = (names: string[]): string[] => names.filter((name) => !credentials.has(name));
  const forms = (own: Key): Key["forms"] =>
    own.forms.map((form) => ({
      ...form,
      access: null,
      parameters: form.parameters.map((each) => (credentials.has(each.name) ? { ...each, required: false } : each)),
    }));
  return {
    ...truth,
    required: { header: others(required.header), query: others(required.query), body: others(required.body) },
    key: key && { ...key, forms: forms(key) },
  };
};

const withoutServer: Easing = ({ key, ...truth }) => ({
  ...truth,
  key: key && { ...key, servers: [], forms: key.forms.map((form) => ({ ...form, servers: undefined })) },
});

/** A whole example request shows both the server and the credential. */
const EASINGS: [GeneralNeed, Easing][] = [
  ["auth", withoutCredential],
  ["base-url", withoutServer],
  ["example", (truth) => withoutServer(withoutCredential(truth))],
];

const passes = ({ truth, strict, reply }: Exchange): boolean =>
  grade({ ...truth, strict: strict === true }, reply).outcome === "pass";

/** Today's graders may pass an answer that older ones failed, and then nothing can be said of why. */
function requestNeed(exchange: Exchange): GeneralNeed | null {
  const { truth } = exchange;
  if (truth.grader !== "request" || passes(exchange)) return null;
  const passesEased = (ease: Easing): boolean =>
    passes({ ...exchange, truth: { ...truth, expected: accepted(truth.expected).map(ease) } });
  return EASINGS.find(([, ease]) => passesEased(ease))?.[0] ?? null;
}

/** Where the docs give the credential or the server that a request task rests on. */
function groundOf(need: GeneralNeed, { parts = [] }: Task, { contract, taskSet }: Grounds): Citation | undefined {
  const part =
    need === "base-url"
      ? contract?.servers.find((server) => parts.includes(partId.server(server)))
      : contract?.ways.find((way) => parts.includes(partId.way(way)));
  const asked = need === "base-url" ? need : "auth";
  return part?.citations[0] ?? taskSet?.tasks.find(({ template }) => FACT_NEEDS.get(template) === asked)?.citation;
}

/** The passage that holds the input which the verdict names, where the main one does not. */
function inputCitation({ truth, citations }: Exchange, reason = ""): Citation {
  const keys =
    truth.grader === "request" || truth.grader === "graphql" ? accepted<{ key?: Key | undefined }>(truth.expected) : [];
  const required =
    truth.grader === "request" ? accepted(truth.expected).flatMap((each) => Object.values(each.required).flat()) : [];
  const said = new Set(reason.split(/[\s,()]+|\.(?=\s|$)/));
  const names = [...required, ...keys.flatMap(({ key }) => key?.values.map(({ name }) => name) ?? [])].filter(
    (name) => name !== "" && said.has(name),
  );
  return citations.find(({ quote }) => names.some((name) => quote.includes(name))) ?? citations[0];
}

export function missedBy({ asked, exchanges, reason }: CellEvidence, grounds: Grounds): Missed {
  const [first] = exchanges;
  if (!asked || !first) return { need: null, citations: [] };
  if (exchanges.length > 1) {
    const isRight = exchanges.every(passes) ? () => false : passes;
    return { need: null, citations: exchanges.map((each) => (isRight(each) ? null : each.citations[0])) };
  }
  if (asked.kind === "fact") return { need: FACT_NEEDS.get(asked.template) ?? null, citations: [first.citations[0]] };
  const need = requestNeed(first);
  return { need, citations: [(need && groundOf(need, asked, grounds)) ?? inputCitation(first, reason)] };
}
