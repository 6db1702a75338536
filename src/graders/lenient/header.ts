import type { Mention } from "../../util/numerals.js";
import { identifiersIn } from "./identifiers.js";

// What follows "Name:" is the header's value, up to where another header could be offered.
const VALUE = /(?<=(?:\w-\w+|\b[Aa]uthorization|`\w+): ?)(?:(?:Bearer|Basic|Token) )?[^\s`'",]+(?![\w-]*:)/g;
/** Schemes, placeholders and headers that every request has. */
const BESIDE_THE_POINT =
  /^(?:[Bb]earer|[Bb]asic|[Cc]ontent-[Tt]ype|[Aa]ccept|\$.*|your[_-].*|YOUR.*|[A-Z]+(?:_[A-Z]+)+)$/;

export function headersNamed(text: string, isRight: (name: string) => boolean): Mention<string>[] {
  const looksLikeHeader = (token: string): boolean =>
    /^[xX]-|^[A-Z]\w*-[A-Z]|^Authorization$/.test(token) || (token.includes("-") && isRight(token));
  const mentions = identifiersIn(
    text.replace(VALUE, (value) => " ".repeat(value.length)),
    looksLikeHeader,
  );
  return mentions.filter(({ value }) => isRight(value) || !BESIDE_THE_POINT.test(value));
}
