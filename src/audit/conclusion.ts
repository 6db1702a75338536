import { z } from "zod";
import { formatSchema } from "../records/format.js";
import { AUDITOR_KINDS, CAUSES, RULINGS } from "../records/ruling.js";
import { DESIGNS } from "./records.js";

const whole = z.int().min(0);
const share = z.number().nullable();

/** A rate with its 95% interval. A census has no sampling error, so its limits equal its estimate. */
const rateSchema = z.object({
  estimate: share,
  low: share,
  high: share,
  standardError: share,
  method: z.enum(["korn-graubard", "clopper-pearson", "census"]).nullable(),
});
export type Rate = z.output<typeof rateSchema>;

const gradeSchema = z.object({ status: z.string(), grade: z.string().nullable(), score: z.number().nullable() });

/** An API's grade as published, with its instrument errors as passes, and with them dropped. */
const revisedGradeSchema = z.object({
  api: z.string(),
  before: gradeSchema,
  asPasses: gradeSchema.nullable(),
  dropped: gradeSchema.nullable(),
  overturned: z.boolean(),
});
export type RevisedGrade = z.output<typeof revisedGradeSchema>;

/** `count` of the `sampled` grades; `atMost` of the `frame`'s, at 95% confidence, one-sided. */
const overturnedSchema = z.object({
  count: whole,
  sampled: whole,
  frame: whole,
  atMost: whole,
  apis: z.array(revisedGradeSchema),
});
export type Overturned = z.output<typeof overturnedSchema>;

/** `conclusion.json`. It holds no time, so the same files always give the same conclusion. */
export const conclusionSchema = z.object({
  format: formatSchema,
  id: z.string(),
  design: z.enum(DESIGNS),
  model: z.string().nullable(),
  notices: z.array(z.string()),
  paragraph: z.string(),
  /** Failed cells. `errors` includes the `unsure`. */
  ruled: whole,
  errors: whole,
  unsure: whole,
  errorRate: rateSchema,
  /** Only the `api` design can overturn a grade. */
  overturned: overturnedSchema.nullable(),
  withoutUnsure: z.object({ errors: whole, errorRate: rateSchema }),
  withoutSlips: z.object({ errors: whole, errorRate: rateSchema, overturned: overturnedSchema.nullable() }),
  /** Verdicts of `docs-unreachable`, which are no part of the error rate. */
  unreachable: z.object({ ruled: whole, errors: whole }),
  strata: z.array(z.object({ name: z.string(), frame: whole, sampled: whole, ruled: whole, errors: whole })),
  causes: z.array(z.object({ ruling: z.enum(RULINGS), cause: z.enum(CAUSES).nullable(), cells: whole })),
  auditors: z.array(z.object({ name: z.string(), kind: z.enum(AUDITOR_KINDS), rulings: whole, adjudications: whole })),
  /** How many of the rulings that count came from each kind of auditor. */
  decidedBy: z.record(z.enum(AUDITOR_KINDS), whole),
  /** The SHA-256 of each file that this follows from. */
  basis: z.record(z.string(), z.string()),
});
export type Conclusion = z.output<typeof conclusionSchema>;
