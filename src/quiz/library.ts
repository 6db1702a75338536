import type { Prompt } from "../models/model.js";
import type { Condition } from "../records/cell.js";
import type { Doc } from "../records/corpus.js";
import type { Citation, Question } from "../records/task.js";
import type { Call, Passage } from "../records/trace.js";
import { sha256 } from "../util/hash.js";
import { questionText, renderDocs } from "./prompt.js";
import { closed } from "./readings/closed.js";
import { passages as retrieved } from "./readings/passages.js";
import type { Budgets, Pages, Reading } from "./readings/reading.js";
import { whole } from "./readings/whole.js";

export type { Budgets };

/** The first that suits is used. */
const READINGS: readonly Reading[] = [closed, whole, retrieved];

/** A quote this long is the cited passage wherever it stands, as on a mirror of its page. */
const DISTINCTIVE_QUOTE = 60;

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

function remembered<K, V>(known: Map<K, V>, key: K, make: () => V): V {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as V;
}

/** One API's docs, from which it makes the prompt for any question. */
export class Library {
  readonly #pages: Pages;
  /** By condition and budgets. */
  readonly #askers = new Map<string, (question: Question) => Asking>();
  readonly #shown = new Map<Passage[], Shown>();

  constructor(docs: readonly Pick<Doc, "hash" | "text">[]) {
    this.#pages = new Map(docs.filter(({ text }) => text !== "").map(({ hash, text }) => [hash, text]));
  }

  #show(passages: Passage[]): Shown {
    return remembered(this.#shown, passages, () => {
      const text = renderDocs(passages, (page) => this.#pages.get(page) as string);
      return { passages, text, hash: sha256(text) };
    });
  }

  #make(asked: Question, system: string, passages: Passage[] | null): Asking {
    const question = questionText(asked);
    if (passages === null) {
      const record = { system, question, docs: null, passages: [], citedShown: null };
      return { prompt: { system, docs: null, question }, record };
    }
    const shown = this.#show(passages);
    // A request's further citations give its base URL and authentication, which do not answer it.
    const citations = [asked.citation, ...(asked.grader === "request" ? [] : (asked.alsoCited ?? []))];
    const citedShown = citations.some((citation) => isShown(citation, shown));
    const record = { system, question, docs: shown.hash, passages, citedShown };
    return { prompt: { system, docs: shown.text, question }, record };
  }

  #asker(condition: Condition, budgets: Budgets): (question: Question) => Asking {
    const reading = READINGS.find(
      (each) => each.condition === condition && each.suits(this.#pages, budgets),
    ) as Reading;
    const choose = reading.open(this.#pages, budgets);
    const made = new Map<Question, Asking>();
    return (question) => remembered(made, question, () => this.#make(question, reading.system, choose(question)));
  }

  asking(question: Question, condition: Condition, budgets: Budgets): Asking {
    const key = `${condition} ${budgets.docsBudget} ${budgets.passageBudget}`;
    return remembered(this.#askers, key, () => this.#asker(condition, budgets))(question);
  }
}
