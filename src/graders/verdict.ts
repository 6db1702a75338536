import type { KeyVerdict } from "../contract/validity/key.js";
import type { Outcome } from "../records/cell.js";

export interface Verdict {
  outcome: Outcome;
  /** The part of the answer that was graded; null where none could be read. */
  extracted: string | null;
  reason: string;
  /** It failed because the reply holds no answer that can be read. */
  unreadable?: true | undefined;
}

/** What is extracted from a reply that declines to answer. */
export const UNKNOWN = "unknown";

export const pass = (extracted: string, reason: string): Verdict => ({ outcome: "pass", extracted, reason });
export const fail = (extracted: string | null, reason: string): Verdict => ({ outcome: "fail", extracted, reason });
export const invalid = (reason: string): Verdict => ({ outcome: "invalid", extracted: null, reason });
export const unreadable = (reason: string): Verdict => ({ ...fail(null, reason), unreadable: true });

/** The contract's judgement of an answer by a key, as a verdict. */
export const verdictOf = ({ passed, extracted, reason }: KeyVerdict): Verdict =>
  passed && extracted !== null ? pass(extracted, reason) : fail(extracted, reason);

/** Of one verdict or more: a pass, or else the first. */
export const bestOf = (verdicts: Verdict[]): Verdict =>
  verdicts.find(({ outcome }) => outcome === "pass") ?? (verdicts[0] as Verdict);
