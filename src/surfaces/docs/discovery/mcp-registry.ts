import { isIP } from "node:net";
import { z } from "zod";
import type { Signal } from "../../../records/corpus.js";
import { hostOf, isLoopback, vendorDomain } from "../../../util/addresses.js";
import { note } from "../net/client.js";
import { found, jsonOf, type Site, unchecked } from "./probe.js";
import { REGISTRY_SEARCH } from "./registry-query.js";

const OFFICIAL = "https://registry.modelcontextprotocol.io";
const OFFICIAL_META = "io.modelcontextprotocol.registry/official";
const MOST_PAGES = 5;
/** Searches are known to take over 20 seconds. */
const LEAST_TIMEOUT_SECONDS = 60;

const listSchema = z.object({
  servers: z.array(
    z.object({
      server: z.object({ name: z.string() }),
      _meta: z.object({ [OFFICIAL_META]: z.object({ status: z.string().optional() }).optional() }).optional(),
    }),
  ),
  metadata: z.object({ nextCursor: z.string().nullish() }).optional(),
});

/** Anyone can put a brand after the slash. Only a namespace proves who owns an entry. */
function namespacesOf({ plan, origin }: Site): string[] {
  const hosts = [origin, ...plan.publishedOrigins].map((url) => hostOf(new URL(url)));
  const domains = hosts.filter((host) => host.includes(".") && !isIP(host) && !isLoopback(host)).map(vendorDomain);
  const reversed = domains.map((domain) => domain.split(".").reverse().join("."));
  return [...new Set([...reversed, ...plan.mcpNamespaces].map((namespace) => namespace.toLowerCase()))];
}

async function searchNamespace(registry: string, namespace: string, site: Site): Promise<Signal | undefined> {
  const timeoutSeconds = Math.max(LEAST_TIMEOUT_SECONDS, site.plan.settings.timeoutSeconds);
  const query = new URLSearchParams({ search: namespace, version: "latest", limit: "100" });
  for (let page = 0; page < MOST_PAGES; page++) {
    const url = `${registry.replace(/\/+$/, "")}${REGISTRY_SEARCH}${query}`;
    const answer = await site.reader.client.get(url, { service: true, accept: "application/json", timeoutSeconds });
    const list = listSchema.safeParse(jsonOf({ answer })).data;
    if (answer.miss || !list)
      return unchecked("unknown", url, `the MCP registry failed (${answer.miss?.message ?? "no list of servers"})`);
    note(answer, "signal", "MCP registry");
    const own = list.servers.find(({ server, _meta }) => {
      const owner = `${server.name.toLowerCase().split("/")[0]}.`;
      return owner.startsWith(`${namespace}.`) && _meta?.[OFFICIAL_META]?.status !== "deleted";
    });
    if (own) return found(url, `The MCP registry lists "${own.server.name}".`);
    if (!list.metadata?.nextCursor) return undefined;
    query.set("cursor", list.metadata.nextCursor);
  }
  return unchecked("unknown", registry, `the MCP registry has more than ${MOST_PAGES} pages of matches`);
}

/** The vendor's entry, or a failure, as a signal; else a sentence on why there is none. */
export async function askRegistry(site: Site): Promise<Signal | string> {
  const registry = site.plan.settings.mcpRegistry ?? (!site.isLocal && OFFICIAL);
  if (!registry) return "The MCP registry was not asked.";
  const namespaces = namespacesOf(site);
  if (namespaces.length === 0) return "The MCP registry was not asked: name the vendor with --mcp-namespace.";
  let failure: Signal | undefined;
  for (const namespace of namespaces) {
    const signal = await searchNamespace(registry, namespace, site);
    if (signal?.state === "found") return signal;
    failure ??= signal;
  }
  return failure ?? `The MCP registry lists no server under ${namespaces.join(" or ")}.`;
}
