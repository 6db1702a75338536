import type { CitedWay, Provenance } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { groupBy } from "../../util/collections.js";
import { cite } from "../pages/citation.js";
import type { Credential } from "../validity/access.js";
import type { Claim } from "./facts/claim.js";

export interface ProseWays {
  /** Each has one credential, and the usual way comes first. Empty where the docs name no usual way. */
  ways: CitedWay[];
  /** Whether the prose shows a secret in `Authorization` with no word before it. */
  showsBareKey: boolean;
}

interface Shown {
  word: string;
  citation: Citation;
}

const MOST_NAMES = 8;
/** A word and then a secret, where a sentence would go on with words. */
const SCHEME = /\bAuthorization["'`]?\s?[:=]\s?f?["'`]?([A-Za-z][A-Za-z\d-]{1,20}) (?![a-z]+ [a-z])[\w$<{[(]/g;
const NO_SCHEME = /^(?:headers?|the|your|is|an?|required|optional|string|none|this|use|type|scheme)$/i;
const BARE_KEY = /\bAuthorization: ?(?!Bearer|Basic)(?:<[^<>\n]{1,40}>|[\w${}.-]{3,200})(?:["'`]|$)/m;
const BASIC = /\bcurl\b[^\n]{0,200}(?:\\\n[^\n]{0,200}){0,2}\s(-u|--user) |\b(basic) auth/gi;
const KEY_NAME = "(?:api[_-]?(?:key|token)|(?:access|auth|private)_token|(?:oauth_)?consumer_key)";
const IN_QUERY = new RegExp(`[?&](${KEY_NAME}|key|token)=|\`(${KEY_NAME})\` (?:as an? )?(?:query|url)`, "gi");
const IN_BODY = new RegExp(`\`(${KEY_NAME})\` (?:field|in the (?:request |json )?body)`, "gi");

export const byRules = (...citations: Citation[]): Provenance => ({ source: "rules", confirmedBy: null, citations });

export const isAuthorization = ({ in: place, name }: Credential): boolean =>
  place === "header" && name?.toLowerCase() === "authorization";

export const nameOf = ({ in: place, name, scheme }: Credential): string =>
  [place, name, scheme].filter(Boolean).join(" ");

function shownIn(docs: Doc[], pattern: RegExp): Shown[] {
  const found = new Map<string, Shown>();
  for (const doc of docs) {
    for (const { 0: text, 1: first, 2: second, index } of doc.text.matchAll(pattern)) {
      const word = first ?? second ?? "";
      if (found.has(word) || NO_SCHEME.test(word)) continue;
      found.set(word, { word, citation: cite(doc, { start: index, end: index + text.length }) });
    }
  }
  return [...found.values()].slice(0, MOST_NAMES);
}

const wayOf = (credential: Credential, ...citations: Citation[]): CitedWay => ({
  id: nameOf(credential),
  credentials: [credential],
  ...byRules(...citations),
});

/** The facts give the usual way. Any other that the pages show is accepted too, so that no right answer fails. */
export function proseWays(docs: Doc[], claims: Claim[]): ProseWays {
  const given = (topic: Claim["topic"]): Shown[] =>
    claims
      .filter((claim) => claim.topic === topic)
      .map((claim) => ({ word: String(claim.value), citation: cite(claim.doc, claim) }));
  const kinds = given("auth-scheme");
  const as = (word: string, shown: Shown[]): Shown[] => shown.slice(0, 1).map(({ citation }) => ({ word, citation }));
  const ofKind = (kind: RegExp): Shown[] => kinds.filter(({ word }) => kind.test(word));
  const stated = [...as("Bearer", ofKind(/bearer|oauth2/)), ...as("Basic", ofKind(/basic/))];
  const schemes = [...stated, ...shownIn(docs, SCHEME), ...as("Basic", shownIn(docs, BASIC))];
  const showsBareKey = docs.some(({ text }) => BARE_KEY.test(text));
  const headers = [...given("auth-header"), ...as("Authorization", stated)].flatMap(({ word: name, citation }) => {
    const header: Credential = { in: "header", name };
    if (!isAuthorization(header) || schemes.length === 0) return [wayOf(header, citation)];
    const worded = schemes.map((scheme) => wayOf({ ...header, scheme: scheme.word }, scheme.citation, citation));
    return showsBareKey && stated.length === 0 ? [...worded, wayOf(header, citation)] : worded;
  });
  const inQuery = [...given("auth-param"), ...shownIn(docs, IN_QUERY)];
  const others = [
    ...inQuery.map(({ word, citation }) => wayOf({ in: "query", name: word }, citation)),
    ...shownIn(docs, IN_BODY).map(({ word, citation }) => wayOf({ in: "body", name: word }, citation)),
  ];
  const all = headers.length > 0 || ofKind(/query/).length > 0 ? [...headers, ...others] : [];
  return {
    ways: [...groupBy(all, ({ id }) => id.toLowerCase()).values()].flatMap((same) => same.slice(0, 1)),
    showsBareKey,
  };
}
