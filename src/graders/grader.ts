import type { Truth } from "../records/truth.js";
import type { Verdict } from "./verdict.js";

export type TruthOf<Name extends Truth["grader"]> = Extract<Truth, { grader: Name }>;

/** All that is particular to one kind of answer. */
export interface Grader<T extends Truth = Truth> {
  /** As in the truth's schema. */
  name: T["grader"];
  /** What the prompt asks for. It gives no example, since a model could pass by copying it. */
  form(truth: T): string;
  /** The answer is code: it may run over several lines, and its punctuation is not Markdown. */
  isCode?: true;
  /** Grades an answer in prose. */
  lenient(text: string, truth: T): Verdict;
  /** One for each accepted value, as a model might write it. */
  rightAnswers(truth: T): string[];
  nearMiss(truth: T): string;
}
