import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import { Agent, type Dispatcher, ProxyAgent } from "undici";
import { hostOf, isLoopback, isPublic, listsHost } from "../../../util/addresses.js";
import type { Environment } from "../../../util/environment.js";
import { proxyFor } from "../../../util/proxy.js";
import type { HostLookup } from "../options.js";
import { Miss } from "./miss.js";

const systemResolver: HostLookup = async (host) => (await lookup(host, { all: true })).map(({ address }) => address);

export interface NetworkOptions {
  entry: URL;
  isFolder?: boolean;
  allowHosts: readonly string[];
  env: Environment;
  resolve?: HostLookup;
}

/** Decides where a scan may connect, and by which way. */
export class Network {
  readonly #options: NetworkOptions;
  readonly #addresses = new Map<string, Promise<string[]>>();
  readonly #proxies = new Map<string, Dispatcher>();
  readonly #direct: Dispatcher;

  constructor(options: NetworkOptions) {
    this.#options = options;
    // Sockets get the very addresses that were checked, so a name cannot change between check and connection.
    const pinned: LookupFunction = (host, { all }, done) => {
      this.#resolve(host.replace(/\.$/, "")).then(
        (found) => {
          const addresses = found.map((address) => ({ address, family: isIP(address) }));
          if (all) done(null, addresses);
          else done(null, found[0] ?? "", addresses[0]?.family);
        },
        (error) => done(error, ""),
      );
    };
    this.#direct = new Agent({ connect: { lookup: pinned, autoSelectFamily: true } });
  }

  #resolve(host: string): Promise<string[]> {
    if (isIP(host)) return Promise.resolve([host]);
    if (isLoopback(host)) return Promise.resolve(["127.0.0.1", "::1"]);
    let found = this.#addresses.get(host);
    if (!found) {
      found = (this.#options.resolve ?? systemResolver)(host).then((addresses) => {
        if (addresses.length === 0) throw Object.assign(new Error(`${host} has no address`), { code: "ENOTFOUND" });
        return addresses;
      });
      this.#addresses.set(host, found);
      found.catch(() => this.#addresses.delete(host));
    }
    return found;
  }

  /** Whether the entry is on loopback. A name that only resolves there is exempt once the user allows it. */
  async isLocalScan(): Promise<boolean> {
    const { entry, allowHosts } = this.#options;
    if (isLoopback(hostOf(entry))) return true;
    if (listsHost(allowHosts, entry)) return false;
    return (await this.#resolve(hostOf(entry)).catch(() => [])).some(isLoopback);
  }

  /** The way to a URL. Throws a `Miss` where the scan may not go; `named` is a URL that the user gave. */
  async route(url: URL, named: boolean): Promise<Dispatcher> {
    const { entry, allowHosts, env } = this.#options;
    const allowed = named || url.origin === entry.origin || listsHost(allowHosts, url);
    if (!allowed && (await this.isLocalScan())) {
      const rule = this.#options.isFolder ? "a scan of a folder stays in it" : "a scan on loopback stays on its origin";
      throw new Miss("not-fetched", `${rule} (see --rewrite-origin)`);
    }
    const proxy = proxyFor(url, env);
    // Behind a proxy, public names may not resolve here at all.
    const addresses = await this.#resolve(hostOf(url)).catch((error) => (proxy ? [] : Promise.reject(error)));
    const inner = addresses.find((address) => !isPublic(address));
    if (inner && !allowed && url.hostname !== entry.hostname) {
      throw new Miss("refused", `${inner} is not a public address (--allow-host ${url.hostname} permits it)`);
    }
    if (!proxy || addresses.some(isLoopback)) return this.#direct;
    const agent = this.#proxies.get(proxy) ?? new ProxyAgent({ uri: proxy, proxyTunnel: false });
    this.#proxies.set(proxy, agent);
    return agent;
  }

  async close(): Promise<void> {
    await Promise.all([this.#direct, ...this.#proxies.values()].map((agent) => agent.destroy()));
  }
}
