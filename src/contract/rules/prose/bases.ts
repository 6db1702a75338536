import type { CitedServer } from "../../../records/contract.js";
import type { Citation } from "../../../records/task.js";
import { groupBy } from "../../../util/collections.js";
import { isParameter, joinSegments, parseTarget, segmentsOf, shapeOf } from "../../paths.js";
import { byRules } from "../ways.js";

/** A base URL that the docs state or show. */
export interface ProseBase {
  host?: string;
  origin?: string;
  /** Its path, without a final slash. */
  prefix: string;
  citation: Citation;
}

/** Where an operation lies. */
export interface Placement {
  /** From the host on. */
  whole: string;
  /** After the servers. */
  path: string;
  servers: CitedServer[];
}

/** A path as the prose writes it, and what full URLs in its examples put before it. */
export interface WrittenPath {
  path: string;
  /** It is itself the path of a full URL. */
  isWhole: boolean;
  /** It has no entry in a reference, so it may belong to another part of the service. */
  isIncidental: boolean;
  shown: ProseBase[];
}

/** As a server, it fits any host and prefix. */
export const ANY_BASE = "{base}";
const MOST_BASES = 8;

export function baseOf(url: string, citation: Citation): ProseBase[] {
  const target = parseTarget(url.includes("/") ? url : `${url}/`);
  return target ? [{ host: target.host, origin: target.origin, prefix: target.path.replace(/\/$/, ""), citation }] : [];
}

const startsWith = (path: string, prefix: string): boolean =>
  prefix !== "" && `${shapeOf(path)}/`.startsWith(`${shapeOf(prefix)}/`);

/** A prefix less what a path repeats of it: `/api` for `/api/v1` and `/v1/orders`. */
export function headOf(prefix: string, path: string): string {
  const segments = segmentsOf(prefix);
  const cut = segments.findIndex((_, at) => startsWith(path, segments.slice(at).join("/")));
  return joinSegments(cut < 0 ? segments : segments.slice(0, cut));
}

/** One for each prefix, the commonest first. */
const byPrefix = (bases: ProseBase[]): ProseBase[] =>
  [...groupBy(bases, ({ prefix }) => prefix).values()]
    .sort((a, b) => b.length - a.length)
    .flatMap((same) => same.find(({ origin }) => origin) ?? same.slice(0, 1))
    .slice(0, MOST_BASES);

/** Rules may miss a host, so any will do. Where the docs show several prefixes, they may have missed one of those too. */
function serversOf({ origin, prefix, citation }: ProseBase, isInDoubt: boolean): CitedServer[] {
  const urls = [(origin ?? "") + prefix || "/", isInDoubt ? ANY_BASE : prefix || "/"];
  return [...new Set(urls)].map((url) => ({ url, ...byRules(citation) }));
}

/** Where each path of the prose lies. Without any base URL, it has no servers. */
export function addressesOf(operations: WrittenPath[], bases: ProseBase[]): Placement[] {
  const stated = byPrefix(bases);
  const seen = byPrefix(operations.flatMap(({ isWhole, shown }) => (isWhole ? [] : byPrefix(shown))));
  const within = (path: string): ProseBase | undefined => stated.find(({ prefix }) => startsWith(path, prefix));
  // Where the docs write paths from the host on, one such as `/oauth/token` lies outside the base URL.
  const areWhole = operations.filter(({ path }) => within(path)).length > operations.length / 2;
  const usual = [...seen, ...(areWhole ? stated.slice(0, 1).map((base) => ({ ...base, prefix: "" })) : stated)];
  return operations.map(({ path, isWhole, isIncidental, shown }) => {
    const own = within(path);
    const candidates = [...(own ? [own] : []), ...byPrefix(shown), ...(isWhole || own ? [] : usual)];
    const [best] = candidates;
    if (!best) return { whole: path, path, servers: [] };
    const whole = headOf(best.prefix, path) + path;
    const isGuess = !own && shown.length === 0 && (areWhole || isIncidental);
    const isInDoubt = isGuess || new Set(candidates.map(({ prefix }) => shapeOf(headOf(prefix, path)))).size > 1;
    const base = stated.find(({ prefix, origin }) => origin && prefix === best.prefix) ?? best;
    const rest = joinSegments(segmentsOf(whole).slice(segmentsOf(best.prefix).length));
    // Behind any prefix, a path with no word of its own would fit every request.
    const hasWord = !segmentsOf(rest).every(isParameter);
    return {
      whole,
      path: rest === "" || path.endsWith("/") ? `${rest}/` : rest,
      servers: serversOf(base, isInDoubt && hasWord),
    };
  });
}
