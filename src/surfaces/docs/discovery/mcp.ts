import { z } from "zod";
import type { Signal } from "../../../records/corpus.js";
import { excerpt } from "../../../util/text.js";
import type { Visit } from "../crawl/reader.js";
import { Miss } from "../net/miss.js";
import { resolveLink } from "../page/content.js";
import { askRegistry } from "./mcp-registry.js";
import { found, jsonOf, type Site, search, within } from "./probe.js";
import { isUnwritten } from "./substance.js";

const CARD_TYPE = "application/mcp-server-card+json";
const ASK = { accept: `${CARD_TYPE}, application/json, */*;q=0.8` };
const ENDPOINT_KEY = /^(url|uri|endpoint|serverUrl|server_url|mcpUrl)$/;
const ADDRESS = /^((https?|wss?):\/\/[^\s/]*[.:{]\S+|\/\S+)$/;
const ASIDE = /^(repository|icons?|author|provider|publisher|contact|license|documentation|resources)$/;
const catalogSchema = z.object({
  entries: z.array(z.object({ type: z.string().optional(), url: z.string().optional(), data: z.unknown().optional() })),
});

const isObjectOrList = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** The first string that passes `test`, outside the parts that describe no server. */
function holds(
  value: unknown,
  test: (key: string, text: string, above: string) => boolean,
  depth: number,
  above = "",
): string | undefined {
  if (!isObjectOrList(value) || depth < 0) return undefined;
  const entries = Object.entries(value).filter(([key]) => !ASIDE.test(key));
  const own = entries.find(([key, item]) => typeof item === "string" && item !== "" && test(key, item, above));
  if (own) return own[1] as string;
  return entries.map(([key, item]) => holds(item, test, depth - 1, Array.isArray(value) ? above : key)).find(Boolean);
}

/** An address to connect to, a command to run or a package to install. */
function isWayIn(key: string, text: string, above: string): boolean {
  if (ENDPOINT_KEY.test(key) || above === "endpoints") return ADDRESS.test(text);
  return (
    above === "args" ||
    (key === "command" && /\w[\s/.-]\w/.test(text)) ||
    (above === "packages" && key === "identifier")
  );
}

/** The server that a card names. Cards have no single shape, so any object with a name and a way in is one. */
function serverOf(card: unknown, url: string): { name: string } | string {
  if (!isObjectOrList(card)) return "it is not a JSON object";
  const name =
    holds(card, (key) => /^(server_)?name$/.test(key), 2) ??
    (isObjectOrList(card.mcpServers) ? Object.keys(card.mcpServers)[0] : undefined);
  // SEP-2127 reserves `<endpoint>/server-card`, so there the address gives the endpoint.
  const isAtEndpoint =
    url.endsWith("/server-card") && !url.includes("/.well-known/") && /^[\w.-]+\/[\w.-]+$/.test(name ?? "");
  return name && !isUnwritten(name) && (isAtEndpoint || holds(card, isWayIn, 3))
    ? { name }
    : "it does not name a server and its endpoint";
}

async function serverInCatalog(visit: Visit, { reader }: Site): Promise<{ name: string } | string | Miss> {
  const entries = catalogSchema.safeParse(jsonOf(visit)).data?.entries ?? [];
  let open: Miss | undefined;
  for (const { data, url } of entries.filter(({ type }) => type === CARD_TYPE).slice(0, 3)) {
    const target = (!data && url && resolveLink(url, visit.answer.url)) || "";
    const card = target ? await reader.visit(target, ASK) : undefined;
    const server = serverOf(card ? jsonOf(card) : data, target);
    const miss = card?.answer.miss;
    if (miss && !miss.isDead) open ??= new Miss(miss.kind, `its card at ${target} was not read (${miss.message})`);
    else if (!miss && typeof server !== "string") return server;
  }
  return open ?? "it leads to no valid MCP server card";
}

function generationOf(url: string): string {
  if (url.endsWith("ai-catalog.json")) return "An AI catalog (SEP-2127)";
  if (url.endsWith("/server-card")) return "A server card (SEP-2127)";
  return url.endsWith("server-card.json") ? "A server card (SEP-1649)" : "A manifest";
}

export async function findMcp(site: Site): Promise<Signal> {
  const names = [".well-known/ai-catalog.json", ".well-known/mcp/server-card.json", ".well-known/mcp.json"];
  const root = [`${site.origin}/`];
  const result = await search(site, {
    name: "MCP manifest",
    usual: within(root, ...names),
    rare: [
      ...within(site.homes.slice(0, 1), ...names.slice(0, 2)),
      ...within(root, "mcp/server-card", ".well-known/mcp/server-card"),
    ],
    most: 5,
    ask: ASK,
    read: (visit) =>
      visit.answer.url.endsWith("ai-catalog.json")
        ? serverInCatalog(visit, site)
        : serverOf(jsonOf(visit), visit.answer.url),
    fix: "If the API has an MCP server, serve its card (SEP-2127) at <endpoint>/server-card with the endpoint under remotes, and list the card in /.well-known/ai-catalog.json. Or list the server in the MCP registry under the vendor's own namespace.",
  });
  if ("value" in result) {
    const { url } = result.visit.answer;
    return found(url, `${generationOf(url)} names the server "${excerpt(result.value.name, 80)}".`);
  }
  const listed = await askRegistry(site);
  if (typeof listed === "string") return { ...result.signal, evidence: `${result.signal.evidence} ${listed}` };
  return listed.state === "found" || result.signal.state === "absent" ? listed : result.signal;
}
