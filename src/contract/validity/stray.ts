// Says why a request's address fits no route as it stands.
import type { Route, Server } from "../../records/form.js";
import { excerpt } from "../../util/text.js";
import { isVersion } from "../paths.js";
import { baseTemplate, matchesOf } from "./route.js";
import type { Sent } from "./sent.js";
import { basesOf, servesHost } from "./servers.js";
import { fill } from "./template.js";

export interface Stray {
  reason: string;
  /** Whether the fault lies in the base URL, so that no operation missing from the list could be meant. */
  inBase: boolean;
  /** How much of the path the route leaves unexplained. */
  prefix: string;
}

/** Undefined unless the request would fit the route under another host or prefix. */
export function strayFrom(route: Route, servers: Server[], sent: Sent): Stray | undefined {
  const [loose] = matchesOf({ ...route, servers: undefined }, [], sent);
  const applying = route.servers?.length ? route.servers : servers;
  if (!loose || applying.length === 0) return undefined;
  const { prefix } = loose;
  const { scheme, host } = sent.address;
  const documented = `the docs give ${excerpt(applying.map(({ url }) => url).join(" or "), 160)}`;
  const bases = applying.flatMap(basesOf).filter((base) => servesHost(base, sent.address));
  if (bases.length === 0) {
    const reason = `The request goes to ${scheme ? `${scheme}://` : ""}${host}, and ${documented}.`;
    const hostless = { ...sent, address: { ...sent.address, host: undefined } };
    return { reason, inBase: matchesOf(route, servers, hostless).length > 0, prefix };
  }
  // A route that spells nothing out would explain any path.
  if (!loose.exactness.some((spelled) => spelled > 0)) return undefined;
  const hasVersions = bases.some(({ segments }) => segments.some(isVersion));
  const mayBeRoute = bases.some(({ segments, open }) => {
    const extra = fill([...baseTemplate(segments, open), "/", { name: "", takes: "segments" }], prefix)?.at(-1)?.text;
    return extra !== undefined && !(hasVersions && isVersion(extra));
  });
  const before = prefix === "" ? "nothing" : excerpt(prefix, 80);
  const reason = `The request puts ${before} before ${route.path}, and ${documented}.`;
  // With no host, any part of the base may be left out, so only a wrong version is sure.
  const isPlaced = host !== undefined || (hasVersions && isVersion(prefix.replace(/.*\//, "")));
  return { reason, inBase: isPlaced && !mayBeRoute, prefix };
}
