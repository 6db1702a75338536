import type { Condition } from "../records/cell.js";
import type { Doc } from "../records/corpus.js";
import type { Question } from "../records/task.js";
import type { Passage } from "../records/trace.js";
import { remembered } from "../util/collections.js";
import { sha256 } from "../util/hash.js";
import { Browser, type Shelf } from "./browse/browser.js";
import { answeringCitations, isShown } from "./cited.js";
import { type Asking, questionText, renderDocs, systemOf } from "./prompt.js";
import { passages as retrieved } from "./readings/passages.js";
import { type Budgets, type Pages, pagesOf } from "./readings/reading.js";
import { fitsWhole, whole } from "./readings/whole.js";

export type { Budgets };

const OPEN = { whole, passages: retrieved };
type OneTurn = keyof typeof OPEN;

interface Shown {
  passages: Passage[];
  text: string;
  hash: string;
}

/** One API's docs, from which it makes the prompt for any question. */
export class Library {
  readonly #pages: Pages;
  readonly #system: Record<Condition, string>;
  /** By condition and budgets. */
  readonly #askers = new Map<string, (question: Question) => Asking>();
  readonly #shown = new Map<Passage[], Shown>();
  readonly #shelf: Shelf | undefined;
  readonly #browsers = new Map<number, Browser>();

  constructor(docs: readonly Pick<Doc, "hash" | "text" | "kind">[], shelf?: Shelf) {
    this.#system = systemOf(docs);
    this.#pages = pagesOf(docs);
    this.#shelf = shelf;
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
    const citedShown = answeringCitations(asked).some((citation) => isShown(citation, shown));
    const record = { system, question, docs: shown.hash, passages, citedShown };
    return { prompt: { system, docs: shown.text, question }, record };
  }

  #asker(condition: Condition, budgets: Budgets, name: OneTurn | undefined): (question: Question) => Asking {
    const reading = OPEN[name ?? (fitsWhole(this.#pages, budgets) ? "whole" : "passages")];
    const choose = condition === "closed" ? () => null : reading.open(this.#pages, budgets);
    const made = new Map<Question, Asking>();
    return (question) =>
      remembered(made, question, () => this.#make(question, this.#system[condition], choose(question)));
  }

  /** Without a `reading`, the docs are shown whole where they fit, and else in passages. */
  asking(question: Question, condition: Condition, budgets: Budgets, reading?: OneTurn): Asking {
    const key = `${condition} ${budgets.docsBudget} ${budgets.passageBudget} ${reading}`;
    return remembered(this.#askers, key, () => this.#asker(condition, budgets, reading))(question);
  }

  browser({ docsBudget }: Budgets): Browser {
    const shelf = this.#shelf;
    if (!shelf) throw new Error("These docs have no site to browse.");
    return remembered(this.#browsers, docsBudget, () => new Browser(shelf, docsBudget));
  }
}
