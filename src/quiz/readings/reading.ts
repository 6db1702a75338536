import type { ModelConfig } from "../../models/model.js";
import type { Condition } from "../../records/cell.js";
import type { Question } from "../../records/task.js";
import type { Passage } from "../../records/trace.js";

export type Budgets = Pick<ModelConfig, "docsBudget" | "passageBudget">;

/** The texts of an API's pages, by hash and in order. */
export type Pages = ReadonlyMap<string, string>;

/** What a question is shown; null for no docs at all. It gets the question's words and form, never its citation. */
export type Chooser = (question: Pick<Question, "question" | "topic" | "grader">) => Passage[] | null;

/** A way in which a model meets the docs. */
export interface Reading {
  condition: Condition;
  system: string;
  /** Whether it can serve these pages within the budgets. */
  suits(pages: Pages, budgets: Budgets): boolean;
  open(pages: Pages, budgets: Budgets): Chooser;
}
