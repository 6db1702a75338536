import { actionOf, singular, splitWords, withArticle } from "../contract/words.js";
import type { Operation } from "../records/contract.js";
import { shapeOfSchema } from "./inputs/shape.js";

/** What schema generators write where nobody described a field. */
export const GENERATED = /\btable\b|\brelationship\b|\bexecute (?:function|VOLATILE)|\bthrough a set of\b/i;
const ONE = /_(?:by_pk|one)$/;

const isPlainVerb = (verb: string): boolean => !["act", "list", undefined].includes(actionOf(verb));

/** What a GraphQL field's name says: `createIssue`, `issueCreate`, `issues`, or `issue(id)`. */
function spelledField({ method, path, forms, responses }: Operation): string {
  const words = splitWords(path.replace(ONE, ""));
  const [first = "", last = ""] = [words[0], words.at(-1)];
  const noun = (parts: string[]): string => withArticle(ONE.test(path) ? singular(parts.join(" ")) : parts.join(" "));
  if (method === "query") {
    if (/^(?:get|list|find|search)$/.test(first)) return words.join(" ");
    const { type, keywords } = shapeOfSchema(responses[0]?.schema, {});
    if (type === "array" || String(keywords.title).endsWith("Connection"))
      return singular(last) === last ? "" : `list ${words.join(" ")}`;
    const { required } = shapeOfSchema(forms[0]?.bodies[0]?.schema, {});
    return [...required].join() === "id" && !words.includes("by") ? `look up ${noun(words)} by its ID` : "";
  }
  if (words.length < 2 || last === "many") return "";
  if (isPlainVerb(last)) return `${last} ${noun(words.slice(0, -1))}`;
  return isPlainVerb(first) ? `${first === "insert" ? "add" : first} ${noun(words.slice(1))}` : "";
}

/** An operation's own names as words, for where the docs do not describe it. */
export function spelledOut(operation: Operation): string[] {
  if (operation.protocol === "graphql") return [spelledField(operation)];
  const names = [...operation.summaries, operation.name ?? ""].filter((name) => /^[a-zA-Z]+$/.test(name));
  return names.map((name) => splitWords(name).join(" "));
}
