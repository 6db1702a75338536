import type { Signal, SignalName } from "../../records/corpus.js";
import type { NeedName, NeedState } from "../../records/needs.js";
import type { Task } from "../../records/task.js";
import type { ScoreLine } from "../../score/score.js";

/**
 * What explains a task's new outcome. `mixed`: the docs changed together with the model or the instrument. `noise`:
 * nothing changed but the answer. `unexplained`: imported results that do not record the docs shown.
 */
export const CAUSES = ["docs", "model", "instrument", "mixed", "noise", "unexplained"] as const;
export type Cause = (typeof CAUSES)[number];

/** A change in a docs page, as a short quote of each side. */
export interface Edit {
  /** Null for imported results. */
  url: string | null;
  /** In the later page, or in the earlier one if the page is gone. */
  line: number;
  /** Where the whole edit starts. Quotes of its several parts share this. */
  firstLine?: number;
  removed: string;
  added: string;
  /** It touches the passage that the ground truth cites, and not just one that the model was shown. */
  cited: boolean;
}

/** How many valid runs passed a task. */
export interface PassCount {
  passed: number;
  runs: number;
}

export type Answered = PassCount & { answer: string | null };

/** A task, asked of both versions of the docs, that passes in one reference run and fails in the other. */
export interface Flip {
  task: string;
  change: "fixed" | "broken";
  cause: Cause;
  /** Its part of the change in score. */
  points: number;
  before: Answered;
  after: Answered;
  /** Only the earlier scan drew it, so `eligibleSet` takes its points back out. */
  carried: boolean;
  /** The answer that passed is wrong under the other scan's key. Such a task is no part of the test or the gate. */
  answerChanged: boolean;
  edit: Edit | null;
}

/** What became of a task's right answer in the later docs. */
export type Fate = "stands" | "left" | "changed";

/** One of the earlier scan's tasks that the later scan did not draw, asked of the later docs under the earlier key. */
export interface CarriedTask {
  task: string;
  kind: Task["kind"];
  fate: Fate;
  before: Answered;
  /** Null until it has a valid answer. */
  after: Answered | null;
  edit: Edit | null;
}

/** A difference between the two contracts. */
export interface ContractChange {
  change: "added" | "removed" | "changed";
  /**
   * `instrument`: the docs say the same, and were read differently. `selection`: only one scan read the operation.
   * `unsure`: the passage was rewritten, and the new one was not understood.
   */
  cause: "docs" | "instrument" | "fetch" | "selection" | "unsure";
  /** The later contract lacks an operation or an explanation, and nothing took its place. */
  lost: boolean;
  detail: string;
  edit: Edit | null;
}

export interface OperationChange extends ContractChange {
  /** Its method and path, in the later docs if they have it. */
  operation: string;
}

export interface ParameterChange extends OperationChange {
  /** `path`, `query`, `header`, `cookie` or `body`; for a field of a response, `response 200` and the like. */
  in: string;
  /** A nested field is named as `items.title`. */
  name: string;
}

export interface NeedChange extends ContractChange {
  id: string;
  need: NeedName;
  operation: string | null;
  before: NeedState | null;
  after: NeedState | null;
  /** Its part of the change in score; null without two scores. */
  points: number | null;
}

/** A task that only one scan's docs yielded. */
export interface CoverageChange {
  task: string;
  change: "gained" | "lost";
  /** `selection`: the docs still say it, and other tasks were chosen. */
  cause: "docs" | "instrument" | "fetch" | "selection";
  /** Its answer left the docs, or they now contradict it. */
  lost: boolean;
  detail: string;
  edit: Edit | null;
}

/**
 * `removed`: what it concerned left the docs. `unknown`: it could not be checked, or it lapsed without an edit that
 * explains it.
 */
export type FixState = "resolved" | "partly" | "open" | "removed" | "unknown";

/** One of the earlier scan's fixes, in the later docs. */
export interface FixOutcome {
  id: string;
  title: string;
  state: FixState;
  /** The points that the earlier profile gave it, and whether they were the most that it could gain. */
  promised: number | null;
  atMost: boolean;
  /** The part of the change in score that edits to its needs, tasks or signal made; null without two scores. */
  gained: number | null;
}

export interface SignalChange {
  signal: SignalName;
  before: Signal["state"];
  after: Signal["state"];
  evidence: string;
}

/** The change in score, in parts that sum to it. */
export type Split = Record<Cause | "discovery" | "completeness" | "eligibleSet", number>;

export type ScanSummary = ScoreLine & { createdAt: string; model: string | null };

export interface Pairing {
  /** The tasks that were validly asked of both versions of the docs, less those set aside for a changed answer. */
  compared: number;
  fixed: number;
  broken: number;
  /** McNemar's exact test, two-sided; null with nothing to compare. */
  p: number | null;
  exceedsNoise: boolean;
}

/** How one API changed between two scans. */
export interface ScanDelta extends Pairing {
  api: string;
  before: ScanSummary;
  after: ScanSummary;
  /** Null unless both scans have a score. */
  change: number | null;
  split: Split | null;
  /** What differs between the two measurements other than the docs, in words. */
  instrument: string[];
  models: string[];
  tasks: Flip[];
  coverage: CoverageChange[];
  carried: CarriedTask[];
  operations: OperationChange[];
  /** Of the operations that both scans read. */
  parameters: ParameterChange[];
  needs: NeedChange[];
  fixes: FixOutcome[];
  /** The docs hold the same lines, or a spec the same keys and items, in another order. */
  reordered: boolean;
  /** Tasks that became eligible, or stopped being so, for any reason. */
  eligibleSet: { entered: string[]; left: string[] };
  signals: SignalChange[];
  regressions: string[];
  /** Why a regression can be neither shown nor ruled out. */
  undecided: string[];
}

/** The deltas of every API that two scans share, with their tasks pooled. */
export interface ScansDelta extends Pairing {
  apis: ScanDelta[];
  /** APIs that only one of the scans has. */
  added: string[];
  removed: string[];
  regressions: string[];
  undecided: string[];
  notices: string[];
}
