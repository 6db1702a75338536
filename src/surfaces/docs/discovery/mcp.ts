import { z } from "zod";
import type { Signal } from "../../../records/corpus.js";
import { excerpt } from "../../../util/text.js";
import type { Visit } from "../crawl/reader.js";
import { resolveLink } from "../page/content.js";
import { askRegistry } from "./mcp-registry.js";
import { found, jsonOf, type Site, search, within } from "./probe.js";

const CARD_TYPE = "application/mcp-server-card+json";
const ASK = { accept: `${CARD_TYPE}, application/json, */*;q=0.8` };
const ENDPOINT_KEY = /^(url|uri|endpoint|serverUrl|server_url|mcpUrl|command)$/;
const catalogSchema = z.object({
  entries: z.array(z.object({ type: z.string().optional(), url: z.string().optional(), data: z.unknown().optional() })),
});

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function holds(value: unknown, key: RegExp, depth: number): string | undefined {
  if (!isObject(value)) return undefined;
  const own = Object.entries(value).find(([name, item]) => key.test(name) && typeof item === "string" && item !== "");
  if (own || depth === 0) return own?.[1] as string | undefined;
  return Object.values(value)
    .map((item) => holds(item, key, depth - 1))
    .find(Boolean);
}

/** The server that a card names. Cards have no single shape, so any object with a name and an endpoint is one. */
function serverOf(card: unknown): { name: string } | string {
  if (!isObject(card)) return "it is not a JSON object";
  const name = holds(card, /^name$/, 2) ?? (isObject(card.mcpServers) ? Object.keys(card.mcpServers)[0] : undefined);
  const isCurrent = typeof card.$schema === "string" && typeof card.version === "string";
  return name && (isCurrent || holds(card, ENDPOINT_KEY, 3)) ? { name } : "it does not name a server and its endpoint";
}

async function serverInCatalog(visit: Visit, { reader }: Site): Promise<{ name: string } | string> {
  const entries = catalogSchema.safeParse(jsonOf(visit)).data?.entries ?? [];
  for (const { data, url } of entries.filter(({ type }) => type === CARD_TYPE).slice(0, 3)) {
    const target = url && resolveLink(url, visit.answer.url);
    const server = serverOf(data ?? (target ? jsonOf(await reader.visit(target, ASK)) : undefined));
    if (typeof server !== "string") return server;
  }
  return "it leads to no valid MCP server card";
}

function generationOf(url: string): string {
  if (url.endsWith("ai-catalog.json")) return "An AI catalog (SEP-2127)";
  return url.endsWith("server-card.json") ? "A server card (SEP-1649)" : "A manifest";
}

export async function findMcp(site: Site, isLocal: boolean): Promise<Signal> {
  const names = [".well-known/mcp/server-card.json", ".well-known/mcp.json", ".well-known/ai-catalog.json"];
  const root = [`${site.origin}/`];
  const result = await search(site, {
    name: "MCP manifest",
    usual: within(root, ...names),
    rare: [
      ...names.flatMap((name) => within(site.homes, name)),
      ...within(root, ".well-known/mcp/server-card", "mcp/server-card"),
    ],
    most: 5,
    ask: ASK,
    read: (visit) =>
      visit.answer.url.endsWith("ai-catalog.json") ? serverInCatalog(visit, site) : serverOf(jsonOf(visit)),
    fix: "If the API has an MCP server, publish its card at /.well-known/mcp/server-card.json, or list it in the MCP registry under the vendor's own namespace.",
  });
  if ("value" in result) {
    const { url } = result.visit.answer;
    return found(url, `${generationOf(url)} names the server "${excerpt(result.value.name, 80)}".`);
  }
  const listed = await askRegistry(site, isLocal);
  if (typeof listed === "string") return { ...result.signal, evidence: `${result.signal.evidence} ${listed}` };
  return listed.state === "found" || result.signal.state === "absent" ? listed : result.signal;
}
