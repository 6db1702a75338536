import type { Parameter, Route, Server } from "../../records/form.js";
import { showsSlashes } from "../../surfaces/docs/spec/path-key.js";
import { fits } from "../request/address.js";
import { type Pair, pairsOf } from "../request/parsed.js";
import { ENCODED_SLASH, pathOf, type Sent } from "./sent.js";
import { ANYWHERE, type Base, basesOf, holeTakes, servesHost } from "./servers.js";
import { type Filling, fill, type Template, templateOf } from "./template.js";

type Routed = Route & { parameters?: Parameter[] };
type Located = Pick<Sent, "method" | "address" | "path" | "query">;

/** One way in which a request's address fits a route. */
export interface Match {
  /** Undefined where no server is documented. */
  server: Server | undefined;
  /** What stands for the route's and the server's variables. */
  values: Pair[];
  /** The start of the path that nothing documents. */
  prefix: string;
  /** For each segment of the request, how closely the docs spell it out. */
  exactness: number[];
}

export const routeSegments = ({ path }: Route): string[] =>
  (path.split(/[?#](?![^{]*\})/)[0] as string).split("/").filter(Boolean);

/** Some APIs tell operations apart by the query, as in `/?action=list`. */
export const routeQuery = ({ path }: Route): Pair[] => pairsOf(/\?(?![^{]*\})([^#]*)/.exec(path)?.[1] ?? "");

/** How many of a base's last segments the route begins with. */
export function overlapOf(base: string[], route: string[]): number {
  for (let length = Math.min(base.length, route.length); length > 0; length--) {
    if (base.slice(-length).every((segment, at) => segment === route[at])) return length;
  }
  return 0;
}

/** The paths that may come before a route. Where the host is left out, so may be any start of the base's path. */
function prefixesOf({ segments }: Base, route: string[], hasHost: boolean): string[][] {
  const overlap = overlapOf(segments, route);
  const whole = overlap > 0 ? [segments, segments.slice(0, -overlap)] : [segments];
  if (hasHost) return whole;
  // A leading hole would take any word, and so let any prefix pass.
  const ending = ([first = "", ...rest]: string[]): string[] => [first.replace(/^\{\??(.*)\}$/, "{?$1}"), ...rest];
  return [...whole, ...whole.flatMap((each) => each.slice(1).map((_, at) => ending(each.slice(at + 1)))), []];
}

function exactnessOf(path: string, fillings: Filling[]): number[] {
  return [...path.matchAll(/[^/]+/g)].map(({ 0: segment, index }) => {
    let spelled = segment.length;
    for (const { start, text, takes } of fillings) {
      const shared = Math.min(index + segment.length, start + text.length) - Math.max(index, start);
      if (shared > 0 && takes === "prefix") return -2;
      if (shared === segment.length && takes === "segments") return -1;
      if (shared > 0 && takes !== "placeholder") spelled -= shared;
    }
    return spelled;
  });
}

export const baseTemplate = (segments: string[], open: boolean): Template => [
  ...(open ? [{ name: "", takes: "prefix" as const }] : []),
  ...templateOf(pathOf(segments), holeTakes),
];

function matchesUnder(route: Routed, base: Base, server: Server | undefined, sent: Located): Match[] {
  const segments = routeSegments(route);
  // Of an operation that was not read, only the name is known.
  const spans = (name: string): boolean =>
    route.parameters?.some((each) => each.name === name && each.slashes) ?? showsSlashes({ name }, {});
  const own = templateOf(pathOf(segments), (name) => (spans(name) ? "segments" : "text"));
  return prefixesOf(base, segments, sent.address.host !== undefined).flatMap((prefix) => {
    // Without its own path before the route, a base would take any prefix at all.
    const open = base.open && prefix.length === base.segments.length;
    const fillings = fill([...baseTemplate(prefix, open), ...own], sent.path);
    if (!fillings) return [];
    const values = fillings
      .filter(({ takes }) => takes !== "prefix")
      .map(({ name, text }): Pair => [name, text.replaceAll(ENCODED_SLASH, "/")]);
    const undocumented = fillings.find(({ takes }) => takes === "prefix")?.text ?? "";
    return [{ server, values, prefix: undocumented, exactness: exactnessOf(sent.path, fillings) }];
  });
}

/** Every way in which a request fits a route. With no servers, any host and any prefix will do. */
export function matchesOf(route: Routed, servers: Server[], sent: Located): Match[] {
  if (route.method.toUpperCase() !== sent.method) return [];
  const literals = pathOf(routeSegments(route)).split(/\{[^{}]*\}/);
  if (!literals.every((literal) => sent.path.includes(literal))) return [];
  const asks = ([name, value]: Pair): boolean =>
    value.includes("{") || sent.query.some((pair) => pair[0] === name && fits(pair[1], value));
  if (!routeQuery(route).every(asks)) return [];
  const applying = route.servers?.length ? route.servers : servers;
  if (applying.length === 0) return matchesUnder(route, ANYWHERE, undefined, sent);
  // With no path of its own, an open base would take another's misspelt path, or any path for a route of `/`.
  const isAnchored =
    literals.some((literal) => /[^/]/.test(literal)) &&
    applying.every((server) => basesOf(server).every(({ segments }) => segments.length === 0));
  return applying.flatMap((server) =>
    basesOf(server)
      .filter((base) => servesHost(base, sent.address))
      .map((base) => (isAnchored || base.segments.length > 0 ? base : { ...base, open: false }))
      .flatMap((base) => matchesUnder(route, base, server, sent)),
  );
}

/** Whether one match spells out all that another does and more, as `/orders/search` does beside `/orders/{id}`. */
export function outranks(one: Match, other: Match): boolean {
  const gains = one.exactness.map((exactness, at) => exactness - (other.exactness[at] ?? 0));
  return gains.every((gain) => gain >= 0) && gains.some((gain) => gain > 0);
}
