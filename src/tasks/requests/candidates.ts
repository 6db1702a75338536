import type { Goal } from "../../contract/goal.js";
import { isParameter, isVersion, PathIndex, segmentsOf } from "../../contract/paths.js";
import { type Inventory, keyOf, type Operation, pathOf } from "../../contract/rules/operations/operation.js";
import { splitWords, stem } from "../../contract/words.js";
import { byTicket } from "../../util/ticket.js";
import { Rivals } from "./rivals.js";

/** An operation that a question can ask for. */
export interface Candidate {
  operation: Operation;
  goal: Goal;
  /** Its other versions, which are right too. */
  versions: Operation[];
  /** How many things make it a poorer task than a plain, fully documented operation. */
  flaws: number;
}

/** These run the service, or sign in to it, and are alike in every API. */
const PLUMBING =
  /\/(?:health\w*|ping|ready\w*|livez|version|metrics|openapi\S*|swagger\S*|oauth2?|token|login|logout|graphql|mcp|\.well-known)(?:\/|$)/i;

function givesAway({ method, written, protocol }: Operation, { text }: Goal): boolean {
  const words = splitWords(text);
  return words.includes(method.toLowerCase()) || (protocol === "graphql" && text.split(" ").includes(written));
}

/**
 * In `/users/octocat`, a word that the docs nowhere explain may be an example's value, and an answer need not repeat it.
 * That is feared of paths known only from examples, and of those that fit another operation's parameter.
 */
function mayHoldValue(operation: Operation, index: PathIndex<Operation>): boolean {
  const { method, written, source, incidental, protocol, about } = operation;
  if (protocol !== "rest" || source !== "prose" || operation.goals[0]?.verb === "") return false;
  const names = segmentsOf(written).filter(
    (segment) => !isParameter(segment) && !isVersion(segment) && segment !== "api",
  );
  const suspects = incidental ? names.slice(1) : index.fitting(method, written).length > 1 ? names.slice(-1) : [];
  const said = new Set(splitWords(about).map(stem));
  return suspects.some((name) => !splitWords(name).some((word) => said.has(stem(word))));
}

function flawsOf(operation: Operation, goal: Goal, hasSpec: boolean): number {
  const { method, source, incidental, isUndescribed, required, optional } = operation;
  const flaws = [
    incidental,
    isUndescribed,
    hasSpec && source === "prose",
    PLUMBING.test(pathOf(operation)),
    // It surely needs a body, but the docs mark nothing in it, so any body would pass.
    method === "POST" &&
      (goal.action === "create" || !pathOf(operation).includes("{")) &&
      required.length === 0 &&
      (source === "prose" || optional.length > 0),
    required.length > 6,
  ];
  return flaws.filter(Boolean).length;
}

/** The operations that have a goal of their own, in an order that depends on each one alone. */
export function candidatesOf({ operations, mentioned }: Inventory): Candidate[] {
  const rivals = new Rivals([...operations, ...mentioned]);
  const hasSpec = operations.some(({ source }) => source !== "prose");
  const index = new PathIndex<Operation>();
  for (const operation of operations) index.add(operation.method, operation.written, operation);
  const candidates = operations.flatMap((operation) => {
    if (operation.deprecated || operation.doubt || mayHoldValue(operation, index)) return [];
    const goals = operation.goals
      .filter((goal) => !givesAway(operation, goal))
      .map((goal) => ({ goal, standing: rivals.standing(operation, goal) }));
    const best =
      goals.find(({ standing }) => standing === "unique") ?? goals.find(({ standing }) => standing === "contested");
    const versions = rivals.versionsOf(operation);
    if (!best || versions.length > 3 || versions.some(({ doubt }) => doubt)) return [];
    const flaws =
      flawsOf(operation, best.goal, hasSpec) + (best.standing === "contested" ? 2 : 0) + Math.min(versions.length, 1);
    return { operation, goal: best.goal, versions, flaws };
  });
  return byTicket(candidates, ({ operation }) => keyOf(operation));
}
