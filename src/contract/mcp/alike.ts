// Which tools their names make easy to take for each other.
import type { Operation } from "../../records/contract.js";
import { groupBy } from "../../util/collections.js";
import { actionOf, contentWords, splitWords, stem } from "../words.js";

/** A server's prefix is told from a resource's name only among this many tools. */
const LEAST_FOR_PREFIX = 3;
/** Tools that do the same are compared, but only this many, so that time stays linear. */
const MOST_COMPARED = 300;

/** The words of each tool's name, less a prefix that all share. */
export function nameWordsOf(operations: readonly Operation[]): Map<Operation, string[]> {
  const all = operations.map(({ path }) => splitWords(path));
  const [first = ""] = all[0] ?? [];
  const isPrefix =
    all.length >= LEAST_FOR_PREFIX && !actionOf(first) && all.every((words) => words.length > 1 && words[0] === first);
  return new Map(operations.map((operation, at) => [operation, (all[at] ?? []).slice(Number(isPrefix))]));
}

/** For each tool, the current ones that do the same to the same thing, or to a narrower or a wider one. */
export function alikeOf(operations: readonly Operation[]): Map<Operation, Operation[]> {
  const profiles = [...nameWordsOf(operations)].map(([operation, words]) => {
    const verb = words.find(actionOf) ?? words[0] ?? "";
    const action = actionOf(verb) ?? "act";
    const things = contentWords(words.filter((word) => word !== verb).join(" ")).map(stem);
    return { operation, does: action === "act" ? verb : action, things };
  });
  const groups = groupBy(profiles, ({ does }) => does);
  const within = (some: string[], all: string[]): boolean => some.every((word) => all.includes(word));
  return new Map(
    profiles.map(({ operation, does, things }) => [
      operation,
      (groups.get(does) ?? [])
        .slice(0, MOST_COMPARED)
        .filter((other) => other.operation !== operation && !other.operation.deprecated)
        .filter((other) => within(things, other.things) || within(other.things, things))
        .map((other) => other.operation),
    ]),
  );
}
