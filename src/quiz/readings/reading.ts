import type { ModelConfig } from "../../models/model.js";
import type { Doc } from "../../records/corpus.js";
import type { Question } from "../../records/task.js";
import type { Passage } from "../../records/trace.js";

export type Budgets = Pick<ModelConfig, "docsBudget" | "passageBudget">;

/** The texts of an API's pages, by hash and in order. */
export type Pages = ReadonlyMap<string, string>;

export const pagesOf = (docs: readonly Pick<Doc, "hash" | "text">[]): Pages =>
  new Map(docs.filter(({ text }) => text !== "").map(({ hash, text }) => [hash, text]));

/** What a question is shown. It gets the question's words and form, never its citation. */
export type Chooser = (question: Pick<Question, "question" | "topic" | "grader">) => Passage[];

/** A way in which a model meets the docs in one turn. */
export interface Reading {
  open(pages: Pages, budgets: Budgets): Chooser;
}
