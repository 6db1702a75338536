/** Encloses a shell variable's name in a word that is yet to be quoted. No encoded value holds it. */
const MARK = "\uE001";

/** A variable named after a credential or parameter, for `quoted` to write as `$NAME`. */
export function variable(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1_$2").match(/[A-Za-z\d]+/g) ?? [];
  return `${MARK}${words
    .join("_")
    .toUpperCase()
    .replace(/^(?![A-Z])/, "VALUE")
    .slice(0, 60)}${MARK}`;
}

/** Percent-encodes all but the variables, and the marks that are safe in any part of a URL. */
export const encoded = (text: string): string =>
  encodeURIComponent(text.toWellFormed())
    .replace(/[!'()*]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`)
    .replace(/%(?:3A|40|2C|EE%80%81)/g, decodeURIComponent);

const literal = (text: string): string => (text === "" ? "" : `'${text.replaceAll("'", String.raw`'\''`)}'`);

/** One shell word, in which nothing expands but the variables. */
export function quoted(word: string): string {
  const parts = word.split(new RegExp(`${MARK}([A-Z][A-Z\\d_]*)${MARK}`));
  if (parts.length === 1) return /^[\w./:@=-]+$/.test(word) ? word : literal(word) || "''";
  if (parts.some((part) => /["$`\\!]/.test(part)))
    return parts.map((part, at) => (at % 2 ? `"$${part}"` : literal(part))).join("");
  const name = (part: string, at: number): string => (/^\w/.test(parts[at + 1] ?? "") ? `\${${part}}` : `$${part}`);
  return `"${parts.map((part, at) => (at % 2 ? name(part, at) : part)).join("")}"`;
}
