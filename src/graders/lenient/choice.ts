import type { Mention } from "../../util/numerals.js";

const API_KEY_THEN = String.raw`api[ _-]?keys?(?:(?!bearer|basic|header|query)[^.;,\n]){0,40}`;

/** How people say the options of the built-in banks. Any other option is matched by its own words. */
const PHRASES: Record<string, string> = {
  "api-key-header": `${API_KEY_THEN}header|header[ -](?:based )?api[ _-]?key`,
  "api-key-query": String.raw`${API_KEY_THEN}query(?: string| param\w*)?`,
  oauth2: String.raw`oauth(?![ -]?1)(?:[ -]?2(?:\.\d)?)?`,
  none: String.raw`none(?! of)|no auth\w*|unauthenticated`,
  other: "(?<!(?:the|any|no|in|for|all) )other(?! [a-z]{3})",
  "link-header": String.raw`link\W{1,2}(?:response )?headers?`,
  cursor: `(?:next_)?cursors?|keyset`,
  offset: "offsets?",
  // Every style speaks of pages, so "the next page" and "page size" choose nothing.
  page: `(?<!(?:next|previous|current|same|single|this|that|each|per|first|last|a|one|every|following|another|the \\w{1,20}) )page(?![ -](?:size|token|of|through))|page[ -]numbers?|numbered pages`,
};

function patternOf(option: string): RegExp {
  const words = option
    .split(/[ _-]/)
    .map((word) => word.replace(/[^\p{L}\p{N}]/gu, (sign) => `[\\u{${sign.codePointAt(0)?.toString(16)}}]`));
  const phrase = Object.hasOwn(PHRASES, option) ? PHRASES[option] : words.join("[ _-]?");
  return new RegExp(String.raw`(?<![\w])(?:${phrase})(?![\w])`, "giu");
}

export function optionsNamed(text: string, options: string[]): Mention<string>[] {
  const mentions: Mention<string>[] = [];
  // An API key that is sent "as a bearer token" is the credential, not a second scheme.
  let rest = text.replace(/\bapi[ _-]?key(?= as (?:an? |the )?bearer)/gi, (words) => " ".repeat(words.length));
  // Longest first, so that "link-header" is not also read as "header".
  for (const option of options.toSorted((a, b) => b.length - a.length)) {
    rest = rest.replace(patternOf(option), (words: string, at: number) => {
      mentions.push({ value: option, text: words, at });
      return "\0".repeat(words.length);
    });
  }
  return mentions;
}
