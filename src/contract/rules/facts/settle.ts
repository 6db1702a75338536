import type { Doc } from "../../../records/corpus.js";
import { groupBy } from "../../../util/collections.js";
import { splitWords, stem } from "../../words.js";
import type { Claim, ClaimValue, FactTopic, Reach } from "./claim.js";

/** The claims that are accepted or that conflict, one for each value, best first. */
export interface Settled {
  state: "found" | "conflict" | "varies" | "silent";
  claims: Claim[];
}

const REACHES: Reach[] = ["general", "variant", "operation", "example"];
/** Topics on which the whole API has one answer. It may well have several ways to authenticate or to page. */
const SINGLE: FactTopic[] = [
  "auth-header",
  "page-size-param",
  "default-page-size",
  "max-page-size",
  "rate-limit",
  "rate-limit-status",
  "error-message-field",
  "base-url",
];
/** A value with less than this share of the leading value's evidence is a stray reading or a side door. */
const LEAST_SHARE = 0.2;
/** On these, the rule among the operations is right too, whatever a guide says. */
const BY_USAGE: FactTopic[] = ["pagination-style", "page-size-param", "error-message-field"];

export function keyOf({ topic, value }: Claim): string {
  return topic === "auth-header" ? String(value).toLowerCase() : JSON.stringify(value);
}

/** Claims by value, the best supported first; within a value, the widest claim and then the shortest quote. */
function byValue(claims: Claim[]): Claim[][] {
  const rank = (claim: Claim): number => REACHES.indexOf(claim.reach);
  const groups = groupBy(
    claims.toSorted((a, b) => rank(a) - rank(b)),
    keyOf,
  );
  return [...groups.values()].sort((a, b) => rank(a[0] as Claim) - rank(b[0] as Claim) || b.length - a.length);
}

const firsts = (groups: Claim[][]): Claim[] => groups.flatMap((group) => group.slice(0, 1));

/** Limits over different windows hold together, and an address or a field may be given in part. */
function areCompatible(a: ClaimValue, b: ClaimValue): boolean {
  if (typeof a === "object" && typeof b === "object") return a.seconds !== b.seconds || a.requests === b.requests;
  if (typeof a !== "string" || typeof b !== "string") return a === b;
  const [short = "", long = ""] = [a, b].sort((x, y) => x.length - y.length);
  // `Authorization` often stands beside a header of the API's own, for another kind of token.
  if (a === "Authorization" || b === "Authorization") return true;
  if (long.replace(/^https?:\/\//, "") === short) return true;
  return a === b || long.startsWith(`${short}/`) || long.endsWith(short.startsWith("/") ? short : `.${short}`);
}

/** With more right answers than this, nearly any usual number would pass. */
const MOST_VALUES: Partial<Record<FactTopic, number>> = {
  "default-page-size": 3,
  "max-page-size": 3,
  "rate-limit": 12,
};
const MOST_COMPARED = 50;

/** Two passages that each speak for the whole API and differ, or a spec that never has what the prose promises. */
function conflictIn(claims: Claim[], resources: ReadonlySet<string>): Claim[] {
  // A heading narrows what stands under it only if it names a part of the API.
  const isWide = ({ reach, under }: Claim): boolean =>
    reach === "general" || (under?.flatMap(splitWords).every((word) => !resources.has(stem(word))) ?? false);
  const general = firsts(byValue(claims.filter(isWide))).slice(0, MOST_COMPARED);
  // One page may well offer two names. Two pages that each know only their own disagree.
  const pagesOf = (claim: Claim): Set<Doc> =>
    new Set(claims.filter((each) => keyOf(each) === keyOf(claim)).map(({ doc }) => doc));
  const pages = new Map(general.map((claim) => [claim, pagesOf(claim)]));
  const areApart = (a: Claim, b: Claim): boolean =>
    typeof a.value === "string"
      ? ![...(pages.get(a) ?? [])].some((doc) => pages.get(b)?.has(doc))
      : a.doc !== b.doc || a.start !== b.start;
  const differ = (a: Claim, b: Claim): boolean => !areCompatible(a.value, b.value) && areApart(a, b);
  const opposed = general.filter((claim) => general.some((other) => differ(claim, other)));
  if (opposed.length > 0) return opposed;
  const [declared, ...others] = firsts(
    byValue(claims.filter(({ doc, reach }) => doc.kind === "openapi" && reach === "operation")),
  );
  const isContradicted = typeof declared?.value === "number" && others.length === 0 && general.length > 0;
  return isContradicted && general.every((claim) => differ(claim, declared)) ? [...general, declared] : [];
}

function wellSupported(groups: Claim[][], share: number): Claim[] {
  const most = groups.reduce((largest, group) => Math.max(largest, group.length), 0);
  return firsts(groups.filter((group) => group[0]?.reach === "general" || group.length >= share * most));
}

/** What is said of the API outranks what is said of one operation, and that outranks examples. */
export function settle(topic: FactTopic, all: Claim[], resources: ReadonlySet<string>): Settled {
  const claims = all.filter((claim) => claim.topic === topic);
  const conflict = SINGLE.includes(topic) ? conflictIn(claims, resources) : [];
  if (conflict.length > 0) return { state: "conflict", claims: conflict };
  const groups = byValue(claims);
  const among = (...reaches: Reach[]): Claim[][] => groups.filter(([first]) => first && reaches.includes(first.reach));
  const tier = [among("general", "variant"), among("operation"), among("example")].find((each) => each.length > 0);
  if (!tier) return { state: "silent", claims: [] };
  // Each plan's limit and each server is listed once, and is no less right for that.
  const kept = wellSupported(tier, topic === "rate-limit" || topic === "base-url" ? 0 : LEAST_SHARE);
  if (kept.length > (MOST_VALUES[topic] ?? Infinity)) return { state: "varies", claims: kept };
  const usual = BY_USAGE.includes(topic)
    ? wellSupported(byValue(claims.filter(({ reach }) => reach === "operation")), 1)
    : [];
  return { state: "found", claims: firsts(byValue([...kept, ...usual])) };
}
