import type { Signal } from "../../records/corpus.js";
import type { Crawl } from "../crawl/crawl.js";
import { stemOf } from "../crawl/frontier.js";
import type { Visit } from "../crawl/reader.js";
import { found, notText, type Site, search, within } from "./probe.js";

/** On a docs host, `agents.md` may only mirror an ordinary page about agents. */
function mirrorsPage({ answer }: Visit, crawl: Crawl): boolean {
  const stem = stemOf(answer.url);
  const isPage = ({ content, answer: other }: Visit): boolean => content?.kind === "html" && stemOf(other.url) === stem;
  return !answer.url.endsWith("AGENTS.md") && crawl.pages.some(isPage);
}

export async function findAgentsMd(site: Site, crawl: Crawl): Promise<Signal> {
  const folders = new Set(site.folders);
  const linked = [...crawl.visits.keys()].filter(
    (url) =>
      url.endsWith("/AGENTS.md") || (url.endsWith("/agents.md") && folders.has(url.slice(0, -"agents.md".length))),
  );
  const guesses = [...within(site.homes, "AGENTS.md"), ...within([`${site.origin}/`, ...site.homes], "agents.md")];
  const isMirror = (url: string): boolean =>
    [crawl.visits.get(url) ?? []].flat().some((visit) => mirrorsPage(visit, crawl));
  const result = await search(site, {
    name: "AGENTS.md",
    usual: [...linked.slice(0, 2), ...guesses].filter((url) => !isMirror(url)),
    most: 4,
    read: async (visit) =>
      (await notText(visit, site)) ?? (mirrorsPage(visit, crawl) ? "it only mirrors a page about agents" : visit),
    fix: "Publish /AGENTS.md: how an agent should authenticate, where the reference is, and what to avoid.",
  });
  if ("signal" in result) return result.signal;
  await crawl.admit(result.visit, 0, []);
  return found(result.visit.answer.url, "It is a Markdown file for agents.");
}
