import { unescape as decodePercents } from "node:querystring";
import { fence } from "../../models/fence.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { PART_SIZE, type Passage, type Spot, type Step } from "../../records/trace.js";
import { isLlmsFull } from "../../surfaces/docs/crawl/hints.js";
import { resolveLink } from "../../surfaces/docs/page/content.js";
import type { Destination, SiteMap } from "../../surfaces/docs/site-map.js";
import { type Mask, Masker } from "../../tasks/masks/apply.js";
import { anyTag } from "../../tasks/masks/shown.js";
import { sumBy } from "../../util/collections.js";
import { sha256 } from "../../util/hash.js";
import type { Span } from "../../util/span.js";
import { count, excerpt } from "../../util/text.js";
import { systemOf } from "../prompt.js";
import { matchesOf } from "./find.js";
import { type Heading, headingsOf, outlineOf, partsOf } from "./parts.js";
import type { Request } from "./request.js";

/** For a page's list of parts, and for what a FIND shows. */
const LIST_SIZE = 6000;
/** For the lines that say what a view is. */
const HEAD_SIZE = 600;
const LONGEST_ADDRESS = 300;
const MOST_DOORS = 30;

/** What one step shows. It is the same for every cell that takes the step. */
export interface View {
  /** Fenced. */
  text: string;
  hash: string;
  passages: Passage[];
}

/** What came of a request. Without a view it was refused. */
export interface Visit extends Pick<Step, "result" | "url" | "part" | "parts" | "linkedFrom"> {
  view?: View;
}

/** The bytes of a usual view, and bounds on those of any view and of all that one prompt holds. */
interface ViewBytes {
  usual: number;
  most: number;
  full: number;
}

interface Page {
  url: string;
  text: string;
  /** Where the stored pages stand in `text`. */
  sources: (Span & { hash: string })[];
  headings: Heading[];
  parts: Span[];
}

/** The docs in the order of the site's pages, under `masks` if there are any. */
export interface Shelf {
  site: SiteMap;
  urls: readonly string[];
  docs: readonly Pick<Doc, "hash" | "text" | "kind">[];
  masks: readonly Mask[];
}

/** Cut so that the address of a link stands alone. */
export const wordsOf = (text: string): string[] => text.split(/[\s()<>"'`]+/);
const slugOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const partAt = ({ parts }: Page, offset: number): number => parts.findLastIndex(({ start }) => start <= offset) + 1;

function viewOf(head: string, body: string, page: Page, spans: readonly Span[]): View {
  const text = fence(`${head}\n\n${body.trimEnd()}`.toWellFormed());
  const passages = spans.flatMap((span) =>
    page.sources.flatMap(({ hash, start, end }) => {
      const [from, to] = [Math.max(span.start, start), Math.min(span.end, end)];
      return from < to ? { page: hash, start: from - start, end: to - start } : [];
    }),
  );
  return { text, hash: sha256(text), passages };
}

/** Shows a stored site one part at a time. Nothing that a reader writes reaches the network or the disk. */
export class Browser {
  /** What the reader is told that these docs are. */
  readonly system: string;
  /** How many characters of docs one prompt may hold. */
  readonly budget: number;
  readonly #shelf: Shelf;
  readonly #masker: Masker;
  readonly #tags: RegExp | undefined;
  readonly #doors: string[];
  readonly #partSize: number;
  readonly #listSize: number;
  readonly #pages = new Map<string, Page>();
  readonly #views = new Map<string, View>();
  readonly #addresses = new Map<string, Set<string>>();
  #listed: Set<string> | undefined;
  #bytes: ViewBytes | undefined;

  constructor(shelf: Shelf, budget: number) {
    this.system = systemOf(shelf.docs).open;
    this.budget = budget;
    this.#shelf = shelf;
    this.#masker = new Masker(shelf.masks);
    this.#tags = shelf.masks.length > 0 ? new RegExp(anyTag(shelf.masks), "g") : undefined;
    this.#doors = shelf.site.doors;
    this.#partSize = Math.min(PART_SIZE, Math.floor(0.75 * budget));
    this.#listSize = Math.min(LIST_SIZE, Math.floor(0.2 * budget));
  }

  /** An address as the reader sees it: masked, and on the start's origin only a path. */
  address(url: string, from = url): string {
    const { origin } = new URL(this.#doors[0] as string);
    const isShort = [url, from].every((each) => each.startsWith(`${origin}/`));
    return this.#masker.mask(isShort ? url.slice(origin.length) : url);
  }

  /** The addresses, other than the start, that need no link to be found. */
  get doors(): string[] {
    return this.#doors.slice(1, 1 + MOST_DOORS).map((url) => this.address(url));
  }

  get viewBytes(): ViewBytes {
    this.#bytes ??= this.#measure();
    return this.#bytes;
  }

  #measure(): ViewBytes {
    const sizes = this.#shelf.docs.map(({ text }) => Buffer.byteLength(text));
    const slices = this.#shelf.docs.flatMap(({ text }) => text.match(/[\s\S]{1,2000}/g) ?? []);
    const density = slices.reduce((most, slice) => Math.max(most, Buffer.byteLength(slice) / slice.length), 1);
    // A reader is likelier to need a page the longer it is.
    const usual = sumBy(sizes, (size) => size * Math.min(size, this.#partSize)) / Math.max(1, sumBy(sizes, Number));
    const most = this.#partSize + this.#listSize + HEAD_SIZE;
    return { usual, most: density * most, full: density * Math.max(most, this.budget) };
  }

  #page(url: string): Page {
    const known = this.#pages.get(url);
    if (known) return known;
    const { site, urls, docs } = this.#shelf;
    // The corpus drops from an llms-full.txt what other pages hold, so those stand in for it.
    const isOwn = (kind: Doc["kind"], at: number): boolean =>
      urls[at] === url || (isLlmsFull(url) && kind !== "openapi");
    const sources: Page["sources"] = [];
    let text = "";
    for (const doc of docs.filter(({ kind }, at) => isOwn(kind, at))) {
      sources.push({ hash: doc.hash, start: text.length, end: text.length + doc.text.length });
      text += `${doc.text}\n`;
    }
    if (text === "") text = "This page has no text that can be read without a script.\n\n";
    const links = site
      .linksOf(url)
      .map((link) => `- [${this.#masker.mask(link.text)}](${this.address(link.url, url)})`);
    if (links.length > 0) text += `# Links on this page\n\n${links.join("\n")}\n`;
    const headings = headingsOf(text);
    const page = { url, text, sources, headings, parts: partsOf(text, headings, this.#partSize) };
    this.#pages.set(url, page);
    return page;
  }

  #name({ url }: Page): string {
    return excerpt(this.address(url), LONGEST_ADDRESS);
  }

  #part(page: Page, part: number): Visit {
    const { url, text, parts, headings } = page;
    const span = parts[part - 1];
    if (!span) return { result: "no-part", url, parts: parts.length };
    const key = `${part} ${url}`;
    if (!this.#views.has(key)) {
      const above = headings.findLast(({ start }) => start <= span.start);
      const head = [
        `Page ${this.#name(page)}${parts.length > 1 ? `, part ${part} of ${parts.length}` : ""}`,
        ...(above && above.start < span.start ? [`It goes on under the heading: ${above.text}`] : []),
        ...(part === 1 && parts.length > 1 ? ["Its parts:", outlineOf(parts, headings, this.#listSize)] : []),
      ];
      this.#views.set(key, viewOf(head.join("\n"), text.slice(span.start, span.end), page, [span]));
    }
    return { result: "shown", url, part, parts: parts.length, view: this.#views.get(key) as View };
  }

  #find(page: Page, phrase: string): Visit {
    const { url, text, headings, parts } = page;
    const matches = phrase === "" ? [] : matchesOf(text, headings, phrase);
    if (matches.length === 0) return { result: "no-match", url, parts: parts.length };
    const shown: (Span & { label: string })[] = [];
    let room = this.#listSize;
    for (const match of matches) {
      const under = match.isHeading ? undefined : headings.findLast(({ start }) => start <= match.start);
      const label = `Part ${partAt(page, match.start)}${under ? `, under ${under.text}` : ""}:\n`;
      room -= label.length + match.end - match.start + 1;
      if (room < 0 && shown.length > 0) break;
      shown.push({ ...match, label });
    }
    shown.sort((a, b) => a.start - b.start);
    const lines = shown.map(
      ({ label, start, end }, at) => (label === shown[at - 1]?.label ? "" : label) + text.slice(start, end),
    );
    const cut = shown.length < matches.length ? `, of which ${shown.length} are shown` : "";
    const head = `Search of ${this.#name(page)} (${count(parts.length, "part")}): ${count(matches.length, "line")} with "${phrase}"${cut}`;
    return { result: "shown", url, parts: parts.length, view: viewOf(head, lines.join("\n"), page, shown) };
  }

  #resolved(address: string, base: string): string[] {
    const spellings = [address, ...(this.#tags ? [address.replace(this.#tags, "")] : [])];
    return spellings.flatMap((each) => resolveLink(each, base) ?? []);
  }

  /** All that a page's text gives and that could be an address. */
  #addressesOn(url: string): Set<string> {
    if (!this.#addresses.has(url)) {
      const words = wordsOf(this.#page(url).text).filter((word) => /\/|\.\w/.test(word));
      this.#addresses.set(url, new Set([...new Set(words)].flatMap((word) => this.#resolved(word, url))));
    }
    return this.#addresses.get(url) as Set<string>;
  }

  /** A relative address may come from any page that was shown, the latest first. */
  #locate(address: string, bases: readonly string[]): Destination {
    const isLinked = (url: string): boolean => bases.some((base) => this.#addressesOn(base).has(url));
    const urls = bases.flatMap((base) => this.#resolved(address, base));
    const places = urls.map((url) => this.#shelf.site.locate(url, () => isLinked(url)));
    const best = places.find(({ kind }) => kind === "page") ?? places.find(({ kind }) => kind !== "missing");
    return best ?? places[0] ?? { kind: "outside" };
  }

  start(): Visit {
    return this.#part(this.#page(this.#doors[0] as string), 1);
  }

  /** `bases` are the pages shown so far, the latest first. */
  follow(request: Request, bases: readonly string[]): Visit {
    const place = this.#locate(request.url, bases);
    if (place.kind !== "page") return { result: place.kind };
    const page = this.#page(place.url);
    if (request.action === "find") return this.#find(page, request.text);
    const anchor = slugOf(decodePercents(request.url.split("#")[1] ?? ""));
    const named = anchor === "" ? undefined : page.headings.find(({ text }) => slugOf(text) === anchor);
    return this.#part(page, request.part ?? partAt(page, named?.start ?? 0));
  }

  /** Where a cited passage starts. */
  spotOf({ page: hash, start }: Citation): Spot | undefined {
    const url = this.#shelf.urls[this.#shelf.docs.findIndex((doc) => doc.hash === hash)];
    if (url === undefined) return undefined;
    const page = this.#page(url);
    const offset = page.sources.find((source) => source.hash === hash)?.start ?? 0;
    return { url, part: partAt(page, offset + start), parts: page.parts.length, listed: this.#isListed(url) };
  }

  #isListed(url: string): boolean {
    const start = this.#doors[0] as string;
    if (!this.#listed) {
      const places = [...this.#addressesOn(start)].map((address) => this.#shelf.site.locate(address));
      this.#listed = new Set([...this.#doors, ...places.flatMap((place) => (place.kind === "page" ? place.url : []))]);
    }
    return this.#listed.has(url);
  }
}
