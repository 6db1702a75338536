import { type ComponentChildren, h } from "preact";
import type { Inline, Phrase } from "../cells.js";
import { asBlocks, inlineTree, type Node, textOf } from "../prose.js";
import { type Location, resolveLink } from "./links.js";

export interface ProsePlace extends Location {
  /** The page's headings, gathered as they are rendered. */
  headings: { id: string; tag: string; text: string }[];
}

const RANGE_WIDTH = 120;

function anchor(href: string, children: ComponentChildren, place: ProsePlace): ComponentChildren {
  const target = resolveLink(href, place);
  if (target === undefined) return children;
  return (
    <a href={target} rel={target.includes("://") ? "noreferrer nofollow" : undefined}>
      {children}
    </a>
  );
}

function rangeHtml({ value, low, high, min, max }: Extract<Phrase, { kind: "range" }>): ComponentChildren {
  const x = (at: number): string => (4 + ((RANGE_WIDTH - 8) * (at - min)) / (max - min)).toFixed(1);
  return (
    <svg class="range" width={RANGE_WIDTH} height="12" aria-hidden="true">
      <path d={`M${x(min)} 6H${x(max)}`} />
      <path d={`M${x(low)} 6H${x(high)}`} />
      <circle cx={x(value)} cy="6" r="3.5" />
    </svg>
  );
}

function headingId(tag: string, text: string, { headings }: ProsePlace): string {
  const stem =
    text
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "section";
  const taken = stem === "content" || headings.some(({ id }) => id === stem);
  const id = taken ? `${stem}--${headings.length}` : stem;
  headings.push({ id, tag, text });
  return id;
}

function nodeHtml(node: Node, place: ProsePlace): ComponentChildren {
  if (typeof node === "string") return node;
  if (node.kind === "link") return anchor(node.href, node.text, place);
  if (node.kind === "badge") return <span class={`badge ${node.tone}`}>{node.text}</span>;
  if (node.kind === "range") return rangeHtml(node);
  const children = node.children.map((child) => nodeHtml(child, place));
  if (node.href !== undefined) return anchor(node.href, children, place);
  const id = /^h\d$/.test(node.tag) ? headingId(node.tag, textOf(node.children), place) : undefined;
  return h(node.tag, { id }, children);
}

export function inlineHtml(value: Inline, place: ProsePlace): ComponentChildren {
  return inlineTree(value).map((node) => nodeHtml(node, place));
}

export function blocksHtml(value: Inline, place: ProsePlace): ComponentChildren {
  return asBlocks(inlineTree(value)).map((node) => nodeHtml(node, place));
}
