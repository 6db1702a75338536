import type { CorpusFinding } from "../../records/corpus.js";
import { SIGNALS, type Signal, type SignalName } from "../../records/corpus.js";
import { Crawl } from "./crawl/crawl.js";
import { isLlmsFull } from "./crawl/hints.js";
import { isReadable, markSoft404, NOT_FOUND, type Reader, type Visit } from "./crawl/reader.js";
import { findAgentsMd } from "./discovery/agents.js";
import { findLlmsFull, findLlmsTxt, llmsFindings, llmsLinks } from "./discovery/llms.js";
import { findMarkdown, variesByAccept } from "./discovery/markdown.js";
import { findMcp } from "./discovery/mcp.js";
import { findOpenapi, readCatalog } from "./discovery/openapi.js";
import { foldersOf, type Site, unchecked } from "./discovery/probe.js";
import { judgeRouting, type Routing } from "./discovery/routing.js";
import { findSitemap, listedPages } from "./discovery/sitemap.js";
import { previewFindings } from "./findings.js";
import { ACCEPT_MARKDOWN, ACCEPT_PAGE } from "./net/requester.js";
import type { Plan } from "./plan.js";

/** All that one fetch saw of a site. */
export interface Survey {
  entry: Visit;
  crawl: Crawl;
  signals: Record<SignalName, Signal>;
  findings: CorpusFinding[];
  deadEnd?: Routing["deadEnd"];
}

/** The entry is asked for Markdown first. Only a server that negotiates is asked again, for the HTML and its menus. */
async function visitEntry(plan: Plan, reader: Reader): Promise<{ entry: Visit; variant?: Visit }> {
  const first = await reader.visit(plan.entry.href, { accept: ACCEPT_MARKDOWN });
  const { status } = first.answer.receipt;
  const isVariant = first.content?.kind === "markdown" && !/\.(mdx?|txt)$/.test(first.answer.url);
  if (status !== 406 && !(variesByAccept(first) && (isVariant || status === 404))) return { entry: first };
  const html = await reader.visit(plan.entry.href, { accept: ACCEPT_PAGE, again: true });
  return html.answer.miss && isVariant ? { entry: first } : { entry: html, variant: isVariant ? first : undefined };
}

function siteOf(plan: Plan, reader: Reader, entry: Visit, isLocal: boolean): Site {
  const url = entry.answer.miss ? plan.entry.href : entry.answer.url;
  const folders = foldersOf(url);
  const homes = [...new Set([...folders.slice(0, 1), ...folders.slice(-2)])];
  return { plan, reader, entry, origin: new URL(url).origin, isLocal, folders, homes };
}

/** Whether the entry is an error page that came with a 200. The words alone prove nothing: API docs are full of them. */
async function isErrorPage(entry: Visit, reader: Reader): Promise<boolean> {
  if (!isReadable(entry) || entry.content.text.length > 1000 || !NOT_FOUND.test(entry.content.text)) return false;
  return entry.role !== "reference" && reader.isCatchAll(entry);
}

export async function surveySite(plan: Plan, reader: Reader, isLocal: boolean): Promise<Survey> {
  const { entry, variant } = await visitEntry(plan, reader);
  const crawl = new Crawl(plan, reader, entry);
  const { miss } = entry.answer;
  if (miss?.kind === "failed") {
    const signals = Object.fromEntries(SIGNALS.map((name) => [name, unchecked("unknown", null, miss.message)]));
    return { entry, crawl, signals: signals as Survey["signals"], findings: [] };
  }
  if (await isErrorPage(entry, reader)) markSoft404(entry);
  const site = siteOf(plan, reader, entry, isLocal);
  const result = await findLlmsTxt(site);
  const llms = "value" in result ? result.value : undefined;
  const links = llms ? await llmsLinks(llms, site) : [];
  // An llms.txt marks the site's own folder better than any guess.
  const marked = llms && new URL(".", llms.answer.url).href;
  if (marked && site.folders.includes(marked)) site.homes = [...new Set([marked, ...site.homes])];

  if (llms) await crawl.admit(llms, 0, links);
  for (const visit of variant ? [entry, variant] : [entry]) await crawl.admit(visit, 0);
  await readCatalog(site, crawl);
  const listed = await listedPages(site);
  for (const url of listed) crawl.frontier.add({ url, text: "" }, "sitemap", 1, entry.answer.url);
  await crawl.run();

  const pointers = [...links, ...(entry.content?.links ?? [])];
  const full = isLlmsFull(entry.answer.url)
    ? undefined
    : await findLlmsFull(site, pointers, marked ?? `${site.origin}/`);
  if (full) await crawl.admit(full, 0);
  const markdown = await findMarkdown(site, crawl, llms);
  const openapi = await findOpenapi(site, crawl);
  const agentsMd = await findAgentsMd(site, crawl);
  const mcp = await findMcp(site);
  const sitemap = await findSitemap(site, crawl);
  const routing: Routing =
    "value" in result ? judgeRouting(result.value, links, crawl, plan) : { ...result, findings: [] };
  return {
    entry,
    crawl,
    signals: { llmsTxt: routing.signal, openapi, markdown, agentsMd, mcp, sitemap },
    findings: [
      ...(llms ? llmsFindings(llms) : []),
      ...routing.findings,
      ...(isLocal ? previewFindings(site, [...links.map(({ url }) => url), ...listed]) : []),
    ],
    deadEnd: plan.ignoreLlmsTxt ? undefined : routing.deadEnd,
  };
}
