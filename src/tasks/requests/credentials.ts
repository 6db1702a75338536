import { type Operation, pathOf } from "../../contract/rules/operations/operation.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation, Task } from "../../records/task.js";
import { accepted, type Credential } from "../../records/truth.js";

/** Every documented way to authenticate, the usual one first. */
export interface Credentials {
  /** Empty where the docs name no usual way. */
  ways: Credential[];
  citations: Citation[];
}

const MOST_NAMES = 8;
const SCHEME = /\bAuthorization["'`]?\s?[:=]\s?f?["'`]?([A-Za-z][\w-]{1,20}) [\w$<{[(]/g;
const NO_SCHEME =
  /^(?:header|headers|the|your|is|an?|required|optional|string|none|this|use|provide|token_type|type|scheme)$/i;
const BASIC = /\bcurl\b[^\n]{0,200}(?:\\\n[^\n]{0,200}){0,2}\s(?:-u|--user) |\bbasic auth/i;
const KEY_NAME = "(?:api[_-]?(?:key|token)|(?:access|auth|private)_token|(?:oauth_)?consumer_key)";
const IN_QUERY = new RegExp(`[?&](${KEY_NAME}|key|token)=|\`(${KEY_NAME})\` (?:as an? )?(?:query|url)`, "gi");
const IN_BODY = new RegExp(`\`(${KEY_NAME})\` (?:field|in the (?:request |json )?body)`, "gi");
/** Such operations are often open, even where the docs say that every request needs a key. */
const OFTEN_OPEN =
  /\/(?:public|health\w*|ping|status|version|login|signin|signup|register|token|oauth2?|auth|\.well-known)(?:[/.]|$)|token\}/i;

function captured(docs: Doc[], pattern: RegExp): string[] {
  const found = docs.flatMap(({ text }) =>
    [...text.matchAll(pattern)].map(([, first, second]) => first ?? second ?? ""),
  );
  return [...new Set(found)].slice(0, MOST_NAMES);
}

function distinct(ways: Credential[]): Credential[] {
  const name = (way: Credential): string => `${way.in} ${way.name} ${way.scheme}`.toLowerCase();
  return ways.filter((way, at) => ways.findIndex((other) => name(other) === name(way)) === at);
}

const isAuthorization = ({ name }: Credential): boolean => name.toLowerCase() === "authorization";

/** The facts give the usual way. Any other that the docs show is accepted too, so that no right answer fails. */
export function credentialsOf(docs: Doc[], facts: Task[]): Credentials {
  const [header, scheme] = ["auth-header", "auth-scheme"].map((template) =>
    facts.find((fact) => fact.template === template),
  );
  const valuesOf = (fact?: Task): string[] => (fact ? accepted<unknown>(fact.expected).map(String) : []);
  const kinds = valuesOf(scheme);
  const stated = [
    ...(kinds.some((kind) => /bearer|oauth2/.test(kind)) ? ["Bearer"] : []),
    ...(kinds.includes("basic") ? ["Basic"] : []),
  ];
  const schemes = [
    ...stated,
    ...captured(docs, SCHEME).filter((word) => !NO_SCHEME.test(word)),
    ...(docs.some(({ text }) => BASIC.test(text)) ? ["Basic"] : []),
  ];
  const headers = [...valuesOf(header), ...(stated.length > 0 ? ["Authorization"] : [])].flatMap(
    (name): Credential[] => {
      const way = { in: "header" as const, name };
      return isAuthorization(way) && schemes.length > 0 ? schemes.map((word) => ({ ...way, scheme: word })) : [way];
    },
  );
  const others = [
    ...captured(docs, IN_QUERY).map((name) => ({ in: "query" as const, name })),
    ...captured(docs, IN_BODY).map((name) => ({ in: "body" as const, name })),
  ];
  const isKnown = headers.length > 0 || kinds.some((kind) => kind.includes("query"));
  const fact = header ?? scheme;
  return { ways: isKnown ? distinct([...headers, ...others]) : [], citations: fact ? [fact.citation] : [] };
}

/** The ways that an answer may authenticate, of which it must use one. Empty where none is certainly needed. */
export function waysFor(operation: Operation, { ways }: Credentials): Credential[] {
  const { access, required, shown } = operation;
  const names = (way: Credential, name: string): boolean => way.name.toLowerCase() === name.toLowerCase();
  const marked = ways.filter((way) => required.some(({ name, in: place }) => place === way.in && names(way, name)));
  if (marked.length > 0) return distinct([...marked, ...ways]);
  if (access === "open") return [];
  if (access === "usual" || access === "unstated") {
    // An answer that copies the docs' own example must not fail.
    const isShown = shown
      ? ways.some((way) => shown.some((name) => names(way, name)))
      : access === "usual" && !OFTEN_OPEN.test(pathOf(operation));
    return isShown ? ways : [];
  }
  // A spec cannot say which word stands before a key in `Authorization`; the prose can.
  const own = access.flatMap((way) =>
    isAuthorization(way) && !way.scheme && ways.some(isAuthorization) ? ways.filter(isAuthorization) : [way],
  );
  return own.length > 0 ? distinct([...own, ...ways]) : [];
}
