import { quotedText } from "../contract/pages/support.js";
import { type Address, fits, parseAddress, pathFits } from "../contract/request/address.js";
import { accepted } from "../records/truth.js";
import type { TruthOf } from "./grader.js";
import { urlsNamed } from "./lenient/url.js";
import { valueGrader } from "./value.js";

/** One word with a slash or a dot in it. Only a placeholder may hold a space. */
function extract(answer: string): Address | undefined {
  const url = answer.replace(/^<(https?:.*)>$|^\[(.+)\]\(\2\)$/, "$1$2");
  const shape = url.replace(/<[\w -]+>|\{[\w |-]+\}|\[[\w -]+\]/g, "x");
  return /^[^\s,;|"`<>]+$/.test(shape) && /[/.]|^localhost/.test(shape) && !shape.endsWith("?")
    ? parseAddress(url)
    : undefined;
}

/** Where the docs give only a path, any host will do. An answer may leave out the scheme, but not change it. */
function isSame(given: Address, right: Address): boolean {
  const sameHost = right.host === undefined || (given.host !== undefined && fits(given.host, right.host));
  const sameScheme = !given.scheme || !right.scheme || given.scheme === right.scheme;
  return sameHost && sameScheme && given.query === right.query && pathFits(given.segments, right.segments);
}

/** A base URL may be the start of a longer address, but not of a longer host or segment. */
function hasAddress(text: string, address: string): boolean {
  const wanted = address.replace(/\/$/, "");
  // Docs may give a host without its scheme.
  const schemed = text.replace(/(?<![\w./@-])(?=[\w-]+\.[\w-])/g, "https://");
  return [text, schemed].some((each) =>
    each.split(wanted).some((after, at) => at > 0 && !/^(?:[\w-]|\.\w)/.test(after)),
  );
}

export const urlGrader = valueGrader<TruthOf<"url">, Address>({
  name: "url",
  expectedForm: "a URL or a path",
  unquoted: ({ expected }, quotes) => accepted(expected).filter((address) => !hasAddress(quotedText(quotes), address)),
  noun: "URL",
  form: () => "the URL only",
  extract,
  accepts: (given, { expected }) => accepted(expected).some((right) => isSame(given, parseAddress(right))),
  mentions: (text, { expected }) => urlsNamed(text, accepted(expected).map(parseAddress), isSame),
  rightAnswers: ({ expected }) => accepted(expected),
  nearMiss: ({ expected }) => `${accepted(expected)[0]}/elsewhere`,
});
