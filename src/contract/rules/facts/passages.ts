import type { Doc } from "../../../records/corpus.js";
import { specIn } from "../../../surfaces/docs/spec/stored.js";
import type { Spec } from "../../../surfaces/docs/spec/structure.js";
import { type Block, blocksOf, linesOf, plain, sentencesOf, type TextSpan } from "../../pages/blocks.js";
import { contentWords, stem } from "../../words.js";

/** A sentence, heading, table row or code block, with what surrounds it. */
export interface FactPassage extends TextSpan {
  doc: Doc;
  block: Block;
  /** The text without markup; code stays as it is. */
  words: string;
  /** The page's title and the headings above. */
  outline: string;
  /** The nearest heading. */
  heading: string;
  /** The operation whose section this is. */
  operation: string | undefined;
  previous: FactPassage | undefined;
}

/** What facts are read from. */
export interface FactSources {
  passages: FactPassage[];
  specs: { doc: Doc; spec: Spec }[];
  /** The stems of the words in the API's paths. */
  resources: ReadonlySet<string>;
}

/** Longer runs are data, not sentences. The cap also bounds what any pattern can cost. */
const LONGEST_SENTENCE = 1200;
const LONGEST_CODE = 6000;
const MOST_COLUMNS = 20;

/** Sections on something other than the API as it is: its credentials, limits and errors are not the API's. */
export const ELSEWHERE =
  /\b(?:web ?hooks?|mcp|change ?log|release notes|what's new|migrat(?:e|ing|ion)|upgrading|smtp|websockets?|grpc|sso|saml|ldap|compatib\w+|deprecated)\b|更新日志/i;

const REQUEST_LINE = /^[\s`*>#-]{0,8}(?:GET|POST|PUT|PATCH|DELETE)[\s`*]{1,8}(?:https?:\/\/|[A-Z_]{0,20}\/)[^\s`*]*/;
const PATH = /\b(?:GET|POST|PUT|PATCH|DELETE)[\s`*|]{1,8}(?:https?:\/\/[^\s/]{1,200}|[A-Z_]{0,20})(\/[^\s`*?]{1,300})/g;
/** A guide's section shows requests as examples, and still speaks for the whole API. */
const GUIDE =
  /paginat|paging|\blimits?\b|limiting|throttl|\berrors?\b|authenticat|authoriz|overview|introduction|conventions|getting started|base url|分页|认证|鉴权|错误|概/i;

/** The headings of the sections that describe one operation, as joined paths. */
function operationSections(blocks: Block[]): Set<string> {
  const sections = new Set<string>();
  for (const { kind, text, headings } of blocks) {
    if (kind === "row" || !REQUEST_LINE.test(text.slice(0, 300))) continue;
    const isPart = /^(?:http |example |sample )?(?:requests?|endpoint|url|examples?|definition|usage):?$/i;
    const owner = isPart.test(headings.at(-1) ?? "") ? headings.slice(0, -1) : headings;
    if (owner.length > 0 && !GUIDE.test(owner.at(-1) ?? "")) sections.add(owner.join("\n"));
  }
  return sections;
}

/** Plain-text docs align their tables with spaces, and there each line stands for itself. */
function spansOf(block: Block): TextSpan[] {
  if (block.kind !== "paragraph" && block.kind !== "item") return [block];
  const isAligned = (block.text.match(/\S {3,}\S/g) ?? []).length > 2;
  return isAligned ? linesOf(block) : sentencesOf(block);
}

function passagesOf(doc: Doc, until: number): FactPassage[] {
  const blocks = blocksOf(doc).filter((block) => block.end <= until);
  const sections = operationSections(blocks);
  const passages: FactPassage[] = [];
  for (const block of blocks) {
    const { headings, kind } = block;
    if (kind === "row" && (block.header.length > MOST_COLUMNS || block.header.some((title) => title.length > 200)))
      continue;
    const outline = [doc.title.slice(0, 200), ...headings].join(" > ");
    const heading = headings.at(-1) ?? "";
    const owner = headings.findLast((_, at) => sections.has(headings.slice(0, at + 1).join("\n")));
    const operation = owner === headings[0] && GUIDE.test(heading) ? undefined : owner;
    for (const span of spansOf(block)) {
      if (kind !== "code" && span.text.length > LONGEST_SENTENCE) continue;
      const text = span.text.slice(0, LONGEST_CODE);
      const words = kind === "code" ? text : plain(text);
      const [start, end] = [span.start, span.start + text.length];
      passages.push({ start, end, text, doc, block, words, outline, heading, operation, previous: passages.at(-1) });
    }
  }
  return passages;
}

/** A spec's description is read as prose. Marketing, link lists and GraphQL schemas state no facts. */
export function readForFacts(docs: Doc[]): FactSources {
  const read = docs
    .filter(({ kind, role }) => kind !== "graphql" && role !== "other" && role !== "index")
    .map((doc) => ({ doc, spec: specIn(doc) }));
  const passages = read.flatMap(({ doc, spec }) => passagesOf(doc, spec?.description.end ?? doc.text.length));
  const central = passages.filter(({ outline }) => !ELSEWHERE.test(outline));
  const paths = read.flatMap(({ doc }) => [...doc.text.matchAll(PATH)].map(([, path = ""]) => path));
  return {
    resources: new Set([...new Set(paths)].flatMap(contentWords).map(stem)),
    // Where nearly everything is about webhooks, say, they are what the API is for.
    passages: central.length < passages.length / 5 ? passages : central,
    specs: read.flatMap(({ doc, spec }) => (spec ? [{ doc, spec }] : [])),
  };
}

export const isCode = (passage: FactPassage): boolean => passage.block.kind === "code";

/** The passage before, where it is in the same section. */
export function leadOf({ previous, outline }: FactPassage): FactPassage | undefined {
  return previous?.outline === outline ? previous : undefined;
}
