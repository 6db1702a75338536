import { z } from "zod";
import { formatSchema } from "./format.js";
import { sheetRowSchema } from "./revision.js";

/** `upheld` is for control cells only: the pass or the exclusion was right. */
export const RULINGS = ["doc-failure", "instrument-error", "unsure", "upheld"] as const;
export type Ruling = (typeof RULINGS)[number];

export const DOC_CAUSES = [
  "missing",
  "ambiguous",
  "contradictory",
  "outdated",
  "buried",
  "unreachable",
  "misrouted",
] as const;
export const INSTRUMENT_CAUSES = [
  "ground-truth",
  "grader",
  "task-wording",
  "fetch",
  "passage-choice",
  "provider",
  "model-slip",
] as const;
/** Instrument errors that only a need can have. */
export const NEED_CAUSES = ["overlooked", "not-applicable", "no-conflict"] as const;
export const CAUSES = [...DOC_CAUSES, ...INSTRUMENT_CAUSES, ...NEED_CAUSES] as const;
export type Cause = (typeof CAUSES)[number];

/** In order of standing: a cell takes its ruling from the first kind that ruled on it. */
export const AUDITOR_KINDS = ["person", "model", "simulation"] as const;
export type AuditorKind = (typeof AUDITOR_KINDS)[number];

/** A line of `audits/ID/rulings/AUDITOR.jsonl`. An auditor's last line on a cell stands. */
export const rulingSchema = z.object({
  format: formatSchema,
  audit: z.string().min(1),
  scan: z.string().min(1),
  cell: z.string().min(1),
  auditor: z.string().min(1),
  kind: z.enum(AUDITOR_KINDS),
  role: z.enum(["auditor", "adjudicator"]),
  /** Null withdraws the auditor's earlier ruling. */
  ruling: z.enum(RULINGS).nullable(),
  cause: z.enum(CAUSES).nullable(),
  note: z.string(),
  at: z.iso.datetime(),
  /** This line takes back the last one that is not yet undone, and restores what stood before it. */
  undo: z.literal(true).optional(),
  sheet: sheetRowSchema.optional(),
});
export type RulingRecord = z.output<typeof rulingSchema>;

export type StandingRuling = RulingRecord & { ruling: Ruling };

/** Each auditor's last word on each cell, in each role. */
export function standingRulings(history: readonly RulingRecord[]): StandingRuling[] {
  const last = new Map(history.map((line) => [JSON.stringify([line.auditor, line.role, line.cell]), line]));
  return [...last.values()].filter((line): line is StandingRuling => line.ruling !== null);
}
