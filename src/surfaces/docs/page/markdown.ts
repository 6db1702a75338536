import MarkdownIt from "markdown-it";
import { isMap, isScalar, parseDocument } from "yaml";
import { type Link, type PageContent, resolveLink } from "./content.js";
import { convertFragment } from "./html.js";

const markdown = new MarkdownIt({ linkify: false });
/** A link needs one of these, perhaps behind an escape or an entity. */
const MAY_LINK = /[[<&\\]|http|href/;
// Only links are wanted, and most paragraphs and table cells have none.
markdown.core.ruler.at("inline", ({ tokens, md, env }) => {
  for (const { type, content, children } of tokens) {
    if (type === "inline" && children && MAY_LINK.test(content)) md.inline.parse(content, md, env, children);
  }
});
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n([\s\S]{0,20000}?)\n\1[ \t]*(\n|$)/;
const HTML_HEADING = /^ {0,3}<h([1-6])[\s>].{0,2000}<\/h\1>\s*$/;
const FENCE = /^\s*(`{3,}|~{3,})(.*)$/;
const MDX_IMPORT = /^import\s.{0,300}['"][^'"]+['"];?\s*$/;
const BARE_LINK = /https?:\/\/[^\s<>"'`)\]]+|\bhref=["']([^"'\s]+)["']/g;
const DOCUMENT_PATH = /^(?!\/\/)([\w.~%/-]*\w\.(txt|json|ya?ml|graphql)|[\w.~%/{}-]*[\w}]\.(mdx?|html?))$/i;
const METHOD = /\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\W*$/;

/** Site generators forgive much that YAML does not, and some use TOML, so simple fields are also read line by line. */
function fieldsOf(front: string): Record<string, unknown> | undefined {
  const document = parseDocument(front, { uniqueKeys: false });
  if (document.errors.length === 0 && isMap(document.contents)) {
    return Object.fromEntries(
      document.contents.items.map(({ key, value }) => [String(key), isScalar(value) ? value.value : ""]),
    );
  }
  const lines = [...front.matchAll(/^(\w+) *[:=] *["']?(.*?)["']?$/gm)];
  return /^\w+ *[:=]/.test(front) ? Object.fromEntries(lines.map(([, key, value]) => [key, value])) : undefined;
}

/** What the front matter would show on the page: title, summary and the operation that the page is about. */
function headOf(front: string, body: string): string | undefined {
  const fields = fieldsOf(front);
  if (!fields) return undefined;
  const field = (name: string): string => (typeof fields[name] === "string" ? fields[name].trim() : "");
  const operation = /\b(get|post|put|patch|delete|head|options) (\S+)$/i.exec(field("openapi") || field("api"));
  const title = field("title") && !/^\s*# /.test(body) ? `# ${field("title")}` : "";
  const lines = [title, field("description"), operation && `\`${operation[1]?.toUpperCase()} ${operation[2]}\``];
  return lines.flatMap((line) => (line ? `${line}\n\n` : [])).join("");
}

/** Outside code: drops MDX imports, styles and scripts, and converts HTML tables and headings. Components stay. */
function tidy(source: string): string {
  const lines = source.split("\n");
  const kept: string[] = [];
  const unclosed = new Set<string>();
  let fence = "";
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const [, marks = "", info = ""] = FENCE.exec(line) ?? [];
    const tag = fence ? undefined : /^ {0,3}<(table|style|script)[\s>]/.exec(line)?.[1];
    if (fence ? marks.startsWith(fence) && info.trim() === "" : marks && !info.includes("`"))
      fence = fence ? "" : marks;
    if (tag && !unclosed.has(tag)) {
      let end = at;
      while (end < lines.length && !lines[end]?.includes(`</${tag}>`)) end++;
      if (end < lines.length) {
        const block = lines.slice(at, end + 1).join("\n");
        // Rows that a component computes would be lost as HTML.
        if (tag === "table") kept.push(/=>|<[A-Z]/.test(block) ? block : `\n${convertFragment(block)}\n`);
        at = end;
        continue;
      }
      unclosed.add(tag);
    }
    if (!fence && HTML_HEADING.test(line)) kept.push(convertFragment(line));
    else if (fence || !MDX_IMPORT.test(line)) kept.push(line);
  }
  return kept.join("\n");
}

/** The paths that a line gives without link syntax. One after a method is an operation. */
function barePaths(line: string, base: string, section: string): Link[] {
  const words = line.replace(/\[[^[\]]*\]\([^()]*\)/g, " ").split(/\s+/);
  return words.flatMap((word, at) => {
    const path = word.length > 500 ? "" : word.replace(/^[(<`*"']+|[)>`*"'.,;:]+$/g, "");
    const isDocument = DOCUMENT_PATH.test(path);
    const isPath = /^\.{0,2}\/[\w.~%-][\w.~%/-]*$/.test(path) && !word.includes("`");
    const url =
      (isDocument || isPath) && !METHOD.test(words.slice(Math.max(0, at - 2), at).join(" ")) && resolveLink(path, base);
    const text = words.slice(Math.max(0, at - 10), at).join(" ");
    return url ? [{ url, text, section, bare: !isDocument, doubtful: true }] : [];
  });
}

/** The links outside code, each with its note. Bare URLs and the `href` of components count, and in an index bare paths. */
export function markdownLinks(text: string, base: string, isIndex = /\/llms\.txt$/i.test(base)): Link[] {
  const links: Link[] = [];
  let section = "";
  let inHeading = false;
  const add = (href: string, label: string, bare = false): void => {
    const url = href.startsWith("#") ? null : resolveLink(href, base);
    if (url) links.push({ url, text: label.trim().slice(0, 200), section, bare });
  };
  for (const block of markdown.parse(text.replace(/[\u200B-\u200D]/g, "").replace(/^[ \t]+(?=<|[-*] )/gm, ""), {})) {
    if (block.type === "inline" && inHeading) section = block.content;
    inHeading = block.type === "heading_open";
    const tokens = block.children ?? [];
    if (isIndex && block.type === "inline")
      for (const line of block.content.split("\n")) for (const link of barePaths(line, base, section)) links.push(link);
    for (const [at, token] of tokens.entries()) {
      if (token.type === "link_open") {
        const note = tokens[at + 3]?.type === "text" ? tokens[at + 3]?.content : "";
        add(String(token.attrGet("href") ?? ""), `${tokens[at + 1]?.content ?? ""}${note}`);
      } else if (token.type === "text" && tokens[at - 1]?.type !== "link_open") {
        for (const found of token.content.matchAll(BARE_LINK)) {
          const label = token.content.slice(Math.max(0, found.index - 80), found.index);
          add(found[1] ?? found[0].replace(/[.,;:!?]{1,3}$/, ""), found[1] ? "" : label, !found[1]);
        }
      }
    }
  }
  return links;
}

export function readMarkdown(source: string, url: string, kind: "markdown" | "text"): PageContent {
  const front = FRONT_MATTER.exec(source);
  const body = source.slice(front?.[0].length ?? 0);
  const head = front ? headOf(front[2] ?? "", body) : "";
  const text = `${(head === undefined ? tidy(source) : head + tidy(body).replace(/^\n+/, "")).trim()}\n`;
  const title = /^# +(.+)$/m.exec(text.slice(0, 2000))?.[1]?.trim() ?? "";
  return { kind, title, text, links: markdownLinks(text, url) };
}
