import type { Nodes, Root } from "hast";
import { fromParse5 } from "hast-util-from-parse5";
import { Parser } from "htmlparser2";
import { type DefaultTreeAdapterMap as Parsed, parse as parseHtml } from "parse5";
import rehypeRemark from "rehype-remark";
import remarkGfm from "remark-gfm";
import remarkStringify, { type Options } from "remark-stringify";
import { unified } from "unified";
import { count } from "../../../util/text.js";
import { contentOf, dropUnreadable } from "./chrome.js";
import { flattenCode } from "./code.js";
import { type PageContent, PastPageLimit } from "./content.js";
import { simplifyInline } from "./inline.js";
import { writeInSlices } from "./long-tables.js";
import { partMarks } from "./marks.js";
import { readMarkup } from "./markup.js";
import { simplifyTables } from "./tables.js";
import { labelTabs } from "./tabs.js";
import { findOutermost, lineOf, type Parent } from "./tree.js";

/** Browsers flatten what lies deeper than this. */
const MOST_NESTED = 512;
/** About a gigabyte of memory. */
const MOST_ELEMENTS = 500_000;

type Handler = NonNullable<NonNullable<Options["handlers"]>["text"]>;

function wrapIn(mark: string): Handler {
  const handler: Handler = (node, _parent, state, info) => {
    const inner = state.containerPhrasing(node, info);
    const core = inner.trim();
    return core === "" ? inner : inner.replace(core, () => mark + core + mark);
  };
  // Without `peek`, a node is written twice for each level of nesting.
  return Object.assign(handler, { peek: () => "*" });
}

// Citations match the text exactly, so nothing is escaped but a bar that would split a cell.
const handlers: Options["handlers"] = {
  text: (node, _parent, state) => (state.stack.includes("tableCell") ? node.value.replaceAll("|", "\\|") : node.value),
  break: (_node, _parent, state) => (state.stack.some((name) => /^(tableCell|heading)/.test(name)) ? " " : "\n"),
  strong: wrapIn("**"),
  emphasis: wrapIn("*"),
};

const converter = unified().use(rehypeRemark, { document: true });
const writer = unified()
  .use(remarkGfm, { tablePipeAlign: false })
  .use(remarkStringify, { bullet: "-", rule: "-", handlers });

/** The tree passes recurse, and the parser slows with depth, so the limits are checked on the stream of tags first. */
function checkLimits(html: string): void {
  let depth = 0;
  let elements = 0;
  const onopentagname = (): void => {
    if (++depth > MOST_NESTED)
      throw new PastPageLimit(`its elements are nested deeper than the limit of ${MOST_NESTED}`);
    if (++elements > MOST_ELEMENTS)
      throw new PastPageLimit(`it is over the limit of ${count(MOST_ELEMENTS, "element")}`);
  };
  new Parser({ onopentagname, onclosetag: () => depth-- }, { decodeEntities: false }).end(html);
}

/** Empties `source` as it goes, so that a page is never held as two trees. A template's content becomes a `div`. */
function convert(source: Parsed["node"]): Nodes {
  if (!("childNodes" in source)) return fromParse5(source);
  const holder = "content" in source ? source.content : source;
  const children = holder.childNodes.splice(0);
  const node = fromParse5(source) as Parent;
  if (holder !== source) Object.assign(node, { tagName: "div" });
  return Object.assign(node, { children: children.map(convert) });
}

function parse(html: string): Root {
  checkLimits(html);
  // Parsed without source positions, which would take most of the memory.
  return convert(parseHtml(html, { scriptingEnabled: false })) as Root;
}

function toMarkdown(tree: Root): string {
  partMarks(tree);
  simplifyTables(tree);
  simplifyInline(tree);
  const text = writeInSlices(tree, (part) => writer.stringify(converter.runSync(part)));
  return text.replace(/\u00A0/g, " ").replace(/[\u200B\uFEFF\u00AD]/g, "");
}

/** A piece of HTML within a Markdown page, as Markdown. */
export function convertFragment(html: string): string {
  const tree = parse(html);
  dropUnreadable(tree);
  flattenCode(tree);
  return toMarkdown(contentOf(tree)).trimEnd();
}

export function readHtml(html: string, url: string): PageContent {
  const tree = parse(html);
  const { links, markup } = readMarkup(tree, url);
  const [title] = findOutermost(tree, ({ tagName }) => tagName === "title");
  dropUnreadable(tree);
  flattenCode(tree);
  labelTabs(tree);
  const content = contentOf(tree);
  const [heading] = findOutermost(content, ({ tagName }) => tagName === "h1");
  const name = (heading && lineOf(heading)) || (title && lineOf(title)) || "";
  return { kind: "html", title: name, text: toMarkdown(content), links, markup };
}
