import type { Signal } from "../../records/corpus.js";
import type { Crawl } from "../crawl/crawl.js";
import { isLlmsFull, isLlmsIndex } from "../crawl/hints.js";
import { isReadable, type Readable, type Visit } from "../crawl/reader.js";
import { relationsOf } from "../crawl/relations.js";
import { ACCEPT_MARKDOWN } from "../net/requester.js";
import { found, notText, type Site, search, unchecked } from "./probe.js";

const FIX = "Serve each page as Markdown too: at its URL with .md added, or for Accept: text/markdown.";
const MOST_SHELLS = 50;

export const variesByAccept = ({ answer }: Visit): boolean => /(^|,)\s*accept\s*(,|$)/i.test(answer.headers.vary ?? "");

const isAgentFile = (url: string): boolean => isLlmsIndex(url) || isLlmsFull(url) || /\/(agents|skill)\.md$/i.test(url);

function declaredTwins(page: Visit): string[] {
  const twins = relationsOf(page).filter(({ rel, type }) => rel === "alternate" && type.includes("markdown"));
  return twins.map(({ url }) => url).filter((url) => !isAgentFile(url));
}

function guessedTwins(url: string): string[] {
  const { origin, pathname } = new URL(url);
  const page = origin + pathname;
  if (pathname === "/") return [`${page}index.md`, `${page}index.html.md`];
  if (page.endsWith("/")) return [`${page}index.md`, `${page.slice(0, -1)}.md`, `${page}index.html.md`];
  return /\.html?$/.test(page) ? [page.replace(/\.html?$/, ".md"), `${page}.md`] : [`${page}.md`];
}

async function twinOf(page: Visit, site: Site, guesses: string[]): Promise<Readable | Signal> {
  if (variesByAccept(page) && page !== site.entry) {
    const variant = await site.reader.visit(page.answer.url, { accept: ACCEPT_MARKDOWN, again: true });
    if (isReadable(variant) && variant.content.kind === "markdown") return variant;
  }
  const result = await search(site, {
    name: "Markdown mirror",
    declared: declaredTwins(page).slice(0, 1),
    usual: guesses,
    most: 3,
    read: async (visit) => (await notText(visit, site)) ?? (isReadable(visit) ? visit : "it holds no docs"),
    fix: FIX,
  });
  return "value" in result ? result.value : result.signal;
}

/** Whether the docs can be had as Markdown. The twins of JavaScript shells join the crawl, being their only text. */
export async function findMarkdown(site: Site, crawl: Crawl, llms: Visit | undefined): Promise<Signal> {
  const isMirror = (page: Readable): boolean =>
    page.content.kind === "markdown" && page !== llms && !isAgentFile(page.answer.url) && page.role !== "other";
  const html = [...new Set(crawl.visits.values())].filter(({ content }) => content?.kind === "html");
  const triedShells = new Set<Visit>();
  let failure: Signal | undefined;
  for (let round = 0; round < MOST_SHELLS; round++) {
    const shell = [...crawl.visits.values()].find((visit) => visit.flaw?.kind === "shell" && !triedShells.has(visit));
    if (!shell) break;
    triedShells.add(shell);
    const twin = await twinOf(shell, site, guessedTwins(shell.answer.url));
    if ("state" in twin) {
      failure = twin;
      break;
    }
    await crawl.admit(twin, 0);
    await crawl.run();
  }
  const mirror = crawl.pages.find(isMirror);
  if (mirror) return found(mirror.answer.url, "This page of the docs is served as Markdown.");
  const readable = html.filter(isReadable);
  const sample =
    readable.find((page) => declaredTwins(page).length > 0) ??
    readable.find(({ role }) => role === "reference") ??
    readable[0];
  if (sample) {
    const guesses = [...guessedTwins(sample.answer.url), ...(readable[0] ? guessedTwins(readable[0].answer.url) : [])];
    const twin = await twinOf(sample, site, guesses);
    return "state" in twin ? twin : found(twin.answer.url, `It is the Markdown twin of ${sample.answer.url}.`);
  }
  const { miss } = site.entry.answer;
  if (miss && !miss.isDead) return unchecked(miss.isBlock ? "blocked" : "unknown", site.entry.answer.url, miss.message);
  return failure ?? { state: "absent", url: null, evidence: "No page of docs is served as Markdown.", fix: FIX };
}
