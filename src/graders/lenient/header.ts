import type { Verdict } from "../verdict.js";
import { identifiersIn } from "./identifiers.js";
import { gradeValue } from "./value.js";

// What follows "Name:" is the header's value, up to where another header could be offered.
const VALUE = /(?<=(?:\w-\w+|\b[Aa]uthorization|`\w+): ?)(?:(?:Bearer|Basic|Token) )?[^\s`'",]+(?![\w-]*:)/g;
/** Schemes, placeholders and headers that every request has. */
const BESIDE_THE_POINT =
  /^(?:[Bb]earer|[Bb]asic|[Cc]ontent-[Tt]ype|[Aa]ccept|\$.*|your[_-].*|YOUR.*|[A-Z]+(?:_[A-Z]+)+)$/;

export function gradeHeader(text: string, expected: string[]): Verdict {
  const rights = expected.map((name) => name.toLowerCase());
  const isRight = (name: string): boolean => rights.includes(name.toLowerCase());
  const looksLikeHeader = (token: string): boolean =>
    /^[xX]-|^[A-Z]\w*-[A-Z]|^Authorization$/.test(token) || (token.includes("-") && isRight(token));
  const mentions = identifiersIn(
    text.replace(VALUE, (value) => " ".repeat(value.length)),
    looksLikeHeader,
  );
  return gradeValue(text, {
    noun: "header",
    wanted: expected,
    mentions: mentions.filter(({ value }) => isRight(value) || !BESIDE_THE_POINT.test(value)),
    accepts: isRight,
  });
}
