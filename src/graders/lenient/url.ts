import { type Address, parseAddress } from "../../contract/request/address.js";
import type { Mention } from "../../util/numerals.js";
import { firstExample } from "./asides.js";

const REST = String.raw`(?:[^\s"'\x60()[\]<>,;|—\u3000-\u9fff]|<[\w-]+>)`;
const ADDRESS = new RegExp(
  String.raw`https?://${REST}+|(?<![\w./@-])(?:(?:[a-z\d-]+\.){1,8}[a-z]{2,}(?![\w-])(?<!\.(?:json|yaml|md|html|txt))|localhost\b|[A-Z]+_[A-Z]+(?=/)|/(?=\w))${REST}*`,
  "gi",
);

export function urlsNamed(
  text: string,
  rights: Address[],
  isSame: (given: Address, right: Address) => boolean,
): Mention<Address>[] {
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
  return mentions.filter(({ at, value }) => at < example || accepts(value) || !isUnder(value));
}
