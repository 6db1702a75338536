import type { Account } from "../records/contract.js";
import type { Doc } from "../records/corpus.js";
import type { Citation } from "../records/task.js";
import { addressesOf } from "../surfaces/docs/spec/servers.js";
import { compareText } from "../util/hash.js";
import { furtherServers, joinWays, takingWays } from "./alternatives.js";
import { listingsOf } from "./listings.js";
import { doubtMethods, matchProse, mergeSpecs, withProse } from "./merge.js";
import { factClashes, headerClashes, proseClashes } from "./needs/conflicts.js";
import type { Clash } from "./needs/finding.js";
import { readSpecs, type SpecAccount } from "./openapi/read.js";
import { cite } from "./pages/citation.js";
import type { Claim } from "./rules/facts/claim.js";
import { findFacts } from "./rules/facts/facts.js";
import { readForFacts } from "./rules/facts/passages.js";
import { baseOf, type ProseBase } from "./rules/prose/bases.js";
import { readProse } from "./rules/prose/read.js";
import { proseWays } from "./rules/ways.js";
import { settleServers, withOwnServers } from "./servers.js";

export interface ReadOptions {
  /** The URLs that the docs link to and the crawl did not read. */
  unread?: string[];
}

/** The base URLs of the prose that are facts: those that it states, and those that its requests only share. */
function proseBases(claims: Claim[]): { stated: ProseBase[]; guessed: ProseBase[] } {
  const basesOf = (isGuess: boolean): ProseBase[] =>
    claims
      .filter(
        ({ topic, isDeclared, reach }) => topic === "base-url" && !isDeclared && isGuess === (reach === "example"),
      )
      .flatMap((claim) => baseOf(String(claim.value), cite(claim.doc, claim)));
  return { stated: basesOf(false), guessed: basesOf(true) };
}

const specBases = ({ servers }: SpecAccount): ProseBase[] =>
  servers.flatMap((server) => baseOf(addressesOf(server)[0] ?? "/", server.citations[0] as Citation));

/** A spec's introduction and its schemes' descriptions are prose too. */
function preambleOf({ doc, ways }: SpecAccount): Doc[] {
  const end = Math.max(0, ...ways.flatMap(({ citations }) => citations.map((citation) => citation.end)));
  return doc.kind === "openapi" ? [{ ...doc, text: doc.text.slice(0, end) }] : [];
}

/** The contract without an author: specs, GraphQL schemas, and what the rules find in prose. */
export async function readAccount(api: string, pages: Doc[], options: ReadOptions = {}): Promise<Account> {
  return (await readWithClashes(api, pages, options)).account;
}

/** The same, with the contradictions that the rules are sure of. */
export async function readWithClashes(
  api: string,
  pages: Doc[],
  { unread = [] }: ReadOptions,
): Promise<{ account: Account; clashes: Clash[] }> {
  const docs = pages.toSorted((a, b) => compareText(a.url, b.url));
  const texts = docs.filter(({ kind, role }) => kind !== "openapi" && kind !== "graphql" && role !== "index");
  const specs = await readSpecs(docs);
  const graphql = (await import("./graphql/read.js")).readGraphql(docs);
  const definitions = Object.fromEntries([...specs, graphql].flatMap((each) => Object.entries(each.definitions)));
  const { facts, gaps, claims } = findFacts(readForFacts(docs));

  const ways = joinWays(
    specs.flatMap((spec) => spec.ways),
    proseWays([...texts, ...specs.flatMap(preambleOf)], claims),
  );
  const { stated, guessed } = proseBases(claims);
  const bases = [...stated, ...guessed, ...specs.flatMap(specBases)];
  const prose = readProse(texts, bases, ways.ofProse);

  const declared = specs.flatMap(withOwnServers).map((operation) => takingWays(operation, ways.further));
  const { matched, own } = matchProse(mergeSpecs(declared, definitions), prose.operations);
  const specified = matched.map((each) => withProse(each, definitions));
  const further = furtherServers(specs, stated, matched);
  const rest = settleServers({ specs, further, hasProse: texts.length > 0 }, specified, own);
  const operations = [...doubtMethods(rest.operations), ...graphql.operations].sort((a, b) => compareText(a.id, b.id));
  const isPartial = specs.some(({ partial }) => partial);
  const account: Account = {
    api,
    author: null,
    servers: rest.servers,
    ways: [...ways.declared, ...ways.further],
    operations,
    mentioned: prose.mentioned,
    ...listingsOf(docs, operations, unread, isPartial),
    definitions,
    facts,
    gaps,
    rejected: [],
  };
  return {
    account,
    clashes: [
      ...factClashes(gaps, docs),
      ...headerClashes(claims, specs),
      ...matched.flatMap((each) => proseClashes(each, docs, definitions)),
    ],
  };
}
