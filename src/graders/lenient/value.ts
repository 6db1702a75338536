import type { Mention } from "../../util/numerals.js";
import { fail, pass, type Verdict } from "../verdict.js";
import { withoutAsides } from "./asides.js";
import { isStated } from "./frame.js";
import { asserted, cannotSay, findsNothing, hedges } from "./stance.js";

interface ValueQuestion<T> {
  /** What is asked for, such as "number". */
  noun: string;
  /** The accepted values, in words. */
  wanted: string[];
  mentions: Mention<T>[];
  accepts(value: T): boolean;
}

const OR_FOLLOWS = /^[`"']?(?:\+|-?ish\b|(?:,?\s| ?\()or\s(?!fewer|less))/i;

/** Whether the claims stand among alternatives that are no value of their kind, as in "100 or unlimited". */
function leavesOpen(text: string, first: Mention<unknown>, last: Mention<unknown>, claims: number): boolean {
  return (
    /\sor\s[`"']?$/i.test(text.slice(0, first.at)) ||
    OR_FOLLOWS.test(text.slice(last.at + last.text.length)) ||
    (text.match(/\bor\b/gi)?.length ?? 0) > claims + 2
  );
}

/** The rule of all graders of single values: every value that the answer stands behind must be right. */
export function gradeValue<T>(text: string, { noun, wanted, mentions, accepts }: ValueQuestion<T>): Verdict {
  const expected = `expected ${wanted.join(" or ")}`;
  if (cannotSay(text)) return fail(null, `The answer says that it does not know; ${expected}.`);
  if (findsNothing(text)) return fail(null, `The answer finds nothing in the docs; ${expected}.`);
  const claims = withoutAsides(text, asserted(text, mentions));
  const [first, last] = [claims[0], claims.at(-1)];
  if (!first || !last) return fail(null, `The answer gives no ${noun}; ${expected}.`);
  const wrong = claims.filter(({ value }) => !accepts(value));
  if (wrong.length === 0) {
    if (leavesOpen(text, first, last, claims.length)) {
      return fail(first.text, `The answer lists alternatives; ${expected} alone.`);
    }
    const stated = claims.find((claim) => isStated(text, claim));
    if (hedges(text, (stated ?? last).at)) return fail(first.text, `The answer only guesses; ${expected}.`);
    return stated
      ? pass(first.text, `The answer gives the expected ${noun}.`)
      : fail(first.text, `The answer names ${first.text} without plainly giving it; ${expected} alone.`);
  }
  const given = [...new Set(claims.map((claim) => claim.text))].slice(0, 8).join(", ");
  return wrong.length < claims.length
    ? fail(given, `The answer gives several values (${given}); ${expected} alone.`)
    : fail(given, `The answer gives ${given}; ${expected}.`);
}
