import type { StoredAnswer } from "../pipeline/stored-answers.js";
import type { Scan } from "../records/scan.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { DocliftError } from "../util/errors.js";

export interface CheckFinding {
  message: string;
  scan?: string;
  cell?: string;
}

/** A mechanical check. A finding of an `error` fails it; a `warning` only points at something worth a look. */
export interface Check {
  name: string;
  description: string;
  severity: "error" | "warning";
  inWorkspace?(snapshot: Snapshot, scans: Scan[]): CheckFinding[] | Promise<CheckFinding[]>;
  /** What is wrong with one quizzed cell, if anything. All checks share one pass over these. */
  inAnswer?(answer: StoredAnswer, snapshot: Snapshot): string | undefined;
}

/** The faults that `examine` finds. A record that it cannot read is a fault too, and must not stop the other checks. */
export function faultsOf(examine: () => string[]): string[] {
  try {
    return examine();
  } catch (error) {
    if (error instanceof DocliftError) return [error.message];
    throw error;
  }
}

/** The faults that `examine` finds in each scan. */
export function inScans(scans: readonly Scan[], examine: (scan: Scan) => string[]): CheckFinding[] {
  return scans.flatMap((scan) => faultsOf(() => examine(scan)).map((message) => ({ scan: scan.id, message })));
}
