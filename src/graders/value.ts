import type { Truth } from "../records/truth.js";
import type { Mention } from "../util/numerals.js";
import type { Grader } from "./grader.js";
import { gradeValue } from "./lenient/value.js";
import { fail, pass } from "./verdict.js";

interface ValueRules<T extends Truth, V> extends Omit<Grader<T, V>, "match" | "lenient"> {
  /** What reasons call the value, such as "number". */
  noun: string;
  accepts(value: V, truth: T): boolean;
  /** The values that an answer in prose names. */
  mentions(text: string, truth: T): Mention<V>[];
}

/** A grader of a single value, which is right or wrong as a whole. */
export function valueGrader<T extends Truth, V>({ noun, accepts, mentions, ...rules }: ValueRules<T, V>): Grader<T, V> {
  return {
    ...rules,
    match: ({ value, text }, truth) =>
      accepts(value, truth)
        ? pass(text, `The answer gives the expected ${noun}.`)
        : fail(text, `The answer gives ${text}; expected ${rules.rightAnswers(truth).join(" or ")}.`),
    lenient: (text, truth) =>
      gradeValue(text, {
        noun,
        wanted: rules.rightAnswers(truth),
        mentions: mentions(text, truth),
        accepts: (value) => accepts(value, truth),
      }),
  };
}
