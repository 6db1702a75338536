import { formNames } from "../../../grade/request/parsed.js";
import { cite } from "../../citation.js";
import { goalsOf } from "../goal.js";
import type { Operation, Parameter, Place } from "../operation.js";
import { contentWords, stem } from "../words.js";
import { readable } from "./lines.js";
import type { Mention } from "./mentions.js";
import { type Described, parametersIn, ROUTINE_HEADER } from "./parameters.js";
import type { Section } from "./sections.js";

const OPEN =
  /\b(?:no|without|not (?:require|need)s?(?: an| any)?) (?:auth|api[ -]key|(?:access )?token|credential)|\bunauthenticated\b(?! (?:requests|users))|\b(?:auth\w*|oauth|token)\W{1,4}(?:is )?(?:public|none|no\b|not required|optional)|\bpublic(?:ly accessible)? (?:endpoint|route|api)\b|(?:鉴权|认证)\W{0,3}(?:不需要|无|否|可选)|(?:无需|不需要)(?:鉴权|认证|登录)/i;
const DEPRECATED =
  /\b(?:deprecated|obsolete|legacy|superseded|removed in|no longer (?:available|supported))\b|已?(?:废弃|弃用)/i;

const queryNames = ({ query, request }: Mention): string[] => [...formNames(query), ...(request?.query ?? [])];

function sentBy(example: Mention, name: string): Place | undefined {
  const bare = name.replace(/\[\]$/, "");
  if (queryNames(example).includes(bare)) return "query";
  if (example.request?.headers.has(name.toLowerCase())) return "header";
  return example.request?.body.includes(bare) ? "body" : undefined;
}

/** Where a parameter goes: as the examples send it, as its label says, or as the method implies. */
function placeOf({ name, in: said }: Described, method: string, examples: Mention[]): Place | undefined {
  const shown = examples.map((example) => sentBy(example, name)).find(Boolean);
  const stated = said === "path" ? undefined : said;
  if (stated === "header" && /^[a-z]\w*$/.test(name) && !/key|token|auth/i.test(name)) return undefined;
  if (shown) return stated && stated !== shown ? undefined : shown;
  // No example that sends something sends it, so it is nested or not needed after all.
  if (examples.some((example) => (example.request?.body.length ?? 0) > 0)) return undefined;
  return stated ?? (method === "GET" ? "query" : method === "DELETE" ? undefined : "body");
}

function requirements(
  { mention, blocks }: Section,
  examples: Mention[],
): Pick<Operation, "required" | "optional" | "doubt"> {
  const { doc, method, path } = mention;
  if (path.startsWith("/{")) {
    const detail = `${method} ${path}: the path starts with a variable, which may stand for more than one segment.`;
    return { required: [], optional: [], doubt: { cause: "silent", detail, citations: [cite(doc, mention)] } };
  }
  const inPath = (name: string): boolean => path.toLowerCase().includes(`{${name.toLowerCase()}}`);
  const described = parametersIn(blocks).filter(
    ({ name, in: place }) => place !== "path" && !inPath(name) && !ROUTINE_HEADER.test(name),
  );
  const marksSome = described.some(({ required }) => required);
  const optional = described
    .filter(({ required }) => required === false || (marksSome && !required))
    .map(({ name }) => name);
  const denied = described.filter(({ required }) => required === false).map(({ name }) => name);
  const required = new Map<string, Parameter>();
  for (const parameter of described.filter((each) => each.required)) {
    const [citation, place] = [cite(doc, parameter), placeOf(parameter, method, examples)];
    // A path's `{id}` is often described under a longer name.
    const mayBeInPath =
      !parameter.in &&
      path.includes("{") &&
      /id$/i.test(parameter.name) &&
      !examples.some((each) => sentBy(each, parameter.name));
    if (!place || mayBeInPath || denied.includes(parameter.name)) {
      const detail = `${method} ${path}: the docs leave open whether or where "${parameter.name}" must be sent.`;
      return { required: [], optional, doubt: { cause: "silent", detail, citations: [citation] } };
    }
    if (!required.has(parameter.name)) required.set(parameter.name, { name: parameter.name, in: place, citation });
  }
  return { required: [...required.values()], optional: optional.filter((name) => !required.has(name)) };
}

/** A request line with no header of its own is often shortened, so only commands and fuller requests count. */
function shownBy(examples: Mention[]): string[] | undefined {
  const headers = ({ request }: Mention): string[] =>
    [...(request?.headers.keys() ?? [])].filter((name) => !ROUTINE_HEADER.test(name));
  const full = examples.filter(
    (example) => example.form === "example" || headers(example).length > 0 || example.request?.headers.has("host"),
  );
  const names = full.flatMap((example) => [
    ...headers(example),
    ...queryNames(example),
    ...(example.request?.body ?? []),
  ]);
  return full.length > 0 ? names.map((name) => name.toLowerCase()) : undefined;
}

/** A sentence near a path may be about something else, so it counts only if it shares a word with the path or is all there is. */
function statements({ title, summaries, mention }: Section): string[] {
  const own = new Set(contentWords(mention.path).map(stem));
  const [first = "", second = ""] = summaries;
  return [mention.label, title, first, ...(contentWords(second).some((word) => own.has(stem(word))) ? [second] : [])];
}

function quality(section: Section, isForeign: boolean): number {
  const { mention, title } = section;
  const isTitled = title === "" || goalsOf([title], mention.method, isForeign).length > 0;
  const traits = [
    mention.query === "",
    parametersIn(section.blocks).length > 0,
    isTitled,
    mention.doc.role === "reference",
  ];
  return traits.reduce((sum, trait) => 2 * sum + Number(trait), 0);
}

/** All that the prose says of one operation. `lead` is the mention that gives its method and path. */
export function describe(
  lead: Mention,
  mentions: Mention[],
  sections: Section[],
  isForeign: boolean,
): Omit<Operation, "addresses"> {
  const ranked = sections
    .map((section) => ({ section, score: quality(section, isForeign) }))
    .sort((a, b) => b.score - a.score);
  const section = ranked[0]?.section ?? { mention: lead, blocks: [], title: "", summaries: [] };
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
  const about = [section.title, ...section.summaries, ...labels].join("\n");
  return {
    protocol: "rest",
    method: lead.method,
    written: lead.path,
    source: "prose",
    goals: goalsOf([...statements(section), ...labels], lead.method, isForeign),
    about,
    ...requirements(section, examples),
    access: OPEN.test([...prose.filter((line) => !/^\W{0,3}40[13]\b/.test(line)), ...labels].join("\n"))
      ? "open"
      : "usual",
    shown: shownBy(examples),
    citation: cite(mention.doc, mention.path === lead.path ? mention : { start: from, end: mention.end }),
    listing: cite((listed[0] ?? mention).doc, listed[0] ?? mention),
    incidental: lead.form === "example" || lead.form === "passing",
    deprecated: DEPRECATED.test(
      [
        about,
        ...(blocks[0]?.headings ?? []),
        ...prose.slice(0, 4).filter((line) => line.length < 200 && !/^\w+:/.test(line)),
      ].join("\n"),
    ),
  };
}
