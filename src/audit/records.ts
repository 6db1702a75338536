// The files of audits/ID/. The rulings' schema is in records/, since the snapshot loads them too.
import { z } from "zod";
import { conditionSchema } from "../records/cell.js";
import { formatSchema } from "../records/format.js";
import { instrumentSchema } from "../records/instrument.js";
import { scanSchema } from "../records/scan.js";

export const DESIGNS = ["api", "cell"] as const;
export type Design = (typeof DESIGNS)[number];
export const FRAMES = ["reference", "failures"] as const;
export type FrameKind = (typeof FRAMES)[number];

const name = z.string().min(1);
const whole = z.int().min(0);

/** `plan.json`: all that was decided before any ruling. Later rounds only add to `rounds`. */
export const planSchema = z.object({
  format: formatSchema,
  id: name,
  design: z.enum(DESIGNS),
  seed: name,
  /** The audit keeps its own reference model and settings, whatever the workspace's become. */
  model: name.nullable(),
  guard: z.enum(["all", "own"]),
  instrument: instrumentSchema,
  notices: z.array(z.string()),
  /** `hash` is the SHA-256 of frame.jsonl. */
  frame: z.object({ kind: z.enum(FRAMES), hash: name, units: whole, cells: whole }),
  strataBy: z.array(name),
  /** `merged` names the strata that were joined to make this one. */
  strata: z.array(z.object({ name, units: whole, cells: whole, merged: z.array(name).optional() })),
  /** The sample's size, in units, after each round. */
  rounds: z.array(z.object({ size: whole, at: z.iso.datetime() })).min(1),
  scans: z.array(scanSchema.pick({ id: true, kind: true, createdAt: true, stamp: true })),
  /** The index as it stood. */
  apis: z.array(
    z.object({ api: name, scan: name, status: name, grade: name.nullable(), score: z.number().nullable() }),
  ),
});
export type Plan = z.output<typeof planSchema>;
export type Stratum = Plan["strata"][number];

/** What scoring needs of an API. A run's outcomes are a letter a task: p, f, i, or - for no cell. */
const frozenResultsSchema = z.object({
  tasks: z.array(z.object({ id: name, kind: z.string().optional() })),
  runs: z.array(z.object({ model: name, condition: conditionSchema, replicate: whole, outcomes: z.string() })),
  discovery: z.number().nullable().optional(),
  noDocs: z.object({ status: z.enum(["fetch-failed", "docs-unreachable"]), reason: z.string() }).optional(),
});
export type FrozenResults = z.output<typeof frozenResultsSchema>;

/** A line of `frame.jsonl`: a unit that could be drawn. An API also lists its failed cells and its results. */
export const unitSchema = z.object({
  format: formatSchema,
  id: name,
  stratum: name,
  cells: z.array(name).optional(),
  results: frozenResultsSchema.optional(),
});
export type Unit = z.output<typeof unitSchema>;

/** A line of `sample.jsonl`: a unit that was drawn. */
export const drawnSchema = unitSchema.extend({ ticket: name, round: z.int().min(1) });
export type Drawn = z.output<typeof drawnSchema>;

const text = z.string().optional();

/** A line of `evidence.jsonl`: something to rule on, as it stood when drawn. A later regrade does not change it. */
export const evidenceSchema = z.object({
  format: formatSchema,
  /** A cell's id, or the API's name where the verdict `docs-unreachable` is ruled. */
  id: name,
  unit: name,
  subject: z.enum(["failure", "unreachable"]),
  scan: name,
  api: name,
  task: text,
  model: text,
  kind: text,
  template: text,
  question: text,
  expected: text,
  answer: text,
  extracted: text,
  reason: text,
  /** The docs that the model was shown. */
  doc: text,
  closedBook: z.array(z.object({ model: name, replicate: whole, outcome: name, answer: text })),
  attributes: z.record(z.string(), z.string()).optional(),
});
export type Evidence = z.output<typeof evidenceSchema>;
