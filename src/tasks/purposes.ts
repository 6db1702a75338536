import { describedAs, type Goal, goalsOf, isForeignText } from "../contract/goal.js";
import { splitWords } from "../contract/words.js";
import { type Account, isConfirmed, type Operation } from "../records/contract.js";
import { GENERATED, spelledOut } from "./spelling.js";

/** An operation with what the docs say that it is for. */
export interface Purpose {
  operation: Operation;
  /** Best first. */
  goals: Goal[];
  /** Its goal is only its name, spelled out. */
  isUndescribed: boolean;
  /** From the host on, without its parameters' names. */
  address: string;
  /** Its summaries and description, which may name further things that it can do. */
  about: string;
}

/** "Link an address" beside "Unlink an address": one of the two is not about this operation. */
const areOpposed = (goals: Goal[]): boolean =>
  goals.some(({ verb }) => goals.some((other) => ["un", "de", "dis"].some((not) => other.verb === not + verb)));

export function purposesOf({ operations }: Account): Purpose[] {
  const isForeign = isForeignText(
    operations.flatMap(({ summaries, description }) => [...summaries, description]).join("\n"),
  );
  return operations.map((operation) => {
    const { id, method, protocol, description, source, forms } = operation;
    const summaries = operation.summaries.filter((summary) => protocol === "rest" || !GENERATED.test(summary));
    const orders = goalsOf(summaries, method, isForeign);
    // A heading that the rules found near a route may be about anything, unless it is an order.
    const isTitled = source !== "prose" || (forms[0] !== undefined && isConfirmed(forms[0]));
    const titles = isTitled ? summaries.slice(0, 2).flatMap((summary) => describedAs(summary, method) ?? []) : [];
    const described = [...orders, ...titles];
    const goals = described.length > 0 || source === "prose" ? described : goalsOf(spelledOut(operation), method);
    return {
      operation,
      goals: areOpposed(orders) ? [] : goals,
      isUndescribed: described.length === 0,
      address: id.slice(id.indexOf(" ") + 1),
      about: [...summaries, description.slice(0, 600), operation.name].join(" "),
    };
  });
}

/** Whether the goal names the method, or a GraphQL field. */
export function givesAway({ method, path, protocol }: Operation, { text }: Goal): boolean {
  if (protocol === "rest") return splitWords(text).includes(method.toLowerCase());
  return splitWords(path).length > 1 && text.split(" ").includes(path);
}
