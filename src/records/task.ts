import { z } from "zod";
import { formatSchema } from "./format.js";
import { hashSchema } from "./hash-schema.js";
import { stampSchema } from "./scan.js";
import { truthSchema } from "./truth.js";

/** `quote` is the page's text from `start` to `end`, counted in UTF-16 code units. */
export const citationSchema = z.object({
  url: z.string(),
  page: hashSchema,
  start: z.int().min(0),
  end: z.int().min(0),
  quote: z.string().min(1),
});
export type Citation = z.output<typeof citationSchema>;

const askedShape = {
  question: z.string().min(1),
  /** The question less the words that frame it and the API's name: what a reader would look up. */
  topic: z.string().optional(),
  /** A right answer, as a model might write it. */
  reference: z.string().min(1),
  citation: citationSchema,
  /** Further passages that give the answer, or another accepted value. */
  alsoCited: z.array(citationSchema).optional(),
  /** The prompt asks for an `ANSWER:` line, and nothing else is read. Absent in tasks of instrument 1. */
  strict: z.literal(true).optional(),
};

/** One question with its cited ground truth. */
const questionSchema = z.object(askedShape).and(truthSchema);
export type Question = z.output<typeof questionSchema>;

export const TASK_KINDS = ["fact", "detail", "request", "trap"] as const;

export const taskSchema = z
  .object({
    /** The same in every scan that asks the same thing. */
    id: z.string().min(1),
    kind: z.enum(TASK_KINDS),
    template: z.string().min(1),
    source: z.enum(["spec", "prose", "researcher", "model"]),
    /** The model that proposed the ground truth. */
    proposedBy: z.string().optional(),
    /** Whether its key is confirmed. Absent in tasks of instrument 1. */
    confirmed: z.boolean().optional(),
    /** The parts of the contract that its key rests on, by `partId`. */
    parts: z.array(z.string()).optional(),
    /** Set on a masked twin: the id of its original. */
    twinOf: z.string().optional(),
    ...askedShape,
    /** A trap asks of a capability that the API lacks; its pair, of one that it has. Both must be right. */
    pair: questionSchema.optional(),
  })
  .and(truthSchema);
export type Task = z.output<typeof taskSchema>;

export function questionsOf(task: Task): Question[] {
  return task.pair ? [task, task.pair] : [task];
}

export const gapSchema = z.object({
  template: z.string(),
  cause: z.enum(["silent", "conflict"]),
  detail: z.string(),
  citations: z.array(citationSchema),
});
export type Gap = z.output<typeof gapSchema>;

export const rejectionSchema = z.object({ id: z.string(), source: z.string(), reason: z.string() });
export type Rejection = z.output<typeof rejectionSchema>;

/** The tasks that one set of docs yields under one set of banks. */
export const taskSetSchema = z.object({
  format: formatSchema,
  /** A hash of the content, so unchanged docs give the same set. */
  id: z.string().regex(/^[0-9a-f]{16}$/),
  api: z.string().min(1),
  stamp: stampSchema,
  banks: z.array(z.object({ id: z.string(), version: z.string(), hash: hashSchema })),
  tasks: z.array(taskSchema),
  operations: z.array(z.object({ method: z.string(), path: z.string(), source: z.enum(["spec", "prose", "both"]) })),
  /** Templates that gave no task because the docs conflict or are silent. */
  gaps: z.array(gapSchema),
  /** Ground truth that failed the citation check or its own grader. */
  rejected: z.array(rejectionSchema),
  /** The id of the contract that it was built from. Absent in sets of instrument 1. */
  contract: z.string().optional(),
  /** The masked twins of those tasks that have one. A twin is asked only where its original is known. */
  twins: z.array(taskSchema).optional(),
  /** Each masked name with its mask. With these the twins' docs can be made again. */
  masks: z.array(z.tuple([z.string(), z.string()])).optional(),
});
export type TaskSet = z.output<typeof taskSetSchema>;
