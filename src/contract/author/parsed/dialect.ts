import type { Account, Operation } from "../../../records/contract.js";
import type { Value } from "../../../records/form.js";

/** What both readings are asked of one operation, or of the whole. Each key's text says what to give. */
export interface Questionnaire {
  /** Answered with a quote, or null. */
  quotes: Record<string, string>;
  /** Answered with a list of names. */
  lists?: Record<string, string>;
}

export interface GeneralQuestionnaire extends Questionnaire {
  /** What each quote is searched by, where the pages do not fit one prompt. */
  words?: Record<string, RegExp>;
}

/** What an author must be told of a surface whose operations are already parsed. */
export interface Dialect {
  /** One operation: "tool". */
  noun: string;
  /** What the pages are: "the tool list of the Kiln MCP server". */
  subject(api: string): string;
  /** How an answer is written, in a JSON string or as a JSON object: "one command line". */
  answer: string;
  /** Further sentences on a goal's `values`, such as how they are named. */
  valueNotes?: string;
  /** Whether an answer is valid, is that operation, and carries the values. */
  judge(account: Account, operation: Operation, values: Value[], answer: string): { passed: boolean; reason: string };
  /** A goal's values, under the inputs that hold them in its own answer. By default, as the author names them. */
  tie?(account: Account, operation: Operation, values: Value[], answer: string): Value[];
  /** What a goal's text gives away, beyond names that are spelled as code. */
  givenAway?(text: string, operation: Operation): string | undefined;
  /** Whether an operation should get a goal. By default, all that have a form and are neither deprecated nor in doubt. */
  isAskable?(operation: Operation): boolean;
  /** Asked of each operation that `isOpen`. */
  operationNeeds: Questionnaire;
  /** Whether structure leaves a need of this operation unsettled. By default, it does. */
  isOpen?(operation: Operation): boolean;
  /** Asked once, of all the pages. */
  generalNeeds?: GeneralQuestionnaire;
  /** Also ask for goals that no operation meets. */
  unmet?: boolean;
}
