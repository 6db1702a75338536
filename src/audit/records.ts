// The files of audits/ID/. The rulings' schema is in records/, since the snapshot loads them too.

import { z } from "zod";
import { pathSchema } from "../evidence/path.js";
import { conditionSchema } from "../records/cell.js";
import { receiptSchema, signalSchema } from "../records/corpus.js";
import { formatSchema } from "../records/format.js";
import { instrumentSchema } from "../records/instrument.js";
import { needSchema } from "../records/needs.js";
import { AUDITOR_KINDS } from "../records/ruling.js";
import { scanSchema } from "../records/scan.js";
import { type Surface, surfaceStamped } from "../records/surface.js";
import { citationSchema } from "../records/task.js";
import { passageSchema } from "../records/trace.js";
import { truthSchema } from "../records/truth.js";

export const DESIGNS = ["api", "cell", "sequential"] as const;
export type Design = (typeof DESIGNS)[number];
export const FRAMES = ["reference", "failures", "needs", "general-needs"] as const;
export type FrameKind = (typeof FRAMES)[number];

/** An audit rules either failed cells or missing and contradicted needs. For the latter, "cells" in its files are needs. */
export const isOfNeeds = (kind: FrameKind): boolean => kind === "needs" || kind === "general-needs";
export const nounOf = ({ frame }: Pick<Plan, "frame">): "need" | "cell" => (isOfNeeds(frame.kind) ? "need" : "cell");

const name = z.string().min(1);
const whole = z.int().min(0);
const share = z.number().nullable();

/**
 * A control sample checks what an audit of failures cannot see: false passes, tasks wrongly set aside as known, and
 * failures that an author's passage wrongly made passes.
 */
export const CONTROLS = ["pass", "excluded", "permitted"] as const;
export type Control = (typeof CONTROLS)[number];

/** A rate with its 95% interval. A census has no sampling error, so its limits equal its estimate. */
export const rateSchema = z.object({
  estimate: share,
  low: share,
  high: share,
  standardError: share,
  method: z.enum(["korn-graubard", "clopper-pearson", "stagewise", "census"]).nullable(),
});
export type Rate = z.output<typeof rateSchema>;

const halfSchema = z.object({ counted: whole, credit: z.number() });

/** What a score is made of, with the needs that count in each half of completeness and the credit that they earn. */
const scorePartsSchema = z.object({
  discovery: share,
  comprehension: share,
  general: halfSchema,
  operations: halfSchema,
});
export type ScoreParts = z.output<typeof scorePartsSchema>;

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
  /** The sample's size in units after each round, and how many cells had been ruled when that round was drawn. */
  rounds: z.array(z.object({ size: whole, ruledBefore: whole, at: z.iso.datetime() })).min(1),
  /** The rate that the sequential design sets out to certify. */
  limit: z.number().gt(0).lt(1).optional(),
  /** `hash` is the SHA-256 of control-frame.jsonl. */
  controls: z
    .object({ hash: name, samples: z.array(z.object({ name: z.enum(CONTROLS), units: whole, size: whole })) })
    .optional(),
  /** The audit before a correction round, with what it found. */
  follows: z.object({ id: name, ruled: whole, errorRate: rateSchema, notices: z.array(z.string()) }).optional(),
  /** The audits that had been drawn from the same scans, so that nobody can shop for a seed unseen. */
  earlier: z.array(name),
  /** `regrade` is the last one that had changed a verdict in the scan. */
  scans: z.array(
    scanSchema
      .pick({ id: true, kind: true, createdAt: true, stamp: true })
      .extend({ regrade: z.object({ number: whole, grader: z.string().nullable() }).optional() }),
  ),
  /** The index as it stood. `lacks` names the discovery signals that earned no credit. */
  apis: z.array(
    z.object({
      api: name,
      scan: name,
      status: name,
      grade: name.nullable(),
      score: z.number().nullable(),
      lacks: z.array(name).optional(),
      provisional: z.array(name).optional(),
      /** Only in an audit of needs. */
      parts: scorePartsSchema.optional(),
    }),
  ),
});
export type Plan = z.output<typeof planSchema>;

/** The surface on which a plan holds an API. */
export function surfaceIn({ scans, apis }: Pick<Plan, "scans" | "apis">, api: string): Surface {
  const { scan } = apis.find((each) => each.api === api) ?? {};
  return surfaceStamped(scans.find(({ id }) => id === scan)?.stamp.surface ?? null);
}

export type Stratum = Plan["strata"][number];

/** What scoring needs of an API. A run's outcomes are a letter a task: p, f, i, or - for no cell. */
const frozenResultsSchema = z.object({
  tasks: z.array(z.object({ id: name, kind: z.string().optional(), twinOf: name.optional() })),
  runs: z.array(z.object({ model: name, condition: conditionSchema, replicate: whole, outcomes: z.string() })),
  discovery: z.number().nullable().optional(),
  completeness: z.number().nullable().optional(),
  unsearched: whole.optional(),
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
export const drawnSchema = unitSchema.extend({
  ticket: name,
  round: z.int().min(1),
  control: z.literal(true).optional(),
});
export type Drawn = z.output<typeof drawnSchema>;

const text = z.string().optional();

/** One question of a scanned cell. Pages are named by hash, and stay in corpus/. */
const exchangeSchema = z.object({
  question: z.string(),
  reference: z.string(),
  truth: truthSchema,
  strict: z.literal(true).optional(),
  citations: z.array(citationSchema),
  passages: z.array(passageSchema.extend({ url: text })),
  path: pathSchema.optional(),
  reply: z.string(),
});
export type FrozenExchange = z.output<typeof exchangeSchema>;

const passRateSchema = z.object({ passed: whole, cells: whole });
const passRatesSchema = z.object({ closed: passRateSchema, open: passRateSchema });

/** A line of `evidence.jsonl`: something to rule on, as it stood when drawn. A later regrade does not change it. */
export const evidenceSchema = z.object({
  format: formatSchema,
  /** A cell's id, a need's `needKey`, or the API's name where the verdict `docs-unreachable` is ruled. */
  id: name,
  unit: name,
  subject: z.enum(["failure", "unreachable", "need", ...CONTROLS]),
  scan: name,
  api: name,
  task: text,
  model: text,
  kind: text,
  template: text,
  question: text,
  /** The reference answer, as in the cell. */
  expected: text,
  answer: text,
  extracted: text,
  reason: text,
  unreadable: z.literal(true).optional(),
  /** Whether the task's key is confirmed. */
  confirmed: z.boolean().optional(),
  /** For a masked twin: its original, the masked names that it shows, and how all models did on each of the two. */
  twin: z
    .object({
      of: name,
      masks: z.array(z.tuple([z.string(), z.string()])),
      original: passRatesSchema,
      own: passRatesSchema,
    })
    .optional(),
  /** For an answer that failed at first: that verdict, and the passages that an author found to permit it. */
  permit: z
    .object({
      before: z.object({ outcome: name, reason: z.string().nullable() }),
      passages: z.array(z.object({ author: z.string(), citation: citationSchema })),
    })
    .optional(),
  /** The docs shown, for an imported cell. A scanned one has `exchanges`, and what the fetch saw. */
  doc: text,
  exchanges: z.array(exchangeSchema).optional(),
  receipts: z.array(receiptSchema).optional(),
  llmsTxt: signalSchema.extend({ body: text }).optional(),
  /** A need as its contract had it, and the fetch whose pages it is checked against. */
  need: needSchema.optional(),
  corpus: text,
  closedBook: z.array(z.object({ model: name, replicate: whole, outcome: name, answer: text })),
  attributes: z.record(z.string(), z.string()).optional(),
});
export type Evidence = z.output<typeof evidenceSchema>;
export type Subject = Evidence["subject"];

/** `signoff.json`, which freezes the audit. `conclusion` is the SHA-256 of conclusion.json. */
export const signoffSchema = z.object({
  format: formatSchema,
  by: name,
  kind: z.enum(AUDITOR_KINDS),
  at: z.iso.datetime(),
  conclusion: name,
});
export type Signoff = z.output<typeof signoffSchema>;

/** The APIs whose scores were provisional when the sample was drawn. No letter is shown for them. */
export function provisionalApis({ apis }: Plan): Set<string> {
  return new Set(apis.flatMap(({ api, provisional = [] }) => (provisional.length > 0 ? api : [])));
}
