import type { Signal } from "../../../records/corpus.js";
import type { Crawl } from "../crawl/crawl.js";
import { stemOf } from "../crawl/frontier.js";
import { isLlmsFull, isLlmsIndex } from "../crawl/hints.js";
import { shareWithin, shinglesOf } from "../crawl/likeness.js";
import { isReadable, type Readable, type Visit } from "../crawl/reader.js";
import { relationsOf } from "../crawl/relations.js";
import { ACCEPT_MARKDOWN } from "../net/requester.js";
import { found, notText, type Site, search, unchecked } from "./probe.js";
import { isDocs, isInstructive, isReference } from "./substance.js";

const FIX = "Serve each page as Markdown too: at its URL with .md added, or for Accept: text/markdown.";
const MOST_TWINLESS_SHELLS = 2;
const MIRRORED_SHARE = 0.5;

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

/** Whether Markdown holds docs: by what it shows, or by saying most of what the HTML page at its address says. */
function holdsDocs(markdown: Readable, crawl: Crawl): boolean {
  if (isInstructive(markdown)) return true;
  const html = crawl.pages.find(
    ({ content, answer }) => content.kind === "html" && stemOf(answer.url) === stemOf(markdown.answer.url),
  );
  if (!html) return isDocs(markdown) && !crawl.pages.some(isInstructive);
  return (
    isDocs(html) && shareWithin(shinglesOf(html.content.text), shinglesOf(markdown.content.text)) >= MIRRORED_SHARE
  );
}

async function twinOf(
  page: Visit,
  site: Site,
  guesses: string[],
  isTwin: (twin: Readable) => boolean,
): Promise<Readable | Signal> {
  if (variesByAccept(page) && page !== site.entry) {
    const variant = await site.reader.visit(page.answer.url, { accept: ACCEPT_MARKDOWN, again: true });
    if (isReadable(variant) && variant.content.kind === "markdown" && isTwin(variant)) return variant;
  }
  const result = await search(site, {
    name: "Markdown mirror",
    declared: declaredTwins(page).slice(0, 1),
    usual: guesses,
    most: 3,
    read: async (visit) =>
      (await notText(visit, site)) ?? (isReadable(visit) && isTwin(visit) ? visit : "it holds none of the docs"),
    fix: FIX,
  });
  return "value" in result ? result.value : result.signal;
}

/** The twins of JavaScript shells join the crawl, being their only text. Returns what the last shell without one gave. */
async function rescueShells(site: Site, crawl: Crawl): Promise<Signal | undefined> {
  const failures: Signal[] = [];
  // The map grows as the twins lead to further shells.
  for (const shell of crawl.visits.values()) {
    if (failures.length === MOST_TWINLESS_SHELLS || crawl.stoppedBy) break;
    if (shell.flaw?.kind !== "shell") continue;
    const twin = await twinOf(shell, site, guessedTwins(shell.answer.url), () => true);
    if ("state" in twin) failures.push(twin);
    else {
      crawl.onward.get(shell)?.push(twin.answer.receipt.url);
      await crawl.admit(twin, 0);
      await crawl.run();
    }
  }
  return failures.at(-1);
}

/** Whether the docs can be had as Markdown. */
export async function findMarkdown(site: Site, crawl: Crawl, llms: Visit | undefined): Promise<Signal> {
  const isMirror = (page: Readable): boolean =>
    page.content.kind === "markdown" && page !== llms && !isAgentFile(page.answer.url) && holdsDocs(page, crawl);
  const failure = await rescueShells(site, crawl);
  const mirror = crawl.pages.find(isMirror);
  if (mirror) return found(mirror.answer.url, "This page of the docs is served as Markdown.");
  const readable = crawl.pages.filter(({ content }) => content.kind === "html");
  const sample =
    readable.find((page) => declaredTwins(page).length > 0 && isDocs(page)) ??
    readable.find(isReference) ??
    readable.find(isDocs) ??
    readable[0];
  if (sample) {
    const guesses = [...guessedTwins(sample.answer.url), ...(readable[0] ? guessedTwins(readable[0].answer.url) : [])];
    const twin = await twinOf(sample, site, guesses, (page) => holdsDocs(page, crawl));
    return "state" in twin ? twin : found(twin.answer.url, `It is the Markdown twin of ${sample.answer.url}.`);
  }
  const { miss } = site.entry.answer;
  if (miss && !miss.isDead) return unchecked(miss.isBlock ? "blocked" : "unknown", site.entry.answer.url, miss.message);
  return failure ?? { state: "absent", url: null, evidence: "No page of docs is served as Markdown.", fix: FIX };
}
