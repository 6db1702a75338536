import { Parser } from "htmlparser2";
import type { Signal } from "../../../records/corpus.js";
import { count } from "../../../util/text.js";
import { hintOf, promisesDocs } from "../crawl/hints.js";
import { textOf, type Visit } from "../crawl/reader.js";
import { declared } from "../crawl/relations.js";
import { note } from "../net/client.js";
import { resolveLink } from "../page/content.js";
import { found, type Site, search, within } from "./probe.js";

const MOST_FILES = 20;
const MOST_URLS = 50_000;
const ASK = { maxBytes: 52_428_800 };

interface Sitemap {
  pages: string[];
  children: string[];
}

export function parseSitemap(text: string, url: string): Sitemap {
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
      ontext: (part) => (location += part),
      onclosetag() {
        if (path.join(" ") === "urlset url loc") add(sitemap.pages, location);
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
async function pagesOf(urls: string[], site: Site, seen: Set<string>): Promise<string[]> {
  const promises = (url: string): number =>
    Number(promisesDocs(hintOf({ url: url.replace(/\.(xml|gz)/g, ""), text: "" }, url)));
  let pages: string[] = [];
  for (const url of urls.toSorted((a, b) => promises(b) - promises(a))) {
    if (seen.has(url) || seen.size >= MOST_FILES || pages.length >= MOST_URLS) continue;
    seen.add(url);
    const answer = await site.reader.client.get(url, ASK);
    if (answer.miss) continue;
    const sitemap = parseSitemap(textOf(answer), answer.url);
    if (sitemap.pages.length + sitemap.children.length > 0) note(answer, "signal", "sitemap");
    pages = pages.concat(sitemap.pages, await pagesOf(sitemap.children, site, seen));
  }
  return pages;
}

export async function findSitemap(site: Site): Promise<{ signal: Signal; pages: string[] }> {
  const { reader, origin, homes, entry } = site;
  const named = [...(await reader.client.sitemapsOf(origin)), ...declared(entry, "sitemap")].map(site.plan.rewrite);
  const seen = new Set<string>();
  const result = await search(site, {
    name: "sitemap",
    declared: named.slice(0, MOST_FILES),
    usual: within(homes, "sitemap.xml"),
    rare: [...within([`${origin}/`], "sitemap-index.xml", "sitemap_index.xml"), ...within(homes, "sitemap-index.xml")],
    most: 5,
    ask: ASK,
    async read({ answer }: Visit) {
      const pages = await pagesOf([answer.receipt.url], site, seen);
      return pages.length > 0 ? pages : "it lists no page";
    },
    fix: "Publish a sitemap.xml that lists the docs' pages, and name it in robots.txt.",
  });
  if ("signal" in result) return { signal: result.signal, pages: [] };
  const pages = [...new Set(result.value.concat(await pagesOf(named, site, seen)))].slice(0, MOST_URLS);
  return { signal: found(result.visit.answer.url, `It lists ${count(pages.length, "page")}.`), pages };
}
