import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { groupBy } from "../util/collections.js";
import { valueSchema, waySchema } from "./form.js";
import { formatSchema } from "./format.js";
import { readLines } from "./lines.js";
import { sheetRowSchema } from "./revision.js";
import { type Surface, surfaceSlug } from "./surface.js";
import { rateSchema } from "./truth.js";
import type { Workspace } from "./workspace.js";

const name = z.string().min(1);

/** In order of standing: a person's decision outranks a model's. */
export const REVIEWER_KINDS = ["person", "model"] as const;
export const DECISIONS = ["accept", "correct", "drop", "undo"] as const;
export type Decision = (typeof DECISIONS)[number];

export const inputSchema = z.object({ in: z.enum(["query", "header", "cookie", "body"]), name });
export type RequiredInput = z.output<typeof inputSchema>;

const correctionSchema = z.object({
  values: z
    .array(z.union([name, z.number(), rateSchema]))
    .min(1)
    .optional(),
  server: name.optional(),
  credentials: waySchema.shape.credentials.optional(),
  required: z.array(inputSchema).optional(),
  goal: z.object({ text: name, values: z.array(valueSchema) }).optional(),
});
export type Correction = z.output<typeof correctionSchema>;

/** A line of `task-banks/SLUG.reviews.jsonl`. `undo` takes back the reviewer's last decision on that key. */
export const reviewSchema = z.object({
  format: formatSchema,
  api: name,
  /** A task's id, or the `partId` of a server or a way. A part that gave no task has the id that its task would. */
  key: name,
  decision: z.enum(DECISIONS),
  /** The question or goal that was shown, and a digest of the answer that was. */
  question: z.string(),
  seen: name,
  /** The parts of the contract that the key rests on, by `partId`. */
  parts: z.array(name),
  correction: correctionSchema.optional(),
  /** The review holds while this stands in the docs. */
  url: z.string(),
  quote: name,
  note: z.string(),
  reviewer: name,
  kind: z.enum(REVIEWER_KINDS),
  at: z.iso.datetime(),
  sheet: sheetRowSchema.optional(),
});
export type Review = z.output<typeof reviewSchema>;

export const reviewsPath = (workspace: Workspace, api: string, surface: Surface = "docs"): string =>
  join(workspace.root, "task-banks", `${surfaceSlug(api, surface)}.reviews.jsonl`);

/** Every line, in order. */
export function readReviews(workspace: Workspace, api: string, surface?: Surface): Review[] {
  const path = reviewsPath(workspace, api, surface);
  return existsSync(path) ? [...readLines(path, reviewSchema)] : [];
}

/** The decisions that were not taken back, in order. */
export function keptReviews(lines: readonly Review[]): Review[] {
  const kept: Review[] = [];
  for (const line of lines) {
    const last = kept.findLastIndex(({ key, reviewer }) => key === line.key && reviewer === line.reviewer);
    if (line.decision !== "undo") kept.push(line);
    else if (last >= 0) kept.splice(last, 1);
  }
  return kept;
}

/** One for each key: the last decision of a person, else the last of a model. */
export function standingReviews(lines: readonly Review[]): Review[] {
  return [...groupBy(keptReviews(lines), ({ key }) => key).values()].map(
    (own) => own.findLast(({ kind }) => kind === "person") ?? (own.at(-1) as Review),
  );
}
