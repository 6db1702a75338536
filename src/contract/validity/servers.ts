import type { Server } from "../../records/form.js";
import { type Address, parseAddress } from "../request/address.js";
import { isPlaceholder } from "../request/placeholder.js";
import { own } from "./schema.js";
import { fill, type Hole, templateOf } from "./template.js";

/** One URL that a server stands for. Its holes are `{name}`, or `{?name}` where only a placeholder may stand. */
export interface Base {
  /** Whether plain HTTP is ruled out. */
  secure: boolean;
  /** Undefined where any host will do. */
  host: string | undefined;
  /** Whether any path may come before `segments`. */
  open: boolean;
  segments: string[];
}

export const ANYWHERE: Base = { secure: false, host: undefined, open: true, segments: [] };

const MOST_BASES = 2000;
const LOCAL = /^(?:[^.]*|.*\.(?:local|localhost|internal|tld)|(?:127|10|0|192\.168)\.[\d.]+)$/;
const STAND_IN = /^(?:example|domain|hostname|your[\w-]*|my-?(?:domain|company|server|site|host|instance|org))$/;

export const holeTakes = (name: string): Hole["takes"] => (name.startsWith("?") ? "placeholder" : "text");

/** A host with holes for the labels that stand for the user's own, or undefined if all of it does. */
function hostOf(host: string | undefined): string | undefined {
  const name = host?.replace(/:[^:]*$/, "") ?? "";
  if (!host || (LOCAL.test(name) && !name.includes("{?"))) return undefined;
  const labels = host.split(".");
  if (STAND_IN.test(labels.at(-2) ?? "")) return undefined;
  return labels.map((label, at) => (at < labels.length - 2 && STAND_IN.test(label) ? "{tenant}" : label)).join(".");
}

function urlsOf({ url, variables }: Server): string[] {
  let urls = [""];
  for (const [at, part] of url.split(/\{([^{}]*)\}/).entries()) {
    const { values = [], default: usual } = (at % 2 === 1 && own(variables, part)) || {};
    const listed = values.length > 0 && urls.length * values.length <= MOST_BASES;
    const given = [...(usual === undefined ? [] : [usual]), ...(listed ? values : [])];
    // A free variable's default matters only where a hole could not hold it, as for an empty one or a port.
    const special = given.filter((value) => listed || /^\d*$|\//.test(value));
    // A variable that only lengthens a name in the host, as in `api{region}`, may add nothing.
    if (!listed && /^(?:\w+:)?\/\/[^/]*[a-z]$/i.test(urls[0] ?? "")) special.push("");
    const options = at % 2 === 0 ? [part] : new Set([...special, listed ? `{?${part}}` : `{${part}}`]);
    urls = urls.flatMap((start) => [...options].map((option) => start + option)).slice(0, 2 * MOST_BASES);
  }
  return urls;
}

function baseOf(url: string): Base | undefined {
  const located = url.replace(/^(?:\{[^{}]*\}:)?\/\//, "http://");
  // A request that writes a placeholder for the whole base has no host, and is judged on the rest.
  if (located.startsWith("{?")) return undefined;
  const variable = /^\{[^{}]*\}(?::[^/]*)?(?=\/|$)/.exec(located)?.[0];
  // `?` would start a query.
  const { scheme, host, segments } = parseAddress(located.slice(variable?.length).replaceAll("{?", "{!"));
  const restored = (text: string): string => text.replaceAll("{!", "{?");
  const named = hostOf(host && restored(host));
  const path = segments.filter((segment) => segment !== ".").map(restored);
  return {
    secure: scheme === "https" && named !== undefined,
    host: named,
    open: variable !== undefined,
    segments: path,
  };
}

const known = new Map<string, Base[]>();

export function basesOf(server: Server): Base[] {
  const text = JSON.stringify([server.url, server.variables]);
  if (known.size > 1000) known.clear();
  if (!known.has(text))
    known.set(
      text,
      urlsOf(server).flatMap((url) => baseOf(url) ?? []),
    );
  return known.get(text) ?? [];
}

/** Whether a request's host is a placeholder, with or without a port. */
export function isAnyHost(host: string): boolean {
  return isPlaceholder(host.replace(/:[^:]*$/, "").toUpperCase()) && !/^your-/.test(host);
}

export function servesHost(base: Base, { scheme, host }: Address): boolean {
  if (host === undefined || base.host === undefined || isAnyHost(host)) return true;
  if (base.secure && scheme === "http") return false;
  // A placeholder may stand for the tenant that an example names.
  const isTenant = /^[^.]*[}>]\.|^\$\w+\./.test(host) && base.host.replace(/^[^.]*/, "") === host.replace(/^[^.]*/, "");
  return isTenant || fill(templateOf(base.host, holeTakes), host) !== undefined;
}
