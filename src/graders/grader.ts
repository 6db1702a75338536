import type { Truth } from "../records/truth.js";
import type { Verdict } from "./verdict.js";

export type TruthOf<Name extends Truth["grader"]> = Extract<Truth, { grader: Name }>;

/**
 * A truth, with how its answers are read. Where `strict` is true only what follows `ANSWER:` is, and where it is false
 * prose is. Where it is absent, a reply that holds `ANSWER:` is read strictly and any other as prose.
 */
export type Gradable = Truth & { strict?: boolean | undefined };

/** A value with the words that gave it. */
export interface Extracted<V> {
  value: V;
  text: string;
}

/** All that is particular to one kind of answer. */
export interface Grader<T extends Truth = Truth, V = unknown> {
  /** As in the truth's schema. */
  name: T["grader"];
  /** What `expected` must be, for an error message. */
  expectedForm: string;
  /** The accepted values that the quotes do not give, in words. */
  unquoted(truth: T, quotes: string[]): (string | number)[];
  /** What the prompt asks for. It gives no example, since a model could pass by copying it. */
  form(truth: T): string;
  /** The answer is code: it may run over several lines, and its punctuation is not Markdown. */
  isCode?: true;
  /** The value, if the whole of `answer` is one value of the form. */
  extract(answer: string, truth: T): V | undefined;
  match(given: Extracted<V>, truth: T): Verdict;
  /** Grades an answer in prose. */
  lenient(text: string, truth: T): Verdict;
  /** One for each accepted value, as a model might write it. */
  rightAnswers(truth: T): string[];
  nearMiss(truth: T): string;
}
