// What each tool is for, as far as rules can tell, and whether that singles it out.
import { type Goal, goalOf } from "../../contract/goal.js";
import { alikeOf, nameWordsOf } from "../../contract/mcp/alike.js";
import { contentWords, splitWords, stem } from "../../contract/words.js";
import type { Account, Operation } from "../../records/contract.js";
import { groupBy } from "../../util/collections.js";
import { byTicket } from "../../util/ticket.js";
import type { Material } from "../material.js";
import type { Purpose } from "../purposes.js";
import type { Candidate } from "../requests/candidates.js";

const LONGEST_SENTENCE = 240;
/** Any verb suits a POST, as it does a tool. */
const ANY_VERB = "POST";

const firstSentence = ({ summaries: [summary = ""] }: Operation): string =>
  (summary.split(/(?<!e\.g|i\.e|etc)[.!?](?: (?!\p{Ll})|$)|[。！]/u, 1)[0] as string).trim();

const quoted = (text: string): Goal => ({ text, verb: "", object: text, action: "act", isMany: false });

/** Its first sentence as an order, or else quoted. Without a description, its name in words. */
function goalFor(operation: Operation, words: string[], names: Set<string>): Goal | undefined {
  const sentence = firstSentence(operation);
  const spelled = words.join(" ");
  if (sentence === "")
    return goalOf(spelled, ANY_VERB) ?? { ...quoted(spelled), text: `do this: ${spelled}`, verb: "do" };
  const goal = goalOf(sentence, ANY_VERB) ?? quoted(sentence.replaceAll('"', "'"));
  const namesTool = goal.text.split(/[^\w-]+/).some((word) => names.has(word) && splitWords(word).length > 1);
  return namesTool || goal.text.length > LONGEST_SENTENCE ? undefined : goal;
}

const stemsOf = (text: string): string[] => contentWords(text).map(stem);

export function surveyTools({ operations }: Account): Pick<Material, "purposes" | "candidates"> {
  const names = new Set(operations.map(({ path }) => path));
  const purposes = [...nameWordsOf(operations)].map(([operation, words]): Purpose => {
    const goals = [goalFor(operation, words, names) ?? []].flat();
    const about = `${words.join(" ")} ${firstSentence(operation)}`;
    return { operation, goals, isUndescribed: operation.description === "", address: operation.path, about };
  });
  const described = purposes.map(({ operation, goals, about }) => ({
    operation,
    words: new Set(stemsOf(`${about} ${goals[0]?.text ?? ""}`)),
  }));
  const holders = groupBy(
    described.flatMap((traits) => [...traits.words].map((word) => ({ word, traits }))),
    ({ word }) => word,
  );
  /** The other tools of which all the goal's words are said too. */
  const rivalsOf = (own: Operation, { text }: Goal): Operation[] | undefined => {
    const words = stemsOf(text);
    const [rarest] = words.map((word) => holders.get(word) ?? []).sort((a, b) => a.length - b.length);
    return rarest
      ?.map(({ traits }) => traits)
      .filter((other) => other.operation !== own && words.every((word) => other.words.has(word)))
      .map(({ operation }) => operation);
  };
  const retired = operations.filter(({ deprecated }) => deprecated);
  const alike = alikeOf(operations);
  const candidates = purposes.flatMap(({ operation, goals: [goal], isUndescribed }): Candidate[] => {
    const [form] = operation.forms;
    if (!form || operation.deprecated || operation.doubt) return [];
    const isAlone = goal && rivalsOf(operation, goal)?.every(({ deprecated }) => deprecated);
    // A deprecated tool that names this one as its successor still works.
    const versions = retired.filter(
      (old) => alike.get(old)?.includes(operation) && old.description.split(/[^\w-]+/).includes(operation.path),
    );
    return [{ operation, form, goal: isAlone ? goal : undefined, versions, flaws: Number(isUndescribed) }];
  });
  return { purposes, candidates: byTicket(candidates, ({ operation }) => operation.id) };
}
