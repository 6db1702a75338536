import MiniSearch from "minisearch";
import { z } from "zod";
import { wordsOf } from "../../models/words.js";
import type { Account } from "../../records/contract.js";
import type { Permit } from "../../records/contract-store.js";
import type { Doc } from "../../records/corpus.js";
import { type Citation, questionsOf, type Task } from "../../records/task.js";
import { rateSchema, type Truth, truthSchema } from "../../records/truth.js";
import { citeAll, WAY_INSTRUCTIONS, writtenWaySchema } from "./access.js";
import { checkAlternatives } from "./alternatives.js";
import { type Ask, type Checked, type Consulted, consult } from "./consult.js";
import { cut, Excerpt, SHOWN } from "./excerpt.js";
import { FORM_INSTRUCTIONS, writtenFormSchema } from "./forms.js";
import { generalText } from "./general.js";
import { type Section, type Stretch, sectionAt, sectionsOf, textOf, whole } from "./sections.js";

/** An answer that failed, in the names of the unmasked docs. */
export interface Failure {
  task: Task;
  answer: string;
  /** The id of the operation that a request task asks for. */
  operation: string | undefined;
  /** Why, by its grader, the quotes do not support another value. */
  supportFault(truth: Truth, quotes: string[]): string | undefined;
  /** Whether the answer would pass with this alternative. */
  passesWith(alternative: Alternative): boolean;
}

export type Alternative = Pick<Permit, "citation" | "request" | "value">;

const LONGEST_HIT = 4000;
const MOST_HITS = 12;

const replySchema = z.object({
  quote: z.string().nullable(),
  value: z.union([z.string(), z.number(), z.boolean(), rateSchema]).nullish(),
  forms: z.array(writtenFormSchema).default([]),
  ways: z.array(writtenWaySchema).default([]),
});

function question(account: Account, { task, answer, operation }: Failure): string {
  const asked = questionsOf(task).map((each) => ({ question: each.question, expected: each.reference }));
  const rest =
    operation === undefined
      ? `{"quote": the passage, "value": the answer that it makes right}. Give a rate as {"requests": N, "seconds": N}, and true where the passage offers what was thought to be lacking.`
      : `{"quote": the passage, "forms": [the FORM that it allows], "ways": [any WAY that the form takes and that is not known yet]}.\n\n${generalText({ ...account, conventions: "" })}\n\n${FORM_INSTRUCTIONS}\n\n${WAY_INSTRUCTIONS}`;
  return `A reader of the docs of the ${account.api} API gave another answer than was expected. The expected one may not be the only right one. As data:
${JSON.stringify({ asked, answer })}

Look for a passage that permits the reader's answer as it stands, to the question as it was asked. If there is none, reply {"quote": null}: that the answer is plausible, or nearly right, is not enough. Otherwise reply with ${rest}`;
}

function alternativeOf(
  reply: z.output<typeof replySchema>,
  citation: Citation,
  { task, operation, supportFault }: Failure,
  passages: Excerpt,
  account: Account,
): Alternative | string {
  if (operation === undefined) {
    const { value } = reply;
    const truth = truthSchema.safeParse({ ...task, expected: value }).data;
    if (!truth || value === null || value === undefined)
      return "The value is not of the form that the question asks for.";
    return supportFault(truth, [citation.quote]) ?? { citation, value };
  }
  const { forms: written, ways: further, faults } = checkAlternatives(reply, passages, passages, account.ways);
  // A passage that is silent on credentials does not waive them.
  const usual = account.operations.find(({ id }) => id === operation)?.forms[0]?.access ?? null;
  const forms = written.map((form) => ({ ...form, access: form.access ?? usual }));
  const ways = [...account.ways, ...further].filter(({ id }) => forms.some(({ access }) => access?.ways.includes(id)));
  return faults[0] ?? { citation, request: { operation, forms, ways } };
}

function check(
  reply: z.output<typeof replySchema>,
  failure: Failure,
  passages: Excerpt,
  account: Account,
): Checked<Alternative | null> {
  if (reply.quote === null) return { value: null, faults: [] };
  const citations = citeAll(passages, [reply.quote]);
  const found =
    typeof citations === "string"
      ? citations
      : alternativeOf(reply, citations[0] as Citation, failure, passages, account);
  if (typeof found === "string") return { value: null, faults: [found] };
  // The author never grades: its alternative counts only if the grader then passes the answer.
  if (failure.passesWith(found)) return { value: found, faults: [] };
  return { value: null, faults: [], minor: ["The answer still fails under what the passage permits."] };
}

/** Asks an author for passages that permit failed answers. */
export class PermitSearch {
  readonly #account: Account;
  readonly #sections: Section[];
  readonly #index = new MiniSearch({ fields: ["text"], tokenize: wordsOf, processTerm: (term) => term });

  constructor(account: Account, docs: readonly Doc[]) {
    this.#account = account;
    this.#sections = sectionsOf(docs);
    this.#index.addAll(this.#sections.map((section, id) => ({ id, text: textOf(section) })));
  }

  /** The sections that the task cites, and those that share most with the answer. */
  #passages({ task, answer }: Failure, budget: number): Excerpt {
    const cited = [task.citation, ...(task.alsoCited ?? [])].flatMap(
      (citation) => sectionAt(this.#sections, citation) ?? [],
    );
    const hits = this.#index.search(`${answer} ${answer} ${task.question}`).slice(0, MOST_HITS);
    const found = hits.flatMap(({ id }) => this.#sections[id as number] ?? []);
    const [own, ...others] = cited;
    const stretches: Stretch[] = [
      ...(own ? [cut(whole(own), budget / 3)] : []),
      ...[...found.slice(0, 3), ...others, ...found.slice(3)].map((section) => cut(section, LONGEST_HIT)),
    ];
    return new Excerpt(stretches, budget);
  }

  /** The alternative that a passage permits, or null. Undefined while the reply is awaited. */
  search(ask: Ask, failure: Failure, budget: number): Promise<Consulted<Alternative | null> | undefined> {
    const passages = this.#passages(failure, Math.min(SHOWN.search, budget));
    return consult(ask, {
      id: failure.task.id,
      role: "author",
      docs: passages.shown,
      question: question(this.#account, failure),
      schema: replySchema,
      check: (reply) => check(reply, failure, passages, this.#account),
    });
  }
}
