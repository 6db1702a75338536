import { z } from "zod";
import type { CitedServer, CitedWay, Fact } from "../../records/contract.js";
import { GENERAL_NEEDS } from "../../records/surfaces/docs.js";
import { rateSchema, type Truth, truthSchema } from "../../records/truth.js";
import {
  byAuthor,
  checkServer,
  checkWay,
  citeAll,
  quotesSchema,
  WAY_INSTRUCTIONS,
  writtenServerSchema,
  writtenWaySchema,
} from "./access.js";
import { type Ask, type Checked, type Consulted, consult, type Role, sift } from "./consult.js";
import type { Excerpt } from "./excerpt.js";

/** A general question that the banks ask of every API. */
export interface Topic {
  id: string;
  question: string;
  grader: string;
  options?: string[] | undefined;
  /** Why, by its grader, the quotes do not support an answer. */
  supportFault(truth: Truth, quotes: string[]): string | undefined;
}

/** What one reading of the general sections gives. */
export interface General {
  servers: CitedServer[];
  ways: CitedWay[];
  facts: Fact[];
  /** What a reader of one operation's passages must know besides. */
  conventions: string;
  /** Words by which to search these docs for each general need. */
  terms: Record<string, string[]>;
}

export interface GeneralBrief {
  api: string;
  passages: Excerpt;
  /** Some paths as the docs write them, which a base URL must lead to. */
  paths: string[];
  topics: readonly Topic[];
}

const LONGEST_CONVENTIONS = 2500;

const writtenFactSchema = z.object({
  id: z.string(),
  answers: z.array(z.union([z.string(), z.number(), rateSchema])).min(1),
  quotes: quotesSchema,
});

const replySchema = z.object({
  servers: z.array(writtenServerSchema),
  ways: z.array(writtenWaySchema),
  conventions: z.string().default(""),
  facts: z.array(writtenFactSchema).default([]),
  terms: z.record(z.string(), z.array(z.string().max(60)).max(20)).catch({}),
});

function topicLine({ id, question, grader, options }: Topic): string {
  const form = options
    ? `of: ${options.join(", ")}`
    : grader === "rate"
      ? 'as {"requests": N, "seconds": N}'
      : `a ${grader}`;
  return `- ${id} (${form}): ${question}`;
}

const question = ({
  api,
  paths,
  topics,
}: GeneralBrief): string => `These passages say what holds for the whole ${api} API. Ignore what they say of other services.

Reply with {"servers": [SERVER, …], "ways": [WAY, …], "conventions": TEXT, "facts": [FACT, …], "terms": {TOPIC: […], …}}.

A SERVER is a base URL: {"url": …, "variables": {NAME: {"values": […], "default": …}}, "quotes": […]}. Give every one that the docs allow or that their example requests use, the usual one first, and quote each fixed part of it.
- It is all that goes before the paths as the docs write them${paths.length > 0 ? `, such as ${paths.join(", ")}` : ""}. So it holds a prefix that is stated only once, and nothing that those paths hold already.
- A part that varies is a variable, as in https://{region}.acme.example/api/{version}/{tenant}. Give "values" where the docs list those that still work, with "" among them if the part may be left out. A tenant, account or data centre is a variable without values, even where examples show a fixed one.
- Where users host the software themselves, the URL starts with {base}, which stands for any host, as in {base}/api/v2. A bare {base} takes a quote of any example URL or route.

${WAY_INSTRUCTIONS}
Give every way that some operation takes, the usual one first, and none if the API needs none.

"conventions": in at most 250 words, what someone who sees only one operation's section must know to write its request: which operations take which way, media types, envelopes, parameters that many operations take (by exact name, with their types and values), and how the docs mark an input as required or optional.

"terms": for each of ${GENERAL_NEEDS.join(", ")}, up to six words or short phrases, in the docs' own language, by which to search their other pages for it.

A FACT answers one of the questions below: {"id": …, "answers": […], "quotes": […]}. List every answer that a careful reader could defend (each scheme, plan, version or spelling; a nested field with and without its parents), with quotes that give each. Leave a question out where the docs are silent, show a value only in an example, contradict themselves, or give values that differ from one operation to the next.
${topics.map(topicLine).join("\n")}`;

function checkFact(written: z.output<typeof writtenFactSchema>, { passages, topics }: GeneralBrief): Fact | string {
  const { id, answers, quotes } = written;
  const topic = topics.find((each) => each.id === id);
  if (!topic) return `There is no question "${id}".`;
  const truth = truthSchema.safeParse({ ...topic, expected: answers }).data;
  if (!truth || answers.some((answer) => topic.options?.includes(String(answer)) === false)) {
    return `The fact ${id}: its answers are not of the form asked for.`;
  }
  const citations = citeAll(passages, quotes);
  if (typeof citations === "string") return `The fact ${id}: ${citations}`;
  const unsupported = topic.supportFault(
    truth,
    citations.map(({ quote }) => quote),
  );
  return unsupported ? `The fact ${id}: ${unsupported}` : { template: id, values: answers, ...byAuthor(citations) };
}

function check(reply: z.output<typeof replySchema>, brief: GeneralBrief): Checked<General> {
  const faults: string[] = [];
  const value = {
    servers: sift(reply.servers, (each) => checkServer(each, brief.passages), faults),
    ways: sift(reply.ways, (each) => checkWay(each, brief.passages), faults),
    facts: sift(reply.facts, (each) => checkFact(each, brief), faults),
    conventions: reply.conventions.slice(0, LONGEST_CONVENTIONS),
    terms: reply.terms,
  };
  return { value, faults };
}

export function readGeneral(ask: Ask, role: Role, brief: GeneralBrief): Promise<Consulted<General> | undefined> {
  return consult(ask, {
    id: "general",
    role,
    docs: brief.passages.shown,
    question: question(brief),
    schema: replySchema,
    check: (reply) => check(reply, brief),
  });
}

/** A general reading, for the prompts on single operations. */
export function generalText({ servers, ways, conventions }: Omit<General, "facts" | "terms">): string {
  const bare = {
    servers: servers.map(({ url, variables }) => ({ url, variables })),
    ways: ways.map(({ id, credentials }) => ({ id, credentials })),
    conventions,
  };
  return `The docs' general pages give this, as data:\n${JSON.stringify(bare)}`;
}
