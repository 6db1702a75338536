import type { Operation } from "../../../records/contract.js";
import type { Citation } from "../../../records/task.js";
import { goalsOf } from "../../goal.js";
import { cite } from "../../pages/citation.js";
import { shapeOf } from "../../paths.js";
import { contentWords, stem } from "../../words.js";
import { inputsOf, type ProseInput, shownBy } from "./inputs.js";
import { readable } from "./lines.js";
import type { Mention } from "./mentions.js";
import { parametersIn } from "./parameters.js";
import type { OperationSection } from "./sections.js";

/** All that the prose says of one operation. */
export interface Description {
  operation: Omit<Operation, "id" | "forms">;
  inputs: ProseInput[];
  /** It is said to need no credential. */
  isOpen: boolean;
  /** The names that its examples send, in lower case; undefined if it has no full example. */
  shown?: string[];
  citation: Citation;
}

const MOST_SECTIONS = 24;
/** As in "Send a POST request to /orders." */
const MOST_CALL_WORDS = 6;
const OPEN =
  /\b(?:no|without|not (?:require|need)s?(?: an| any)?) (?:auth|api[ -]key|(?:access )?token|credential)|\bunauthenticated\b(?! (?:requests|users))|\b(?:auth\w*|oauth|token)\W{1,4}(?:is )?(?:public|none|no\b|not required|optional)|\bpublic(?:ly accessible)? (?:endpoint|route|api)\b|(?:鉴权|认证)\W{0,3}(?:不需要|无|否|可选)|(?:无需|不需要)(?:鉴权|认证|登录)/i;
const DEPRECATED =
  /\b(?:deprecated|obsolete|legacy|superseded|removed in|no longer (?:available|supported))\b|已?(?:废弃|弃用)/i;

/** What may state the goal, best first. A later paragraph counts only if it shares a word with the path. */
function statements({ title, outerTitle = "", summaries, mention, blocks }: OperationSection): string[] {
  // A heading may be about anything that its sentences mention, even the opposite, unless the call is all that opens it.
  const opening = blocks.find(({ kind }) => kind !== "heading");
  const isTheSubject = opening?.start === mention.start && readable(opening.text).split(" ").length <= MOST_CALL_WORDS;
  if (mention.form === "passing" && !isTheSubject) return [mention.label];
  const own = new Set(contentWords(mention.path).map(stem));
  const [first = "", second = ""] = summaries;
  return [
    mention.label,
    title,
    first,
    outerTitle,
    ...(contentWords(second).some((word) => own.has(stem(word))) ? [second] : []),
  ];
}

function quality(section: OperationSection, isForeign: boolean): number {
  const { mention, title } = section;
  const isTitled = title === "" || goalsOf([title], mention.method, isForeign).length > 0;
  const traits = [mention.query === "", parametersIn(section).length > 0, isTitled, mention.doc.role === "reference"];
  return traits.reduce((sum, trait) => 2 * sum + Number(trait), 0);
}

/** Of the places that document an operation, the one that reads most like its reference. */
export function bestSection(lead: Mention, sections: OperationSection[], isForeign: boolean): OperationSection {
  const ranked = sections.slice(0, MOST_SECTIONS).map((section) => ({ section, score: quality(section, isForeign) }));
  return (
    ranked.sort((a, b) => b.score - a.score)[0]?.section ?? { mention: lead, blocks: [], title: "", summaries: [] }
  );
}

/** `lead` is the mention that gives the operation's method and path. */
export function describe(lead: Mention, mentions: Mention[], section: OperationSection): Description {
  const { mention, blocks } = section;
  const [from, to] = [blocks[0]?.start ?? mention.start, blocks.at(-1)?.end ?? mention.end];
  const all = mentions.filter(({ request, query }) => request || query);
  const own = all.filter(({ doc, start }) => doc === mention.doc && start >= from && start < to);
  const examples = own.length > 0 ? own : all;
  const listed = mentions.filter(({ form }) => form === "listed");
  const labels = listed.slice(0, 4).map(({ label }) => label);
  const prose = blocks
    .filter(({ kind }) => kind !== "code")
    .slice(0, 30)
    .map(({ text }) => readable(text));
  const opening = prose.slice(0, 4).filter((line) => line.length < 200 && !/^\w+:/.test(line));
  const about = [section.title, ...section.summaries, ...labels, ...(blocks[0]?.headings ?? []), ...opening];
  const { inputs, doubt } = inputsOf(section, examples);
  return {
    operation: {
      protocol: "rest",
      method: lead.method,
      path: lead.path,
      source: "prose",
      summaries: [...new Set([...statements(section), ...labels])].filter((text) => text !== ""),
      description: mention.form === "passing" ? "" : section.summaries.join("\n\n"),
      deprecated: DEPRECATED.test(about.join("\n")),
      incidental: lead.form === "example" || lead.form === "passing",
      responses: [],
      listing: cite((listed[0] ?? mention).doc, listed[0] ?? mention),
      ...(doubt && { doubt }),
    },
    inputs,
    isOpen: OPEN.test([...prose.filter((line) => !/^\W{0,3}40[13]\b/.test(line)), ...labels].join("\n")),
    shown: shownBy(examples),
    citation: shapeOf(mention.path) === shapeOf(lead.path) ? cite(mention.doc, mention) : cite(lead.doc, lead),
  };
}
