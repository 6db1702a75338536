import { z } from "zod";
import { outcomeSchema } from "./cell.js";
import { formatSchema } from "./format.js";
import { stampSchema } from "./scan.js";
import { citationSchema } from "./task.js";

export const REGRADE_FILE = /^regrade-\d+\.json$/;

/** The verdicts that a later grader changed in one scan. The cells keep their first verdicts. */
export const regradeSchema = z.object({
  format: formatSchema,
  scan: z.string().min(1),
  /** Counts from 1 within the scan; the highest stands. */
  number: z.int().min(1),
  createdAt: z.iso.datetime(),
  stamp: stampSchema,
  verdicts: z.array(
    z.object({
      cell: z.string(),
      round: z.int().min(1),
      before: outcomeSchema,
      outcome: outcomeSchema,
      extracted: z.string().nullable(),
      reason: z.string(),
      unreadable: z.literal(true).optional(),
    }),
  ),
  /** The task set whose keys stand from this regrade on. Its questions are those of the scan's own. */
  taskSet: z.string().optional(),
  /** The passages that an author found to permit failed answers, each with the cell that led to it. */
  permits: z
    .array(z.object({ task: z.string(), cell: z.string(), author: z.string(), citation: citationSchema }))
    .optional(),
});
export type Regrade = z.output<typeof regradeSchema>;
