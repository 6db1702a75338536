import { z } from "zod";
import { formatSchema } from "./format.js";
import { traceSchema } from "./trace.js";

export const conditionSchema = z.enum(["closed", "open"]);
export type Condition = z.output<typeof conditionSchema>;

export const outcomeSchema = z.enum(["pass", "fail", "invalid"]);
export type Outcome = z.output<typeof outcomeSchema>;

const name = z.string().min(1);

/** One answer within a scan, with the verdict that it first got. */
export const cellSchema = z.object({
  format: formatSchema,
  scan: name,
  api: name,
  task: name,
  model: name,
  condition: conditionSchema,
  replicate: z.int32().min(0),
  outcome: outcomeSchema,
  /** From 2 on, where an invalid cell was asked again. The highest round stands. */
  round: z.int32().min(2).optional(),
  /** `fact`, `detail`, `request` or `trap`; imported tables may have others. */
  kind: z.string().optional(),
  template: z.string().optional(),
  /** Set where the task is a masked twin: the id of its original. */
  twinOf: z.string().optional(),
  question: z.string().optional(),
  /** The reference answer as text, which a task calls `reference`. A task's own `expected` is its structured truth. */
  expected: z.string().optional(),
  answer: z.string().optional(),
  /** The docs shown, for imported cells. */
  doc: z.string().optional(),
  /** Why the cell is invalid. */
  error: z.string().optional(),
  extracted: z.string().optional(),
  reason: z.string().optional(),
  /** The cell failed because its reply holds no answer that can be read. */
  unreadable: z.literal(true).optional(),
  trace: traceSchema.optional(),
  /** An imported table's other columns. */
  attributes: z.record(z.string(), z.string()).optional(),
});
export type Cell = z.output<typeof cellSchema>;
