import { z } from "zod";
import { formatSchema } from "../../records/format.js";
import { AUDITOR_KINDS, CAUSES, RULINGS } from "../../records/ruling.js";
import { CONTROLS, DESIGNS, rateSchema } from "../records.js";

const whole = z.int().min(0);

const gradeSchema = z.object({ status: z.string(), grade: z.string().nullable(), score: z.number().nullable() });

/** An API's grade as published, with its instrument errors as passes, and with them dropped. */
export const revisedGradeSchema = z.object({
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

const kindSchema = z.enum(AUDITOR_KINDS);

/** `kappa` and `alpha` compare auditors of one `kind` only. `pairs` has every two auditors, of any kind. */
const agreementSchema = z.object({
  kind: kindSchema.nullable(),
  /** Ruled by two or more of that kind. */
  cells: whole,
  disagreements: whole,
  /** Null unless there are exactly two. */
  kappa: z.number().nullable(),
  alpha: z.number().nullable(),
  pairs: z.array(
    z.object({ first: z.string(), second: z.string(), cells: whole, agreed: whole, kappa: z.number().nullable() }),
  ),
});
export type Agreement = z.output<typeof agreementSchema>;

/** A grade of C or below, and what the rulings make of it. It is `decoded` if some property of the docs accounts for it. */
const lowGradeSchema = z.object({
  api: z.string(),
  grade: z.string(),
  provisional: z.literal(true).optional(),
  score: z.number().nullable(),
  docFailures: whole,
  errors: whole,
  properties: z.array(z.string()),
  decoded: z.boolean(),
});
export type LowGrade = z.output<typeof lowGradeSchema>;

const checkSchema = z.object({
  name: z.string(),
  description: z.string(),
  severity: z.enum(["error", "warning"]),
  passed: z.boolean(),
  findings: whole,
});
export type CheckSummary = z.output<typeof checkSchema>;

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
  /** A wider interval, given where the sample varies too little within its strata. */
  cautious: z.object({ low: z.number(), high: z.number() }).nullable(),
  /** Only the `api` design can overturn a grade. */
  overturned: overturnedSchema.nullable(),
  withoutUnsure: z.object({ errors: whole, errorRate: rateSchema }),
  withoutSlips: z.object({ errors: whole, errorRate: rateSchema, overturned: overturnedSchema.nullable() }),
  /** `beyond` counts the rulings made after the test had stopped, which are in no estimate. */
  sequential: z
    .object({ limit: z.number(), certified: z.boolean(), beyond: z.object({ ruled: whole, errors: whole }) })
    .nullable(),
  controls: z.array(
    z.object({ name: z.enum(CONTROLS), frame: whole, ruled: whole, errors: whole, errorRate: rateSchema }),
  ),
  /** Verdicts of `docs-unreachable`, which are no part of the error rate. */
  unreachable: z.object({ ruled: whole, errors: whole }),
  /** Of the failed cells, those whose reply held no readable answer. Absent where there is none. */
  unreadable: z.object({ ruled: whole, errors: whole }).optional(),
  /**
   * Only in an audit of needs, whose figures for failed cells are then empty. In `grades`, `dropped` has the wrongly
   * blamed needs left out and alone decides `overturned`; `asPasses` counts them as stated.
   */
  needs: z
    .object({
      ruled: whole,
      errors: whole,
      unsure: whole,
      errorRate: rateSchema,
      cautious: z.object({ low: z.number(), high: z.number() }).nullable(),
      withoutUnsure: z.object({ errors: whole, errorRate: rateSchema }),
      grades: z.array(revisedGradeSchema),
    })
    .optional(),
  strata: z.array(z.object({ name: z.string(), frame: whole, sampled: whole, ruled: whole, errors: whole })),
  causes: z.array(z.object({ ruling: z.enum(RULINGS), cause: z.enum(CAUSES).nullable(), cells: whole })),
  lowGrades: z.array(lowGradeSchema),
  agreement: agreementSchema,
  /** Of the rulings that count, those that an adjudicator made. The first release did not store it. */
  adjudicated: whole.optional(),
  /** `doclift check` over the whole workspace, when the audit was concluded. */
  checks: z.array(checkSchema),
  auditors: z.array(z.object({ name: z.string(), kind: kindSchema, rulings: whole, adjudications: whole })),
  /** How many of the rulings that count came from each kind of auditor. */
  decidedBy: z.record(kindSchema, whole),
  /** The SHA-256 of each file that this follows from. */
  basis: z.record(z.string(), z.string()),
});
export type Conclusion = z.output<typeof conclusionSchema>;
