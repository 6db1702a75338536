// Joins the specs' general parts with two readings of the prose. What both readings give is confirmed.
import {
  type Account,
  type CitedServer,
  type CitedWay,
  type Fact,
  isConfirmed,
  type Provenance,
} from "../../records/contract.js";
import { groupBy } from "../../util/collections.js";
import { canonicalJson } from "../../util/hash.js";
import { prefixOf, signatureOf, urlsOf } from "./access.js";
import type { General } from "./general.js";

const byReading = <T extends Provenance>(part: T, agreed: boolean): T =>
  agreed && part.confirmedBy === null ? { ...part, confirmedBy: "reading" } : part;

const confirmedFirst = (a: Provenance, b: Provenance): number => Number(isConfirmed(b)) - Number(isConfirmed(a));

/** A reading that leaves the host open agrees with one that names an example of it. */
function isSameUrl(a: string, b: string): boolean {
  const isOpen = (url: string): boolean => /^(?:\w+:\/\/)?(?:\{\}|\/|$)/.test(url);
  return prefixOf(a) === prefixOf(b) && (a === b || isOpen(a) || isOpen(b));
}

/** What only the second reading gives stays as an unconfirmed alternative, so that it fails no answer. */
export function agreeServers(first: CitedServer[], second: CitedServer[]): CitedServer[] {
  const [known, seen] = [first.flatMap(urlsOf), second.flatMap(urlsOf)];
  const isSeen = (server: CitedServer): boolean => urlsOf(server).some((a) => seen.some((b) => isSameUrl(a, b)));
  const adds = (server: CitedServer): boolean => urlsOf(server).some((url) => !known.includes(url));
  // Tasks are written for the first server.
  return [...first.map((server) => byReading(server, isSeen(server))), ...second.filter(adds)].sort(confirmedFirst);
}

/** The ways of `first`, and under ids of their own, those of `more` that differ from them all. */
export function addWays(first: CitedWay[], more: CitedWay[]): CitedWay[] {
  const ways = [...first];
  for (const way of more) {
    if (ways.some((other) => signatureOf(other) === signatureOf(way))) continue;
    let { id } = way;
    while (ways.some((other) => other.id === id)) id += "+";
    ways.push({ ...way, id });
  }
  return ways;
}

export function agreeWays(first: CitedWay[], second: CitedWay[]): CitedWay[] {
  const seen = second.map(signatureOf);
  return addWays(
    first.map((way) => byReading(way, seen.includes(signatureOf(way)))),
    second,
  );
}

/** Each way once, as confirmed if any reading confirmed it. */
export const bestOfEach = (ways: readonly CitedWay[]): CitedWay[] =>
  [...groupBy(ways, ({ id }) => id).values()].flatMap((same) => same.sort(confirmedFirst).slice(0, 1));

const keyOf = (value: Fact["values"][number]): string => canonicalJson(value).toLowerCase().replace(/\/"$/, '"');

/** Every cited value is right, whichever reading found it. A fact is confirmed where two of them share a value. */
export function agreeFacts(specs: Account["facts"], first: General, second: General | undefined): Fact[] {
  const sources = [first.facts, second?.facts ?? [], specs];
  const all = sources.flat();
  return [...new Set(all.map(({ template }) => template))].map((template) => {
    const readings = all.filter((fact) => fact.template === template);
    const [lead] = readings as [Fact];
    // A reply that gives a fact twice is still one reading.
    const keys = sources.flatMap((facts) => [
      ...new Set(facts.flatMap((fact) => (fact.template === template ? fact.values.map(keyOf) : []))),
    ]);
    const values = readings.flatMap((fact) => fact.values);
    const citations = readings.flatMap((fact) => fact.citations);
    const fact = {
      ...lead,
      values: values.filter((value, at) => values.findIndex((other) => keyOf(other) === keyOf(value)) === at),
      citations: [...new Map(citations.map((each) => [`${each.page} ${each.start} ${each.end}`, each])).values()],
    };
    return byReading(fact, new Set(keys).size < keys.length);
  });
}
