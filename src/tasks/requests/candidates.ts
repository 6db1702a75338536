import type { Goal } from "../../contract/goal.js";
import { isParameter, isVersion, PathIndex, segmentsOf } from "../../contract/paths.js";
import { splitWords, stem } from "../../contract/words.js";
import { type CitedForm, isConfirmed, type Operation } from "../../records/contract.js";
import type { Definitions } from "../../records/form.js";
import { byTicket } from "../../util/ticket.js";
import { givesAway, type Purpose } from "../purposes.js";
import { Detours } from "./detours.js";
import { Rivals } from "./rivals.js";

/** An operation that a question can ask about. */
export interface Candidate {
  operation: Operation;
  /** Its first form. Questions come from this alone, so that a further one changes none. */
  form: CitedForm;
  /** What tells it from every other operation. Absent where only its author's questions do. */
  goal?: Goal;
  /** Its other versions, which are right too. */
  versions: Operation[];
  /** How many things make it a poorer task than a plain, fully documented operation. */
  flaws: number;
}

const MOST_VERSIONS = 3;
/** These run the service, or sign in to it, and are alike in every API. */
const PLUMBING =
  /\/(?:health\w*|ping|ready\w*|livez|version|metrics|openapi\S*|swagger\S*|oauth2?|token|login|logout|graphql|mcp|\.well-known)(?:\/|$)/i;

/**
 * In `/users/octocat`, a word that the docs nowhere explain may be an example's value, and an answer need not repeat it.
 * That is feared of paths known only from examples, and of those that fit another operation's parameter.
 */
function mayHoldValue({ operation, goals, about }: Purpose, index: PathIndex<Operation>): boolean {
  const { method, path, source, incidental, protocol } = operation;
  if (protocol !== "rest" || source !== "prose" || goals[0]?.verb === "") return false;
  const names = segmentsOf(path).filter((segment) => !isParameter(segment) && !isVersion(segment) && segment !== "api");
  const suspects = incidental ? names.slice(1) : index.fitting(method, path).length > 1 ? names.slice(-1) : [];
  const said = new Set(splitWords(about).map(stem));
  return suspects.some((name) => !splitWords(name).some((word) => said.has(stem(word))));
}

/** The operations that may be asked about, in an order that depends on each one alone. */
export function candidatesOf(purposes: Purpose[], definitions: Definitions): Candidate[] {
  const [rivals, detours] = [new Rivals(purposes), new Detours(purposes, definitions)];
  const index = new PathIndex<Operation>();
  for (const { operation } of purposes) index.add(operation.method, operation.path, operation);
  const candidates = purposes.flatMap((purpose): Candidate[] => {
    const { operation, address } = purpose;
    const [form] = operation.forms;
    if (!form || operation.deprecated || operation.doubt) return [];
    const kin = rivals.versionsOf(purpose);
    const versions = kin.map((version) => version.operation);
    // A version that is in doubt, or was not read, would be right and fail.
    const isJudged =
      versions.length <= MOST_VERSIONS && versions.every(({ doubt, forms }) => !doubt && forms.length > 0);
    const goals = isJudged && !mayHoldValue(purpose, index) ? purpose.goals : [];
    const goal = goals.find(
      (each) => !givesAway(operation, each) && rivals.singlesOut(purpose, each) && !detours.exist(purpose, each, kin),
    );
    const flaws = [
      operation.incidental,
      purpose.isUndescribed,
      !isConfirmed(form),
      PLUMBING.test(address),
      versions.length > 0,
    ];
    return [{ operation, form, goal, versions, flaws: flaws.filter(Boolean).length }];
  });
  return byTicket(candidates, ({ operation }) => operation.id);
}

/** An operation's id as it stands in a task's: `POST:/svc/v5/burns`. */
export const idOf = ({ id, protocol }: Operation): string => id.replace(protocol === "cli" ? / /g : " ", ":");
