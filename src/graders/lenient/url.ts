import { type Address, fits, parseAddress, pathFits } from "../../contract/request/address.js";
import type { Verdict } from "../verdict.js";
import { firstExample } from "./asides.js";
import { gradeValue } from "./value.js";

const REST = String.raw`(?:[^\s"'\x60()[\]<>,;|—\u3000-\u9fff]|<[\w-]+>)`;
const ADDRESS = new RegExp(
  String.raw`https?://${REST}+|(?<![\w./@-])(?:(?:[a-z\d-]+\.){1,8}[a-z]{2,}(?![\w-])(?<!\.(?:json|yaml|md|html|txt))|localhost\b|[A-Z]+_[A-Z]+(?=/)|/(?=\w))${REST}*`,
  "gi",
);

/** Where the docs give only a path, any host will do. An answer may leave out the scheme, but not change it. */
function isSame(given: Address, right: Address): boolean {
  const sameHost = right.host === undefined || (given.host !== undefined && fits(given.host, right.host));
  const sameScheme = !given.scheme || !right.scheme || given.scheme === right.scheme;
  return sameHost && sameScheme && given.query === right.query && pathFits(given.segments, right.segments);
}

export function gradeUrl(text: string, expected: string[]): Verdict {
  const rights = expected.map(parseAddress);
  const mentions = [...text.matchAll(ADDRESS)].map((found) => {
    const address = found[0].replace(/[.:!?]{1,4}$/, "");
    return { value: parseAddress(address), text: address, at: found.index };
  });
  const accepts = (given: Address): boolean => rights.some((right) => isSame(given, right));
  // After the base URL is given, an endpoint under it may show its use.
  const example = firstExample(text, mentions[0]?.at ?? 0);
  const isUnder = (given: Address): boolean =>
    rights.some((right) =>
      isSame({ ...given, query: right.query, segments: given.segments.slice(0, right.segments.length) }, right),
    );
  const offered = mentions.filter(({ at, value }) => at < example || accepts(value) || !isUnder(value));
  return gradeValue(text, { noun: "URL", wanted: expected, mentions: offered, accepts });
}
