import { Parser } from "htmlparser2";
import type { Signal } from "../../../records/corpus.js";
import { count } from "../../../util/text.js";
import type { Crawl } from "../crawl/crawl.js";
import { hintOf, promisesDocs } from "../crawl/hints.js";
import { textOf } from "../crawl/reader.js";
import { declared } from "../crawl/relations.js";
import { note } from "../net/client.js";
import { Miss } from "../net/miss.js";
import { resolveLink } from "../page/content.js";
import { found, type Result, type Search, type Site, search, within } from "./probe.js";
import { docsAmong, isStandIn } from "./substance.js";

const MOST_FILES = 20;
const MOST_URLS = 50_000;
const ASK = { maxBytes: 52_428_800 };

interface Sitemap {
  pages: string[];
  children: string[];
}

/** Reads XML and text sitemaps, and the RSS and Atom feeds that may stand for one. */
function parseSitemap(text: string, url: string): Sitemap {
  const sitemap: Sitemap = { pages: [], children: [] };
  const add = (list: string[], location: string): void => {
    const target = location.trim() && resolveLink(location, url);
    if (target && list.length < MOST_URLS) list.push(target);
  };
  if (!text.trimStart().startsWith("<")) {
    const lines = text.split("\n").filter((line) => line.trim() !== "");
    if (lines.every((line) => /^https?:\/\/\S+$/.test(line.trim()))) for (const line of lines) add(sitemap.pages, line);
    return sitemap;
  }
  const path: string[] = [];
  let location = "";
  const parser = new Parser(
    {
      onopentagname(name) {
        if (path.push(name.replace(/^.*:/, "")) > 20) parser.pause();
        location = "";
      },
      onopentag(_name, { href, rel = "alternate" }) {
        if (path.join(" ") === "feed entry link" && href && rel === "alternate") add(sitemap.pages, href);
      },
      ontext: (part) => (location += part),
      onclosetag() {
        if (/^(urlset url loc|rss channel item link|RDF item link)$/.test(path.join(" "))) add(sitemap.pages, location);
        if (path.join(" ") === "sitemapindex sitemap loc") add(sitemap.children, location);
        path.pop();
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  return sitemap;
}

/** The pages of the given sitemaps and of their children. A bad child fails alone. */
async function pagesOf(urls: string[], site: Site, seen: Set<string>, misses: Miss[] = []): Promise<string[]> {
  const promises = (url: string): number =>
    Number(promisesDocs(hintOf({ url: url.replace(/\.(xml|gz)/g, ""), text: "" }, url)));
  let pages: string[] = [];
  for (const url of urls.toSorted((a, b) => promises(b) - promises(a))) {
    if (seen.has(url)) continue;
    if (seen.size >= MOST_FILES || pages.length >= MOST_URLS) {
      misses.push(new Miss("over-limit", `${url} lies past the limit on sitemaps`));
      break;
    }
    seen.add(url);
    const answer = await site.reader.client.get(url, ASK);
    if (answer.miss && !answer.miss.isDead)
      misses.push(new Miss(answer.miss.kind, `${url} was not read (${answer.miss.message})`));
    if (answer.miss) continue;
    const sitemap = parseSitemap(textOf(answer), answer.url);
    if (sitemap.pages.length + sitemap.children.length > 0) note(answer, "signal", "sitemap");
    pages = pages.concat(sitemap.pages, await pagesOf(sitemap.children, site, seen, misses));
  }
  return pages;
}

async function namedSitemaps({ reader, origin, entry, plan }: Site): Promise<string[]> {
  return [...(await reader.client.sitemapsOf(origin)), ...declared(entry, "sitemap")].map(plan.rewrite);
}

async function searchSitemaps<T extends object>(site: Site, read: Search<T>["read"]): Promise<Result<T>> {
  const { origin, homes } = site;
  return search(site, {
    name: "sitemap",
    declared: (await namedSitemaps(site)).slice(0, MOST_FILES),
    usual: within(homes, "sitemap.xml"),
    rare: [...within([`${origin}/`], "sitemap-index.xml", "sitemap_index.xml"), ...within(homes, "sitemap-index.xml")],
    most: 5,
    ask: ASK,
    read,
    fix: "Publish a sitemap.xml that lists the docs' pages, and name it in robots.txt.",
  });
}

/** The pages that the site's sitemaps list, for the crawl. */
export async function listedPages(site: Site): Promise<string[]> {
  const seen = new Set<string>();
  const result = await searchSitemaps(site, async ({ answer }) => {
    const pages = await pagesOf([answer.receipt.url], site, seen);
    return pages.length > 0 ? pages : "it lists no page";
  });
  if ("signal" in result) return [];
  return [...new Set(result.value.concat(await pagesOf(await namedSitemaps(site), site, seen)))].slice(0, MOST_URLS);
}

/** After the crawl: a sitemap that lists a page of the docs. */
export async function findSitemap(site: Site, crawl: Crawl): Promise<Signal> {
  const seen = new Set<string>();
  const result = await searchSitemaps<{ evidence: string }>(site, async ({ answer }) => {
    const misses: Miss[] = [];
    const pages = new Set(await pagesOf([answer.receipt.url], site, seen, misses));
    const links = [...pages].map((url) => ({ url, text: "" }));
    const page = await docsAmong(links, site, crawl, isStandIn);
    if (page instanceof Miss) return page;
    if (page)
      return { evidence: `It lists ${count(pages.size, "page")}, and leads to docs such as ${page.answer.url}.` };
    return misses[0] ?? (pages.size > 0 ? "it lists no page of the docs that can be read" : "it lists no page");
  });
  return "signal" in result ? result.signal : found(result.visit.answer.url, result.value.evidence);
}
