// Whether quotes give a value. The author and the graders share these.

import { numbersIn } from "../../util/numerals.js";
import { plain } from "./blocks.js";

export const DENIED_NEXT =
  /\b(?:not|never|no longer|instead of|rather than)(?: (?:use|send|pass|in|the|an?|with|called))* $|n't (?:use|send|pass) (?:the )?$/i;

/** Whether the name stands in the text as a whole, and not only after a denial. */
export function names(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const [before, after] = [text.slice(Math.max(0, at - 40), at), text.slice(at + name.length, at + name.length + 2)];
    if (!/\w-?$/.test(before) && !/^-?\w/.test(after) && !DENIED_NEXT.test(before)) return true;
  }
  return false;
}

export function hasNumber(text: string, value: number): boolean {
  // In a range such as [1,100] or (0,100], the comma parts two numbers. In an aside such as (2,500), it does not.
  const parted = text.replace(/\[\d+,\d+[\])]|\(\d+,\d+\]/g, (range) => range.replace(",", ", "));
  const digits = parted.match(/\d+(?:,\d{3})*(?:\.\d+)?/g) ?? [];
  return (
    digits.some((each) => Number(each.replaceAll(",", "")) === value) ||
    numbersIn(text).some((each) => each.value === value)
  );
}

/** The quotes as one text, without markup. */
export const quotedText = (quotes: string[]): string => plain(quotes.join("\n"));

export function unquotedNumbers(numbers: number[], quotes: string[]): number[] {
  const text = quotedText(quotes);
  return numbers.filter((value) => !hasNumber(text, value));
}

export function unquotedHeaders(headers: string[], quotes: string[]): string[] {
  const text = quotedText(quotes).toLowerCase();
  return headers.filter((name) => !names(text, name.toLowerCase()));
}

/** A nested field's name may be given part by part. */
export function unquotedNames(wanted: string[], quotes: string[]): string[] {
  const text = quotedText(quotes);
  return wanted.filter(
    (name) => !names(text, name) && !name.split(/\[\]\.|\./).every((part) => part !== "" && names(text, part)),
  );
}

/** The fault of quotes that lack these values, if they lack any. */
export function unquotedFault(missing: (string | number)[]): string | undefined {
  return missing.length > 0
    ? `The quote does not support the value: it does not give ${missing.join(" or ")}.`
    : undefined;
}
