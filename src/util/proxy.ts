import ipaddr from "ipaddr.js";
import { hostOf, isLoopback } from "./addresses.js";
import { InputError } from "./errors.js";

export type Env = Record<string, string | undefined>;

function exempts(entry: string, url: URL): boolean {
  const host = hostOf(url);
  if (ipaddr.isValidCIDR(entry) && ipaddr.isValid(host)) {
    const [address, range] = [ipaddr.parse(host), ipaddr.parseCIDR(entry)];
    return address.kind() === range[0].kind() && address.match(range);
  }
  const [, name = "", port] = /^\*?\.?(.*?)(?::(\d+))?$/.exec(entry) ?? [];
  const samePort = port === undefined || port === (url.port || (url.protocol === "https:" ? "443" : "80"));
  return entry === "*" || entry === host || (name !== "" && samePort && `.${host}`.endsWith(`.${name}`));
}

/** The proxy that the environment names for a URL. Loopback never has one. */
export function proxyFor(url: URL, env: Env): string | undefined {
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
