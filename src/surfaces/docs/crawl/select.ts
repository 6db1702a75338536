import { groupBy } from "../../../util/collections.js";
import { note } from "../net/client.js";
import { stemOf } from "./frontier.js";
import { isLlmsFull, isTranslation, segmentsOf } from "./hints.js";
import { shareWithin, shinglesOf } from "./likeness.js";
import type { Readable } from "./reader.js";

const TWIN_SHARE = 0.6;
const COVERED_SHARE = 0.8;
const ROLE_ORDER = ["reference", "guide", "other", "index"];

const nameOf = ({ answer }: Readable): string => segmentsOf(answer.url).at(-1) ?? "";

function drop(page: Readable, kept: Readable, relation: string): void {
  if (page.answer !== kept.answer) note(page.answer, "duplicate", `${relation} ${kept.answer.url}`);
}

function withoutCopies(pages: Readable[]): Readable[] {
  return [...groupBy(pages, ({ content }) => content.text).values()].flatMap(([first, ...copies]) => {
    if (!first) return [];
    for (const copy of copies) drop(copy, first, "it has the same text as");
    return [first];
  });
}

/**
 * Of a page and its Markdown twin the Markdown stays, unless the HTML says much more. Only pages of different kinds
 * are compared: two reference pages may differ in a single word that matters.
 */
function withoutTwins(pages: Readable[]): Readable[] {
  const markdown = pages.filter(({ content }) => content.kind === "markdown");
  const [byName, byTitle] = [groupBy(markdown, nameOf), groupBy(markdown, ({ content }) => content.title)];
  const dropped = new Set<Readable>();
  const paired = new Set<Readable>();
  const htmlPages = pages.filter(({ content }) => content.kind === "html");
  const htmlStems = new Set(htmlPages.map(({ answer }) => stemOf(answer.url)));
  for (const html of htmlPages) {
    const stem = stemOf(html.answer.url);
    const alike = [
      ...(byName.get(nameOf(html)) ?? []),
      ...((html.content.title && byTitle.get(html.content.title)) || []),
    ];
    const beside = alike.filter(({ answer }) => stemOf(answer.url) === stem);
    const free = alike.filter((page) => !paired.has(page) && !htmlStems.has(stemOf(page.answer.url)));
    const candidates = (beside.length > 0 ? beside : free).slice(0, 5);
    const ours = candidates.length > 0 ? shinglesOf(html.content.text) : new Set<string>();
    for (const twin of candidates) {
      const theirs = shinglesOf(twin.content.text);
      const [covered, covers] = [shareWithin(ours, theirs), shareWithin(theirs, ours)];
      if (Math.max(covered, covers) < TWIN_SHARE) continue;
      const [loser, keeper] = covered >= COVERED_SHARE || covered >= covers ? [html, twin] : [twin, html];
      drop(loser, keeper, "it is the twin of");
      dropped.add(loser);
      paired.add(twin);
      break;
    }
  }
  return pages.filter((page) => !dropped.has(page));
}

/** A text cut before each heading of the first two levels that stands outside code. */
function sectionsOf(text: string): string[] {
  const sections = [""];
  let inCode = false;
  for (const line of text.split(/(?<=\n)/)) {
    if (/^\s*(```|~~~)/.test(line)) inCode = !inCode;
    if (!inCode && /^##? /.test(line)) sections.push("");
    sections[sections.length - 1] += line;
  }
  return sections;
}

/** An llms-full.txt keeps only the sections that no other page holds. */
function withoutJoined(pages: Readable[]): Readable[] {
  const isJoined = ({ answer }: Readable): boolean => isLlmsFull(answer.url);
  if (!pages.some(isJoined)) return pages;
  const known = shinglesOf(pages.flatMap((page) => (isJoined(page) ? [] : page.content.text)).join("\n"));
  return pages.flatMap((page) => {
    if (!isJoined(page)) return [page];
    const sections = sectionsOf(page.content.text);
    const bodies = sections.map((section) => shinglesOf(section.replace(/^#.*|^(Source|URL): \S+$/gm, "")));
    const isFresh = bodies.map((body) => shareWithin(body, known) < COVERED_SHARE);
    if (!isFresh.includes(true)) {
      note(page.answer, "duplicate", "it joins pages that the corpus holds");
      return [];
    }
    // A bare heading belongs to the section after it.
    const text = sections.filter((_, at) => isFresh[at] || (bodies[at]?.size === 0 && isFresh[at + 1])).join("");
    return [{ ...page, content: { ...page.content, text } }];
  });
}

/** The pages of the corpus, in the order in which they were read: each text once, and within the budget. */
export function selectPages(read: Readable[], maxPages: number, entry: string): Readable[] {
  const pages = withoutJoined(withoutTwins(withoutCopies(read)));
  const rank = ({ role, answer }: Readable): number =>
    ROLE_ORDER.indexOf(role) + (isTranslation(answer.url, entry) ? 2 : 0);
  const kept = new Set(pages.toSorted((a, b) => rank(a) - rank(b)).slice(0, maxPages));
  for (const page of pages) {
    if (kept.has(page)) note(page.answer, "page", page.role);
    else note(page.answer, "over-budget", `the page budget of ${maxPages} went to other pages`);
  }
  return pages.filter((page) => kept.has(page));
}
