import type { Goal } from "../../contract/goal.js";
import { singular, splitWords, stem, withArticle } from "../../contract/words.js";
import { labelOf } from "../inputs/inputs.js";
import type { Given } from "./values.js";

/** Names that are no nouns, and so cannot follow "the". */
const NO_NOUN =
  /^(?:to|from|by|in|on|at|is|has|with|for|per|before|after|since|until|include|exclude|send|as|if|\w)\b|\b(?:to|from|by|in|on|at|of|for|before|after|since|until)$|^\w+(?:ed|ing)$/;

function clauseOf({ input, value }: Given): string {
  const label = labelOf(input);
  const written = typeof value === "string" ? `"${value}"` : String(value);
  const isNoun = !NO_NOUN.test(label);
  if (typeof value === "boolean") return `the "${label}" option is ${written}`;
  if (input.item) return `the ${isNoun ? `list of ${label}` : `"${label}" list`} holds only ${written}`;
  if (!isNoun) return `the "${label}" value is ${written}`;
  return singular(label) === label ? `the ${label} is ${written}` : `the value for ${label} is ${written}`;
}

/** A lone ID needs no word of the path to tell whose it is, and the goal should give none away. */
function withoutPathWords(order: string, given: Given[]): Given[] {
  const said = new Set(splitWords(order).map(stem));
  const isLone = given.filter(({ input }) => input.in === "path" || input.name.toLowerCase() === "id").length === 1;
  return given.map(({ input, value }) => {
    const isId = isLone && input.in === "path" && /^[gsu]?id$/.test(input.words.at(-1) ?? "");
    const isSaid = input.words.slice(0, -1).every((word) => said.has(stem(word)));
    const isBare = isId && !isSaid && splitWords(input.name).length === 1;
    return { input: isBare ? { ...input, words: input.words.slice(-1) } : input, value };
  });
}

const sentenceOf = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** "an operation to book a firing". */
export const operationPhrase = ({ text, verb }: Goal, noun = "operation"): string =>
  `${withArticle(noun)} ${verb === "" ? `that the docs describe as "${text}"` : `to ${text}`}`;

/** Whole sentences: what to do, and then with which values. */
export function goalText({ text, verb }: Goal, given: Given[], noun = "operation"): string {
  const order = verb === "" ? `call the ${noun} that the docs describe as "${text}"` : text;
  const clauses = withoutPathWords(order, given).map(clauseOf);
  const listed = clauses.length > 1 ? `${clauses.slice(0, -1).join(", ")}, and ${clauses.at(-1)}` : clauses[0];
  return [order, ...(listed ? [listed] : [])].map(sentenceOf).join(" ");
}
