import { createRequire } from "node:module";
import type { MarkdownIt, Token } from "markdown-it";
import { NONE } from "../util/text.js";
import type { Inline, Phrase, Prose } from "./cells.js";

/** Parsed prose. Every renderer starts from this tree, in which a string is only ever text. */
export type Node = string | Phrase | Element;

export interface Element {
  kind: "element";
  /** The name that HTML has for it. */
  tag: string;
  href?: string;
  children: Node[];
}

const BLOCK_TAGS = /^(p|h[1-6]|ul|ol|blockquote|pre|hr|table)$/;
// Letters and digits only, so that Markdown treats a value's place as an ordinary word.
const SLOT = /qvalueq(\d+)q/;
const parsed = new Map<string, Node[]>();
let parser: MarkdownIt | undefined;

export function isBlock(node: Node): node is Element {
  return typeof node !== "string" && node.kind === "element" && BLOCK_TAGS.test(node.tag);
}

function element(tag: string, children: Node[] = []): Element {
  return { kind: "element", tag, children };
}

export function dedent(text: string): string {
  const [first = "", ...rest] = text.split("\n");
  const indent = Math.min(...rest.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return [first, ...rest.map((line) => line.slice(indent))].join("\n");
}

function leaves(token: Token): Node[] {
  if (token.type === "inline") return treeOf(token.children ?? []);
  if (token.type === "softbreak" || token.type === "hardbreak") return [" "];
  if (token.type === "code_inline") return [element("code", [token.content])];
  if (token.type === "fence") return [element("pre", [token.content.trimEnd()])];
  return [token.type === "hr" ? element("hr") : token.content];
}

function treeOf(tokens: Token[]): Node[] {
  const root = element("root");
  const open = [root];
  for (const token of tokens.filter(({ hidden }) => !hidden)) {
    const parent = open.at(-1) ?? root;
    if (token.nesting === 0) parent.children.push(...leaves(token));
    else if (token.nesting < 0) open.pop();
    else {
      // The page's title is its only first-level heading.
      const child = element(token.tag === "h1" ? "h2" : token.tag);
      if (token.tag === "a") child.href = String(token.attrGet("href"));
      parent.children.push(child);
      open.push(child);
    }
  }
  return root.children;
}

function parse(source: string): Node[] {
  if (!parser) {
    // Required on first use, so that importing the library stays quick and rendering stays synchronous.
    const Parser = createRequire(import.meta.url)("markdown-it") as new () => MarkdownIt;
    parser = new Parser().disable(["image", "code"]);
  }
  const tree = parsed.get(source) ?? treeOf(parser.parse(dedent(source), {}));
  parsed.set(source, tree);
  return tree;
}

function fill(node: Node, values: readonly Inline[]): Node[] {
  if (typeof node === "string") {
    return node.split(SLOT).flatMap((piece, at) => (at % 2 ? inlineTree(values[Number(piece)]) : piece || []));
  }
  if (node.kind !== "element") return [node];
  const children = node.children.flatMap((child) => fill(child, values));
  if (node.tag === "p" && children.some(isBlock)) return asBlocks(children);
  return [{ ...node, children, ...(node.href !== undefined && { href: textOf(fill(node.href, values)) }) }];
}

/** Gathers whatever stands between blocks into paragraphs. */
export function asBlocks(nodes: Node[]): Element[] {
  const blocks: Element[] = [];
  let paragraph: Element | undefined;
  for (const node of nodes) {
    if (isBlock(node)) {
      blocks.push(node);
      paragraph = undefined;
    } else if (paragraph) paragraph.children.push(node);
    else if (node !== " ") {
      paragraph = element("p", [node]);
      blocks.push(paragraph);
    }
  }
  return blocks;
}

function proseTree({ parts, values }: Prose): Node[] {
  const source = parts.map((part, at) => (at === 0 ? part : `qvalueq${at - 1}q${part}`)).join("");
  return parse(source).flatMap((node) => fill(node, values));
}

function inlineProse(prose: Prose): Node[] {
  const tree = proseTree(prose);
  const [only] = tree;
  if (tree.length !== 1 || !only || !isBlock(only) || only.tag !== "p") return tree;
  // Markdown trims a paragraph, but a fragment's outer spaces part it from its neighbours.
  const before = prose.parts[0]?.startsWith(" ") ? [" "] : [];
  const after = prose.parts.at(-1)?.endsWith(" ") ? [" "] : [];
  return [...before, ...only.children, ...after];
}

export function inlineTree(value: Inline): Node[] {
  if (value === undefined || value === false || value === "") return [];
  if (value === null || Number.isNaN(value)) return [NONE];
  if (typeof value !== "object") return [String(value)];
  if (!("kind" in value)) return Array.isArray(value) ? value.flatMap(inlineTree) : [JSON.stringify(value)];
  return value.kind === "prose" ? inlineProse(value) : [value];
}

/** The words alone, on one line where the nodes hold no blocks. */
export function textOf(nodes: Node[]): string {
  const words = (node: Node): string => {
    if (typeof node === "string") return node;
    if (node.kind === "range") return "";
    if (node.kind !== "element") return node.text;
    if (node.tag === "li") return `- ${textOf(node.children)}\n`;
    return textOf(node.children) + (isBlock(node) ? "\n" : "");
  };
  return nodes.map(words).join("");
}

export function inlineText(value: Inline): string {
  return textOf(inlineTree(value)).trim();
}
