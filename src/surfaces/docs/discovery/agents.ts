import type { Signal } from "../../../records/corpus.js";
import { excerpt } from "../../../util/text.js";
import type { Crawl } from "../crawl/crawl.js";
import { stemOf } from "../crawl/frontier.js";
import type { Readable, Visit } from "../crawl/reader.js";
import { showsCall } from "../crawl/role.js";
import { Miss } from "../net/miss.js";
import { markdownLinks } from "../page/markdown.js";
import { found, notText, type Site, search, within } from "./probe.js";
import { docsAmong, hasSentence, isReference } from "./substance.js";

const MOST_NAMES = 50;

/** On a docs host, `agents.md` may only mirror an ordinary page about agents. */
function mirrorsPage(url: string, crawl: Crawl): boolean {
  const isPage = ({ content, answer }: Visit): boolean =>
    content?.kind === "html" && stemOf(answer.url) === stemOf(url);
  return !url.endsWith("AGENTS.md") && crawl.pages.some(isPage);
}

/** What the file gives an agent: a call, a name from the reference, or a way to the docs. */
async function substanceOf(
  { answer, content }: Readable,
  site: Site,
  crawl: Crawl,
): Promise<{ gives: string } | string | Miss> {
  const { text } = content;
  if (!hasSentence(text)) return "it holds only a few words";
  if (showsCall(text)) return { gives: "shows how to call the API" };
  const references = crawl.pages.filter((page) => page.answer !== answer && isReference(page));
  // An ordinary word would be found in any reference.
  const names = text
    .split(/[^\w-]+/)
    .filter((word) => /[a-z]_[a-z]|^[A-Z]\w*-[A-Z]\w*-[A-Z]/.test(word) || /^[A-Z]+_[A-Z]/.test(word));
  const name = names.slice(0, MOST_NAMES).find((each) => references.some((page) => page.content.text.includes(each)));
  if (name) return { gives: `names ${excerpt(name, 80)}, as the reference does` };
  const page = await docsAmong(markdownLinks(text, answer.url, true), site, crawl);
  if (page instanceof Miss) return page;
  return page
    ? { gives: `leads to the docs, such as ${page.answer.url}` }
    : "it neither shows how to call the API nor leads to its docs";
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
    read: async (visit) => (await notText(visit, site)) ?? substanceOf(visit as Readable, site, crawl),
    fix: "Publish /AGENTS.md: how an agent should authenticate, a link to the reference, and what to avoid.",
  });
  if ("signal" in result) return result.signal;
  await crawl.admit(result.visit, 0, []);
  return found(result.visit.answer.url, `It ${result.value.gives}.`);
}
