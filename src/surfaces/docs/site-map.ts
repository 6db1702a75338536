import { unescape as decodePercents } from "node:querystring";
import { type Corpus, isForReaders, type Receipt } from "../../records/corpus.js";
import { readBody } from "../../records/corpus-store.js";
import { hasUnlisted, isPastALimit } from "../../records/receipt-limit.js";
import { surfaceOf } from "../../records/surface.js";
import type { Workspace } from "../../records/workspace.js";
import { groupBy } from "../../util/collections.js";
import { decode } from "../../util/decode.js";
import { subcommandLinks } from "../cli/address.js";
import { stemOf } from "./crawl/frontier.js";
import { isLlmsFull } from "./crawl/hints.js";
import type { Link } from "./page/content.js";
import { linksIn } from "./page/links.js";

/** What an address leads to. `unfetched` may well be a page: a limit or a fault of the fetch kept it out. */
export type Destination =
  { kind: "page"; url: string } | { kind: "dead" | "blocked" | "unfetched" | "outside" | "missing" };

const DEAD = ["not-found", "soft-404", "redirect-loop"];
const BLOCKED = ["denied", "challenge", "robots", "login"];
const UNFETCHED = ["over-budget", "over-limit", "failed", "unreadable"];
/** Served with no text of its own, though it may lead on. */
const HOLLOW = ["empty", "shell", "moved", "consent"];

const keyOf = (url: string): string => decodePercents(url);
const addressesOf = ({ url, redirects }: Receipt): string[] => [url, ...redirects];
const isSitemap = ({ url, type }: Receipt): boolean => /xml/.test(type ?? "") && /sitemap/i.test(url);
const hasLinks = (receipt: Receipt): boolean => /html/.test(receipt.type ?? "") || isSitemap(receipt);

const isUnfetched = (receipt: Receipt): boolean => UNFETCHED.includes(receipt.outcome) || isPastALimit(receipt);

/** A stored corpus as the site that it was: what each address led to, and each page's links. It opens no connection. */
export class SiteMap {
  readonly #bodyOf: (hash: string) => Uint8Array;
  readonly #corpus: Corpus;
  /** The page that each address leads to, and the page of each stem. */
  readonly #pages = new Map<string, string>();
  readonly #stems = new Map<string, string>();
  readonly #receipts = new Map<string, Receipt>();
  /** By page: the responses that were it or its copies, and that may hold links. */
  readonly #served: Map<string | undefined, Receipt[]>;
  readonly #origins: Set<string>;
  readonly #hasUnlisted: boolean;

  constructor(workspace: Workspace, corpus: Corpus) {
    this.#bodyOf = (hash) => readBody(workspace, hash);
    this.#corpus = corpus;
    this.#hasUnlisted = hasUnlisted(corpus);
    const { pages, receipts } = corpus;
    for (const { url } of pages.filter(isForReaders).toReversed()) {
      this.#pages.set(keyOf(url), url);
      this.#stems.set(keyOf(stemOf(url)), url);
    }
    for (const receipt of receipts.toReversed()) {
      for (const address of addressesOf(receipt)) this.#receipts.set(keyOf(address), receipt);
    }
    for (const receipt of receipts) {
      const page = this.#pageOf(receipt);
      for (const key of addressesOf(receipt).map(keyOf)) if (page && !this.#pages.has(key)) this.#pages.set(key, page);
    }
    const served = receipts.filter((each) => each.body !== null && hasLinks(each));
    this.#served = groupBy(served, ({ url }) => this.#pages.get(keyOf(url)));
    this.#origins = new Set([corpus.url, ...pages.map(({ url }) => url)].map((url) => new URL(url).origin));
  }

  /** A copy's receipt ends with the address of the page that was kept, which may itself have given way to a twin. */
  #pageOf(receipt: Receipt, copies = 3): string | undefined {
    const last = addressesOf(receipt).at(-1) as string;
    const stored = this.#pages.get(keyOf(last));
    if (stored) return stored;
    if (HOLLOW.includes(receipt.outcome) || (receipt.body !== null && isSitemap(receipt))) return last;
    if (receipt.outcome !== "duplicate") return undefined;
    if (isLlmsFull(last)) return last;
    const key = keyOf(receipt.detail?.split(" ").at(-1) ?? "");
    const kept = this.#receipts.get(key);
    return this.#pages.get(key) ?? (kept && copies > 0 ? this.#pageOf(kept, copies - 1) : undefined);
  }

  /** The address as it was fetched, where `--rewrite-origin` moved it. */
  #rewritten(url: string): string {
    const { origin } = new URL(url);
    const fetched = this.#corpus.rewrites?.[origin];
    return fetched ? fetched + url.slice(origin.length) : url;
  }

  /** `isLinked` is asked of an address that has no receipt, where links were too many for one each. */
  locate(address: string, isLinked: () => boolean = () => true): Destination {
    const url = this.#rewritten(address);
    const receipt = this.#receipts.get(keyOf(url));
    const outcome = receipt?.outcome ?? "";
    const exact = this.#pages.get(keyOf(url));
    if (exact) return { kind: "page", url: exact };
    if (DEAD.includes(outcome)) return { kind: "dead" };
    if (BLOCKED.includes(outcome)) return { kind: "blocked" };
    const twin = this.#stems.get(keyOf(stemOf(url)));
    if (twin) return { kind: "page", url: twin };
    if (receipt && isUnfetched(receipt)) return { kind: "unfetched" };
    if (!this.#origins.has(new URL(url).origin)) return { kind: "outside" };
    return { kind: !receipt && this.#hasUnlisted && isLinked() ? "unfetched" : "missing" };
  }

  /** The links within the site that a page's HTML held, each target once. Markdown keeps its own in its text. */
  linksOf(page: string): Link[] {
    if (surfaceOf(this.#corpus) === "cli") return subcommandLinks(this.#corpus, page);
    const links = (this.#served.get(page) ?? []).flatMap((receipt) =>
      linksIn(decode(this.#bodyOf(receipt.body as string), receipt.type), addressesOf(receipt).at(-1) as string),
    );
    return [...groupBy(links, ({ url }) => this.#rewritten(url))].flatMap(([url, same]) => {
      const place = this.locate(url);
      const isElsewhere = place.kind === "page" ? place.url !== page : !["outside", "missing"].includes(place.kind);
      return isElsewhere ? { url, text: same.find(({ text }) => text !== "")?.text ?? "" } : [];
    });
  }

  /** First where a reader starts: the llms.txt, else the entry page. Then what else discovery finds without a link. */
  get doors(): string[] {
    const { url, pages, receipts, discovery } = this.#corpus;
    const { llmsTxt, openapi, agentsMd, sitemap } = discovery.signals;
    const found = [openapi, agentsMd, sitemap].map((signal) => (signal.state === "found" ? signal.url : null));
    const whole = pages.filter((page) => page.kind === "openapi" || page.kind === "graphql" || isLlmsFull(page.url));
    const joined = receipts.filter((receipt) => receipt.outcome === "duplicate" && isLlmsFull(receipt.url));
    const located = [llmsTxt.url, url, ...found, ...[...whole, ...joined].map((each) => each.url)].flatMap((each) => {
      const place = each === null ? undefined : this.locate(each);
      return place?.kind === "page" ? place.url : [];
    });
    return located.length > 0 ? [...new Set(located)] : pages.slice(0, 1).map((page) => page.url);
  }
}
