// What prose adds to a spec without contradicting it: further base URLs and credentials, all unconfirmed.

import type { CitedForm, CitedServer, CitedWay, Operation } from "../records/contract.js";
import { addressesOf } from "../surfaces/docs/spec/servers.js";
import { groupBy } from "../util/collections.js";
import type { Matched } from "./merge.js";
import type { SpecAccount } from "./openapi/read.js";
import { joinSegments, segmentsOf } from "./paths.js";
import { headOf, type ProseBase } from "./rules/prose/bases.js";
import { byRules, isAuthorization, nameOf, type ProseWays } from "./rules/ways.js";
import type { Credential } from "./validity/access.js";

const MOST_SERVERS = 8;

/** A stated base URL less what most of the spec's paths repeat of it. */
function beforeSpec(base: ProseBase, paths: string[]): ProseBase {
  const heads = [...groupBy(paths, (path) => headOf(base.prefix, path))].sort(([, a], [, b]) => b.length - a.length);
  return { ...base, prefix: heads[0]?.[0] ?? base.prefix };
}

/** What the full URLs of the prose put before the spec's own path. */
function shownBefore({ operation, prose }: Matched): ProseBase[] {
  const own = segmentsOf(operation.forms[0]?.path ?? operation.path).length;
  return prose.flatMap(({ bases, operation: { path } }) =>
    bases.flatMap((base) => {
      const segments = segmentsOf(base.prefix + path);
      return segments.length < own ? [] : { ...base, prefix: joinSegments(segments.slice(0, segments.length - own)) };
    }),
  );
}

/** The base URLs that the prose states or shows, and the specs do not declare. */
export function furtherServers(specs: SpecAccount[], stated: ProseBase[], matched: Matched[]): CitedServer[] {
  const paths = matched.flatMap(({ operation }) => operation.forms.map(({ path }) => path));
  const known = new Set(
    specs.flatMap(({ servers }) => servers.flatMap((server) => [server.url, ...addressesOf(server)])),
  );
  const bases = [...stated.map((base) => beforeSpec(base, paths)), ...matched.flatMap(shownBefore)];
  return [...groupBy(bases, ({ origin = "", prefix }) => origin + prefix)]
    .filter(([url]) => !known.has(url || "/"))
    .slice(0, MOST_SERVERS)
    .map(([url, [first]]) => ({ url: url || "/", ...byRules((first as ProseBase).citation) }));
}

const keyOf = (credential: Credential): string => nameOf(credential).toLowerCase();
const isBare = (credential: Credential): boolean => isAuthorization(credential) && !credential.scheme;

export interface Ways {
  declared: CitedWay[];
  /** Those that only the prose gives. */
  further: CitedWay[];
  /** What an operation of the prose takes, its usual way first. */
  ofProse: CitedWay[];
}

export function joinWays(declared: CitedWay[], prose: ProseWays): Ways {
  const notAmong = (ways: CitedWay[]): CitedWay[] => {
    const known = new Set(ways.flatMap(({ credentials }) => credentials.map(keyOf)));
    return prose.ways.filter(({ credentials }) => !credentials.some((each) => known.has(keyOf(each))));
  };
  // A spec cannot say which word stands before a key in `Authorization`; the prose can. Basic is no key.
  const worded = notAmong(declared).find(
    ({ credentials: [first] }) => first && isAuthorization(first) && first.scheme && first.scheme !== "Basic",
  );
  const scheme = prose.showsBareKey ? undefined : worded?.credentials[0]?.scheme;
  const ways = declared.map((way) =>
    worded && scheme && way.credentials.some(isBare)
      ? {
          ...way,
          credentials: way.credentials.map((each) => (isBare(each) ? { ...each, scheme } : each)),
          citations: [...way.citations, ...worded.citations],
        }
      : way,
  );
  const further = notAmong([...declared, ...ways]);
  const same = (way: CitedWay): CitedWay[] =>
    ways.filter(({ credentials }) => credentials.some((each) => way.credentials.map(keyOf).includes(keyOf(each))));
  const usual = prose.ways.flatMap((way) => (further.includes(way) ? way : same(way)));
  return { declared: ways, further, ofProse: usual.length > 0 ? [...new Set([...usual, ...ways])] : [] };
}

/** An operation of a spec that takes the further ways too. Where the spec is silent on auth, it stays so. */
export function takingWays(operation: Operation, further: CitedWay[]): Operation {
  const widened = (form: CitedForm): CitedForm =>
    form.access && form.access.ways.length > 0
      ? { ...form, access: { ...form.access, ways: [...form.access.ways, ...further.map(({ id }) => id)] } }
      : form;
  return { ...operation, forms: operation.forms.map(widened) };
}
