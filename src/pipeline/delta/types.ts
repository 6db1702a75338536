import type { Signal, SignalName } from "../../records/corpus.js";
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
  removed: string;
  added: string;
  /** It touches the passage that the ground truth cites, and not just one that the model was shown. */
  cited: boolean;
}

/** How many valid runs passed a task. */
export interface Tally {
  passed: number;
  runs: number;
}

/** A task, eligible in both scans, that passes in one reference run and fails in the other. */
export interface Flip {
  task: string;
  change: "fixed" | "broken";
  cause: Cause;
  /** Its part of the change in score. */
  points: number;
  before: Tally & { answer: string | null };
  after: Tally & { answer: string | null };
  edit: Edit | null;
}

/** A task that only one scan's docs yielded. */
export interface CoverageChange {
  task: string;
  change: "gained" | "lost";
  /** `selection`: the docs still say it, and other tasks were chosen. */
  cause: "docs" | "instrument" | "fetch" | "selection";
  detail: string;
  edit: Edit | null;
}

export interface SignalChange {
  signal: SignalName;
  before: Signal["state"];
  after: Signal["state"];
  evidence: string;
}

/** The change in score, in parts that sum to it. */
export type Split = Record<Cause | "discovery" | "eligibleSet", number>;

export type ScanSummary = ScoreLine & { createdAt: string; model: string | null };

export interface Pairing {
  /** The tasks that are eligible in both scans and have a valid run in both. */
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
