import type { ModelConfig, Prompt } from "../models/model.js";
import type { Condition } from "../records/cell.js";
import type { Doc } from "../records/corpus.js";
import type { Citation, Question } from "../records/task.js";
import type { Call, Passage } from "../records/trace.js";
import { sumBy } from "../util/collections.js";
import { sha256 } from "../util/hash.js";
import { questionText, renderDocs, SYSTEM } from "./prompt.js";
import { type Form, Retriever, SEPARATOR_LENGTH } from "./retrieve.js";

/** A quote this long is the cited passage wherever it stands, as on a mirror of its page. */
const DISTINCTIVE_QUOTE = 60;

export type Budgets = Pick<ModelConfig, "docsBudget" | "passageBudget">;

/** A prompt, and what a trace keeps of it. */
export interface Asking {
  prompt: Prompt;
  record: Pick<Call, "system" | "question" | "docs" | "passages" | "citedShown">;
}

interface Shown {
  passages: Passage[];
  text: string;
  hash: string;
}

function isShown({ page, start, end, quote }: Citation, { passages, text }: Shown): boolean {
  const covered = passages.some((passage) => passage.page === page && passage.start <= start && end <= passage.end);
  return covered || (quote.length >= DISTINCTIVE_QUOTE && text.includes(quote));
}

/** One API's docs, from which it makes the prompt for any question. */
export class Library {
  readonly #pages: ReadonlyMap<string, string>;
  readonly #length: number;
  readonly #askings = new Map<Question, Map<string, Asking>>();
  readonly #retrievers = new Map<number, Retriever>();
  #whole: Shown | undefined;

  constructor(docs: readonly Pick<Doc, "hash" | "text">[]) {
    this.#pages = new Map(docs.filter(({ text }) => text !== "").map(({ hash, text }) => [hash, text]));
    this.#length = sumBy(this.#pages.values(), (text) => text.length + SEPARATOR_LENGTH) - SEPARATOR_LENGTH;
  }

  #show(passages: Passage[]): Shown {
    const text = renderDocs(passages, (page) => this.#pages.get(page) as string);
    return { passages, text, hash: sha256(text) };
  }

  #choose(question: string, form: Form, { docsBudget, passageBudget }: Budgets): Shown {
    if (this.#length > docsBudget) {
      const retriever = this.#retrievers.get(passageBudget) ?? new Retriever(this.#pages, passageBudget);
      this.#retrievers.set(passageBudget, retriever);
      return this.#show(retriever.retrieve(question, form));
    }
    this.#whole ??= this.#show([...this.#pages].map(([page, text]) => ({ page, start: 0, end: text.length })));
    return this.#whole;
  }

  #make(asked: Question, condition: Condition, budgets: Budgets): Asking {
    const [system, question] = [SYSTEM[condition], questionText(asked)];
    if (condition === "closed") {
      const record = { system, question, docs: null, passages: [], citedShown: null };
      return { prompt: { system, docs: null, question }, record };
    }
    const shown = this.#choose(asked.question, asked.grader, budgets);
    // A request's further citations give its base URL and authentication, which do not answer it.
    const citations = [asked.citation, ...(asked.grader === "request" ? [] : (asked.alsoCited ?? []))];
    const citedShown = citations.some((citation) => isShown(citation, shown));
    const record = { system, question, docs: shown.hash, passages: shown.passages, citedShown };
    return { prompt: { system, docs: shown.text, question }, record };
  }

  asking(question: Question, condition: Condition, budgets: Budgets): Asking {
    const made = this.#askings.get(question) ?? new Map<string, Asking>();
    const key = condition === "closed" ? condition : `${budgets.docsBudget} ${budgets.passageBudget}`;
    if (!made.has(key)) this.#askings.set(question, made.set(key, this.#make(question, condition, budgets)));
    return made.get(key) as Asking;
  }
}
