import { asserted, cannotSay, findsNothing, guesses, type Mention } from "./stance.js";
import { fail, pass, type Verdict } from "./verdict.js";

export interface ValueGrader<T> {
  /** What is asked for, such as "number". */
  noun: string;
  /** The accepted values, in words. */
  wanted: string[];
  mentions: Mention<T>[];
  accepts(value: T): boolean;
}

/** The rule of all graders of single values: every value that the answer stands behind must be right. */
export function gradeValue<T>(text: string, { noun, wanted, mentions, accepts }: ValueGrader<T>): Verdict {
  const expected = `expected ${wanted.join(" or ")}`;
  if (cannotSay(text)) return fail(null, `The answer says that it does not know; ${expected}.`);
  if (findsNothing(text) && guesses(text)) return fail(null, `The answer finds nothing and guesses; ${expected}.`);
  const claims = asserted(
    text,
    mentions.toSorted((a, b) => a.at - b.at),
  );
  const [first] = claims;
  if (!first) return fail(null, `The answer gives no ${noun}; ${expected}.`);
  const wrong = claims.filter(({ value }) => !accepts(value));
  // One right value among many alternatives of other kinds is still a list of guesses.
  const lists = (text.match(/\bor\b/gi)?.length ?? 0) > claims.length + 1;
  if (wrong.length === 0 && lists) return fail(first.text, `The answer lists alternatives; ${expected} alone.`);
  if (wrong.length === 0) return pass(first.text, `The answer gives the expected ${noun}.`);
  const given = [...new Set(claims.map((claim) => claim.text))].slice(0, 8).join(", ");
  return wrong.length < claims.length
    ? fail(given, `The answer gives several values (${given}); ${expected} alone.`)
    : fail(given, `The answer gives ${given}; ${expected}.`);
}
