import type { Signal } from "../../../records/corpus.js";
import type { Crawl } from "../crawl/crawl.js";
import { stemOf } from "../crawl/frontier.js";
import type { Visit } from "../crawl/reader.js";
import { found, notText, type Site, search, within } from "./probe.js";

/** On a docs host, `agents.md` may only mirror an ordinary page about agents. */
function mirrorsPage(url: string, crawl: Crawl): boolean {
  const isPage = ({ content, answer }: Visit): boolean =>
    content?.kind === "html" && stemOf(answer.url) === stemOf(url);
  return !url.endsWith("AGENTS.md") && crawl.pages.some(isPage);
}

export async function findAgentsMd(site: Site, crawl: Crawl): Promise<Signal> {
  const folders = new Set(site.folders);
  const linked = [...crawl.visits.keys()].filter(
    (url) =>
      url.endsWith("/AGENTS.md") || (url.endsWith("/agents.md") && folders.has(url.slice(0, -"agents.md".length))),
  );
  const guesses = [...within(site.homes, "AGENTS.md"), ...within([`${site.origin}/`, ...site.homes], "agents.md")];
  const result = await search(site, {
    name: "AGENTS.md",
    usual: [...linked.slice(0, 2), ...guesses].filter((url) => !mirrorsPage(url, crawl)),
    most: 4,
    read: async (visit) => (await notText(visit, site)) ?? visit,
    fix: "Publish /AGENTS.md: how an agent should authenticate, where the reference is, and what to avoid.",
  });
  if ("signal" in result) return result.signal;
  await crawl.admit(result.visit, 0, []);
  return found(result.visit.answer.url, "It is a Markdown file for agents.");
}
