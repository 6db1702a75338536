// Masks for an MCP server. Its pages and its calls are JSON, whose own keys must stay as they are.
import type { Account } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Task } from "../../records/task.js";
import { distinct } from "../../util/collections.js";
import type { Mask } from "./apply.js";
import { chooseMasks } from "./choose.js";
import { namesOf } from "./names.js";
import { AS_NAME } from "./position.js";
import { Tags, withTag } from "./tags.js";
import { wordsOf } from "./tokens.js";

/** The keys of JSON Schema, of a tool and of a call, and the segments of a page's address. */
const KEYS = new Set(
  `type properties required items description title default enum const format pattern examples example definitions defs ref
  schema id anchor comment not if then else allof anyof oneof contains dependencies deprecated nullable readonly writeonly
  minimum maximum exclusiveminimum exclusivemaximum multipleof minlength maxlength minitems maxitems uniqueitems prefixitems
  additionalitems minproperties maxproperties additionalproperties patternproperties unevaluatedproperties propertynames
  dependentrequired dependentschemas contentencoding contentmediatype readonlyhint destructivehint idempotenthint
  openworldhint name arguments tools json text none string integer number boolean array object null true false`.split(
    /\s+/,
  ),
);

const isKey = (word: string): boolean => KEYS.has(word.toLowerCase());

/** The usual masks, and one for each tool that these leave: a call always names its tool, so every call gets a twin. */
export function toolMasks(
  account: Account,
  docs: readonly Doc[],
  tasks: readonly Task[],
  seed: string,
  otherText: string,
): Mask[] {
  const names = namesOf(account, tasks);
  const words = new Set([...names.words].filter((word) => !isKey(word)));
  const usual = chooseMasks({ ...names, words }, docs, seed, otherText);
  const masked = new Set(usual.map(([name]) => name));
  const left = account.operations.flatMap(({ path }) => {
    const own = wordsOf(path).filter((word) => !isKey(word));
    return own.some((word) => masked.has(word)) ? [] : own.slice(-1);
  });
  const tags = new Tags(seed, [...docs.map(({ text }) => text), otherText, ...usual.map(([, mask]) => mask)]);
  const further = distinct(left).map((word): Mask => {
    // Prose seldom joins a tool's words by hyphens unless it means the tool.
    const name = word.includes("-") ? word : AS_NAME + word;
    return [name, withTag(name, tags.of(word))];
  });
  return [...usual, ...further];
}
