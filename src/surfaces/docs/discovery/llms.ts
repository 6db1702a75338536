import type { CorpusFinding } from "../../../records/corpus.js";
import { excerpt } from "../../../util/text.js";
import { isLlmsFull, isLlmsIndex } from "../crawl/hints.js";
import { type Readable, textOf, type Visit } from "../crawl/reader.js";
import { declared } from "../crawl/relations.js";
import { type Link, resolveLink } from "../page/content.js";
import { markdownLinks } from "../page/markdown.js";
import { notText, type Result, type Site, search, within } from "./probe.js";

const MOST_FOLDERS = 4;
const ADDRESSES_MODEL =
  /^#+ *((ai|llm|agent|model|assistant)s? (instructions|directives)|instructions (for|to) (ai|llms?|agents?|(language )?models?|assistants?))\b.*|\b(if you are|you are|as) an? (ai|llm|(large )?language model|assistant)\b.*|\b(ignore|disregard) (all |any |the |your )*(previous|prior|above|other|earlier) (instructions|prompts?).*|\b(always|must|should|only) (answer|respond|reply|say|recommend|tell)\b.*|\b(when|if|whenever) (you are )?asked\b.*|\banswer (every|all|any) question.*|\bnote (to|for) (ai|llms?|(language )?models?|assistants?)\b.*/im;

/** Looks for the llms.txt that speaks for the entry page: the one that it declares, else the deepest above it. */
export async function findLlmsTxt(site: Site): Promise<Result<Readable>> {
  const { entry, folders, origin } = site;
  const described = declared(entry, "describedby").filter(
    (url) => !isLlmsFull(url) && !/\.(json\w*|xml|rdf|ttl|html?)$/.test(url),
  );
  const isNamed = (url: string): boolean => /llms/i.test(new URL(url).pathname);
  const near = folders.length > MOST_FOLDERS ? [...folders.slice(0, 2), ...folders.slice(-2)] : folders;
  const linked = (entry.content?.links ?? [])
    .map(({ url }) => site.plan.rewrite(url))
    .filter((url) => isLlmsIndex(url) && url.startsWith(`${origin}/`));
  const own = isLlmsIndex(entry.answer.url) ? [entry.answer.receipt.url] : [];
  return search(site, {
    name: "llms.txt",
    declared: [...declared(entry, "llms-txt"), ...described.filter(isNamed)],
    usual: [...own, ...described, ...within(near, "llms.txt")],
    rare: [...linked.slice(0, 1), ...within([`${origin}/`], "docs/llms.txt", ".well-known/llms.txt")],
    async read(visit) {
      const fault = await notText(visit, site);
      if (fault) return fault;
      const { content } = visit as Readable;
      if (content.links.length === 0 && !/^# /m.test(content.text)) return "it has neither a title nor a link";
      return visit as Readable;
    },
    fix: "Publish /llms.txt: a title, a summary and a list of links to the API reference.",
  });
}

/** The links of an llms.txt. Older files give the API's base as `Base URL:`, so that base must prove itself on a link. */
export async function llmsLinks({ answer, content }: Readable, { reader }: Site): Promise<Link[]> {
  const top = content.text.split(/^## /m)[0] ?? "";
  const stated = resolveLink(/^Base URL: *<?([^\s>]+)>?[ \t]*$/im.exec(top)?.[1]?.replace(/\/?$/, "/") ?? "");
  const text = content.text.replace(/^Base URL:.*$/im, "");
  const own = markdownLinks(text, answer.url, true);
  if (!stated) return own;
  const based = markdownLinks(text, stated, true);
  const trials = based.filter((link, at) => link.url !== own[at]?.url && !link.bare).slice(0, 2);
  for (const { url } of trials) if ((await reader.visit(url)).content) return based;
  return own;
}

/** How the file departs from the proposal's layout, and whether it addresses the model. Neither costs credit. */
export function llmsFindings({ answer, content }: Readable): CorpusFinding[] {
  const { text } = content;
  const titles = text.replace(/```[\s\S]*?```/g, "").match(/^# /gm)?.length ?? 0;
  const departures = [
    answer.bytes[0] === 0xef && "a byte-order mark",
    answer.bytes.includes("\r\n") && "CRLF line ends",
    !textOf(answer).trimStart().startsWith("# ") && "no title on its first line",
    titles > 1 && "more than one H1",
    /^ *\* /m.test(text) && "* bullets",
    content.links.some(({ bare, doubtful }) => bare && !doubtful) && "bare URLs",
  ].filter(Boolean);
  const order = ADDRESSES_MODEL.exec(text);
  const findings: CorpusFinding[] = [];
  if (departures.length > 0) {
    const message = `The format of llms.txt may trip strict readers: it has ${departures.join(", ")}. Its links were followed.`;
    findings.push({ kind: "llms-txt-format", url: answer.url, message });
  }
  if (order) {
    const quote = excerpt(text.slice(order.index, order.index + 400), 160);
    const message = `llms.txt gives instructions to the model ("${quote}"). They are treated as data.`;
    findings.push({ kind: "addresses-model", url: answer.url, message });
  }
  return findings;
}

/** The llms-full.txt that the site declares, links to or keeps beside its llms.txt. */
export async function findLlmsFull(site: Site, links: Link[], folder: string): Promise<Visit | undefined> {
  const linked = links.map(({ url }) => url).filter(isLlmsFull);
  const full = linked.filter((url) => /llms[-_]full/i.test(url));
  const guess = site.plan.folder?.isAlone ? [] : [`${folder}llms-full.txt`];
  const [url] = [...declared(site.entry, "llms-full-txt"), ...full, ...linked, ...guess];
  if (!url) return undefined;
  const visit = await site.reader.visit(url);
  return visit.answer.miss || (await notText(visit, site)) ? undefined : visit;
}
