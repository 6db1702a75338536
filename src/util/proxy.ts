import ipaddr from "ipaddr.js";
import { hostOf, isLoopback, portOf } from "./addresses.js";
import type { Environment } from "./environment.js";
import { InputError } from "./errors.js";

function exempts(entry: string, url: URL): boolean {
  const host = hostOf(url);
  if (ipaddr.isValidCIDR(entry) && ipaddr.isValid(host)) {
    const [address, range] = [ipaddr.parse(host), ipaddr.parseCIDR(entry)];
    return address.kind() === range[0].kind() && address.match(range);
  }
  const [, name = "", port] = /^\*?\.?(.*?)(?::(\d+))?$/.exec(entry) ?? [];
  const samePort = port === undefined || port === portOf(url);
  return entry === "*" || entry === host || (name !== "" && samePort && `.${host}`.endsWith(`.${name}`));
}

/** The proxy that the environment names for a URL. Loopback never has one. */
export function proxyFor(url: URL, env: Environment): string | undefined {
  const exempt = (env.no_proxy || env.NO_PROXY || "").toLowerCase().split(/[\s,]+/);
  if (isLoopback(hostOf(url)) || exempt.some((entry) => exempts(entry, url))) return undefined;
  const schemes = url.protocol === "https:" ? ["https", "all", "http"] : ["http", "all"];
  const name = schemes
    .flatMap((scheme) => [`${scheme}_proxy`, `${scheme.toUpperCase()}_PROXY`])
    .find((key) => env[key]);
  if (!name) return undefined;
  const value = env[name] ?? "";
  const proxy = URL.parse(value.includes("://") ? value : `http://${value}`);
  // The value may hold a password, so it is not shown.
  if (!proxy || !/^https?:$/.test(proxy.protocol)) {
    throw new InputError(`${name} is not the address of an HTTP proxy. Set it to http://HOST:PORT, or unset it.`);
  }
  return proxy.href;
}
